# One network stalls on raw columns and learns on standardised ones. The first rows of the table
# are the first two cultivars.

wine_lesson <- function(settings) {
  results <- train_runs(utils::head(lesson_data("wine"), settings$rows), "cultivar", settings)
  models <- lapply(results, `[[`, "model")
  rows <- each_named(results, function(name, result) {
    losses <- result$model$history$loss
    c(list(name, losses[1], losses[length(losses)]),
      accuracies(result, c("train", "test", "baseline")))
  })

  figures <- function() {
    pairs <- settings$compared
    list(
      losses.png = apply(pairs, 1, function(pair) {
        history_chart(models[pair], among = names(models))
      }),
      confusion.png = lapply(unname(results[pairs[1, ]]), held_out_confusion)
    )
  }
  new_findings(models, list(runs = rows), figures)
}

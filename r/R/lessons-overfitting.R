# Training error against test error, as k, a network's size and its penalty change. Each of the
# `sweeps` tries the `values` of one option, and draws three of its models.

overfitting_lesson <- function(settings) {
  training <- do.call(make_data, settings$training)
  test <- do.call(make_data, settings$test)
  sweeps <- Map(function(sweep, option) {
    fit <- if (option == "k") knn_classifier else mlp_classifier
    sweep$models <- lapply(sweep$values, function(value) {
      fit_with(fit, training, replace(sweep$options, option, value))
    })
    names(sweep$models) <- paste(option, "=", number_text(sweep$values))
    errors <- function(rows) 1 - unname(vapply(sweep$models, accuracy_on, 0, rows))
    c(sweep, list(errors = list(`training rows` = errors(training), `test rows` = errors(test))))
  }, settings$sweeps, names(settings$sweeps))
  tables <- lapply(sweeps, function(sweep) {
    Map(list, sweep$values, sweep$errors[[1]], sweep$errors[[2]])
  })

  panels <- function(sweep) {
    curves <- lapply(sweep$errors, function(errors) list(x = seq_along(errors), y = errors))
    chart <- curves_chart("", curves, sweep$label, "share of rows wrong")
    drawn <- unname(sweep$models[match(sweep$drawn, sweep$values)])
    c(list(chart_with(chart, x_ticks = number_text(sweep$values))),
      lapply(drawn, regions_chart, training$x, training$y))
  }
  figures <- function() stats::setNames(lapply(sweeps, panels), paste0(names(sweeps), ".png"))
  new_findings(do.call(c, unname(lapply(sweeps, `[[`, "models"))), tables, figures)
}

# The `compare` command: answers with a line for each model, and one for the baseline.

run_compare <- function(request) {
  results <- do.call(compare, c(request$arguments, table_arguments(request, needs_target = TRUE)))
  words <- words_for("accuracy" %in% names(results))
  first <- names(words$measures)[1]
  headings <- c(words$measures, worst_fold = "worst fold", best_fold = "best fold")
  columns <- lapply(names(headings), function(name) {
    values <- c(results[[name]], if (name == first) results$baseline[1] else NA)
    score_text(if (name %in% names(words$measures)) name else first, values)
  })
  lines <- table_lines(c("model", headings), c(list(c(results$model, words$baseline)), columns))
  new_answer(lines, .mapply(list, results, NULL))
}

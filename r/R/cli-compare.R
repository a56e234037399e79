# The `compare` command: answers with a line for each model, and one for the baseline.

run_compare <- function(request) {
  results <- do.call(compare, c(request$arguments, table_arguments(request, needs_target = TRUE)))
  shares <- function(values) decimal_text("%.4f", values)
  lines <- table_lines(c("model", "accuracy", "worst fold", "best fold"), list(
    c(results$model, "always the largest class"), shares(c(results$accuracy, results$baseline[1])),
    c(shares(results$worst_fold), ""), c(shares(results$best_fold), "")
  ))
  new_answer(lines, .mapply(list, results, NULL))
}

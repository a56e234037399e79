# The `compare` command: answers with a line for each model, and one for the baseline.

run_compare <- function(request) {
  results <- do.call(compare, c(request$arguments, table_arguments(request, needs_target = TRUE)))
  names <- intersect(names(results), names(packaged_json("measures.json")))
  metric <- lower_ascii(request$flags[["metric"]] %||% names[1])
  columns <- Map(function(key, name) {
    score_text(name, c(results[[key]], if (key == metric) results$baseline[1] else NA))
  }, c(names, "worst_fold", "best_fold"), c(names, metric, metric))
  lines <- table_lines(c("model", measure_titles(names), "worst fold", "best fold"),
                       c(list(c(results$model, baseline_words(metric))), columns))
  new_answer(lines, .mapply(list, results, NULL))
}

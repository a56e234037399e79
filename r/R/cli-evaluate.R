# The `evaluate` command: answers with a line for each measure that there is.

run_evaluate <- function(request) {
  arguments <- table_arguments(request, needs_target = TRUE)
  names(arguments)[names(arguments) == "target"] <- "y"
  model <- load_model(request$arguments[1])
  found <- do.call(evaluate_model, c(list(model, request$arguments[2]), arguments))
  known <- Filter(Negate(is.na), found)
  columns <- list(measure_titles(names(known)), unlist(Map(score_text, names(known), known)))
  new_answer(table_lines(c("measure", "value"), columns), found)
}

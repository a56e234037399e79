# The `anova` command: answers with a line for each model.

run_anova <- function(request) {
  table <- nested_tests(lapply(request$arguments, load_model))
  new_answer(column_lines(table), as.list(table))
}

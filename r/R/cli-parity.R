# The `parity` command, for two saved models. The exit status is 1 if they differ.

run_parity <- function(request) {
  if (length(request$arguments) == 1) {
    input_error("parity on a table is a Python command: run python -m twinceptron parity")
  }
  if (length(table_arguments(request, needs_target = FALSE)) > 0) {
    input_error("Two saved models are compared as they are, with no other options.")
  }
  result <- compare_models(request$arguments[1], request$arguments[2])
  new_answer(comparison_report(result), unclass(result), if (result$identical) 0 else 1)
}

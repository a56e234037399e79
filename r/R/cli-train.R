# The `train` command: fits, saves and reports.

run_train <- function(request) {
  arguments <- table_arguments(request, needs_target = TRUE)
  path <- request$flags[["save"]]
  folder <- request$flags[["out"]]
  if (!is.null(path)) {
    # The model may be going there too.
    if (!is.null(folder)) dir.create(folder, showWarnings = FALSE, recursive = TRUE)
    checked_destination(path) # before a long fit, not after
  }
  result <- do.call(train, c(request$arguments, arguments))
  if (!is.null(path)) save_model(result$model, path)
  if (!is.null(folder)) draw_training(result, folder, keep = c(request$arguments, path))
  if (isTRUE(request$flags[["json"]])) { # whose digests take a further pass over the table
    return(new_answer("", training_record(result)))
  }
  trace <- result$model[["trace"]]
  new_answer(c(if (!is.null(trace)) c(trace_table(trace), ""), training_report(result)), NULL)
}

draw_training <- function(result, folder, keep) {
  test <- if (length(result$test_rows) > 0) training_rows(result, result$test_rows)
  figures <- model_figures(result$model, training_rows(result), test)
  message(paste("Wrote", write_figures(figures, folder, keep), collapse = "\n"))
}

# The `coefficients` command: answers with a line for each. The JSON also has any covariance.

run_coefficients <- function(request) {
  model <- load_model(request$arguments[1])
  level <- parse_number("level", request$flags[["level"]] %||% ".95")
  check_regression(model)
  table <- coefficient_table(model, level, isTRUE(request$flags[["exponentiate"]]))
  new_answer(column_lines(table), c(lapply(table, I), list(
    log_likelihood = ask(model, "log_likelihood"), aic = akaike(model),
    covariance = tryCatch(covariance_of(model), twinceptron_input_error = function(error) NULL)
  )))
}

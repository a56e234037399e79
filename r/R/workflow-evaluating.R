#' Every measure of a fitted model on some rows
#'
#' The conventions are scikit-learn's. Of two classes the second is the positive one. With more,
#' precision, recall, F1 and AUC are means over the classes.
#'
#' @param model Any fitted model.
#' @param x The rows: a data frame or a matrix, or a file's path if `y` names a column.
#' @param y Their labels or numbers; or the name of the column of `x` that has them, which is then
#'   read as by [predict_table()].
#' @param threshold To try in place of the model's own.
#' @param sample_weight How much each row counts; or its column, if `y` names one.
#' @param ... The options of [read_table()], if `y` names a column.
#' @return A list of `accuracy`, `balanced_accuracy`, `precision`, `recall`, `f1`, `auc`, `log_loss`
#'   and `brier`; or for a regression `rmse`, `mae` and `r2`. One that the model or the rows cannot
#'   give is `NA`.
#' @examples
#' unlist(evaluate_model(logistic_regression(am ~ wt, mtcars), mtcars, "am"))
#' @export
evaluate_model <- function(model, x, y, threshold = NULL, sample_weight = NULL, ...) {
  check_model(model)
  if (!is.null(threshold)) {
    check_option_names("This model", "threshold", names(option_defaults(model$kind)))
    model$options$threshold <- checked_option("threshold", threshold)
    check_threshold(model)
  }
  is_file <- is.character(x) && length(x) == 1 && length(y) == 1
  if (is_file || (is.character(y) && length(y) == 1 && y %in% names(x))) {
    reading <- only_read_options("evaluate_model", ...)
    read <- with_notes(labelled_rows(model, planned_table(model, x, reading), y, sample_weight))
    for (note in read$notes) signal_note(note)
    rows <- read$value
  } else {
    refuse_dots("evaluate_model", ..., known = c("sample_weight", "threshold"))
    rows <- list(x = x, y = y, weights = sample_weight)
  }
  predicted <- model_predictions(model, rows$x)
  count <- nrow(predicted)
  classes <- model$classes
  y <- rows$y
  truth <- if (is.null(classes)) as_numbers(y, count) else class_numbers(y, count, classes)
  weights <- spelled_out(as_row_weights(rows$weights, count), count)
  measured(truth, predicted, classes, has_output(model, "prob"), weights)
}

# The rows that have a target. A label is found again in any spelling of its value.
labelled_rows <- function(model, planned, target, weights) {
  name <- find_columns(target, names(planned$table$columns))
  y <- table_columns(planned$table, name)[[1]]
  if (length(weights) == 1) {
    column <- find_columns(weights, names(planned$table$columns))
    weights <- table_columns(planned$table, column)[[1]]
  }
  gaps <- is.na(y)
  weights <- as_row_weights(weights, length(y))[!gaps]
  if (all(gaps)) input_error(quoted(name), " is empty.")
  if (any(gaps)) {
    signal_note(paste0("Dropped ", counted(sum(gaps), "row"), " with no ", quoted(name), "."))
  }
  y <- y[!gaps]
  outcome <- read_outcome(model$options$formula %||% "~")
  if (!is.null(outcome) && !is.na(match_names(outcome[1], name))) y <- outcome_values(outcome, y)
  x <- lapply(planned$x, `[`, !gaps)
  if (is.null(model$classes)) {
    return(list(x = x, y = as_numbers(y, length(y), quoted(name)), weights = weights))
  }
  labels <- as_categories(y)
  names <- label_text(model$classes)
  places <- match(match_levels(levels(labels), names), names)[as.integer(labels)]
  if (anyNA(places)) {
    input_error(quoted(name), " has ", quoted(as.character(labels[is.na(places)][1])),
                ", but the model's classes are ", listed(names), ".")
  }
  list(x = x, y = model$classes[places], weights = weights)
}

# Predictions for a table whose columns may be spelled, ordered and filled differently.

#' Predict each row of a file or a data frame
#'
#' Columns are matched by name, in any letter case, and others are ignored. A model from [train()]
#' fills gaps, and takes an unseen category for a gap; each is said in a note.
#'
#' @param model Any fitted model.
#' @param data A file's path or a data frame.
#' @param probabilities Add a column `probability_LABEL` for each class.
#' @param ... The options of [read_table()].
#' @return A data frame with a row for each row of `data`, in order. Its first column is
#'   `prediction`. A file's empty record gets `NA`.
#' @examples
#' model <- train(iris, "Species", "logistic")$model
#' predict_table(model, iris[c(1, 51, 101), ], probabilities = TRUE)
#' @export
predict_table <- function(model, data, probabilities = FALSE, ...) {
  check_model(model)
  if (probabilities && !has_output(model, "prob")) {
    input_error("A ", lower_ascii(declared(model$kind)$title), " gives no probabilities.")
  }
  planned <- planned_table(model, data, "predict_table", ...)
  x <- planned$x
  result <- list(prediction = stats::predict(model, x))
  if (probabilities) {
    shares <- model_output(model, x, "prob")
    result[paste0("probability_", label_text(model$classes))] <- split(shares, col(shares))
  }
  if (length(planned$table$empty_rows) > 0) result <- with_empty_rows(result, planned$table)
  list2DF(result)
}

# The `table`, and as `x` its columns as the model needs them.
planned_table <- function(model, data, owner, ...) {
  plan <- model$plan
  reading <- only_read_options(owner, ...)
  has_levels <- vapply(plan$columns, function(column) !is.null(column$levels), NA)
  table <- open_table(data, reading, stats::setNames(has_levels, planned_names(plan)))
  missing <- c(table_rule("missing"), reading$na)
  filled <- with_notes(
    fill_gaps(plan, match_values(plan, model_columns(plan, table), missing), table$row_numbers)
  )
  for (note in c(table$notes, filled$notes)) signal_note(note)
  list(table = table, x = stats::setNames(filled$value, planned_names(plan)))
}

with_empty_rows <- function(columns, table) {
  count <- length(table$empty_rows)
  signal_note(paste("Left", counted(count, "empty row"), "without a prediction."))
  lapply(columns, `[`, match(sort(c(table$row_numbers, table$empty_rows)), table$row_numbers))
}

# The table's column for each of the plan's.
model_columns <- function(plan, table) {
  wanted <- planned_names(plan)
  width <- length(table$columns)
  if (length(plan$table_widths) > 0 && !table$has_header &&
        !width %in% c(length(wanted), plan$table_widths)) {
    input_error("The table has no header and ", width, " columns, so it is unclear which is ",
                "which. Give the ", plan$table_widths[1], " of the training file, or only ",
                listed(wanted), ".")
  }
  found <- match_model_columns(wanted, names(table$columns), table$has_header && plan$named)
  if (anyNA(found)) {
    input_error("The model needs ", listed(wanted[is.na(found)]),
                ", but the table has ", listed(names(table$columns)), ".")
  }
  table_columns(table, found)
}

# Predictions for a table whose columns may be spelled, ordered and filled differently.

#' Predict each row of a file or a data frame
#'
#' Columns are matched by name, in any letter case, and others are ignored. A model from [train()]
#' fills gaps, and takes an unseen category for a gap; each is said in a note.
#'
#' @param model Any fitted model.
#' @param data A file's path or a data frame.
#' @param probabilities Add a column `probability_LABEL` for each class.
#' @param keep Columns to copy as they are, before the others: an id keeps its leading zeros.
#' @param ... The options of [read_table()].
#' @return A data frame with a row for each row of `data`, in order. After any kept columns comes
#'   `prediction`. A file's empty record gets `NA`.
#' @examples
#' model <- train(iris, "Species", "logistic")$model
#' predict_table(model, iris[c(1, 51, 101), ], probabilities = TRUE)
#' @export
predict_table <- function(model, data, probabilities = FALSE, keep = NULL, ...) {
  check_model(model)
  if (probabilities && !has_output(model, "prob")) {
    input_error("A ", lower_ascii(declared(model$kind)$title), " gives no probabilities.")
  }
  planned <- planned_table(model, data, only_read_options("predict_table", ...), keep)
  x <- planned$x
  result <- list(prediction = stats::predict(model, x))
  if (probabilities) {
    shares <- model_output(model, x, "prob")
    result[paste0("probability_", label_text(model$classes))] <- split(shares, col(shares))
  }
  kept <- kept_columns(planned$table, data, keep)
  clashes <- intersect(names(kept), names(result))
  if (length(clashes) > 0) {
    input_error("Cannot keep ", listed(clashes), ", as a new column has that name.")
  }
  result <- c(kept, result)
  if (length(planned$table$empty_rows) > 0) result <- with_empty_rows(result, planned$table)
  list2DF(result)
}

# The `table`, and as `x` its columns as the model needs them.
planned_table <- function(model, data, reading, keep = NULL) {
  plan <- model$plan
  if (is.character(data) && length(keep) > 0) { # what is only kept is read as it is written
    only_kept <- keep[is.na(match_names(keep, planned_names(plan)))]
    reading$categorical <- c(reading$categorical, only_kept)
  }
  has_levels <- vapply(plan$columns, function(column) !is.null(column$levels), NA)
  table <- open_table(data, reading, stats::setNames(has_levels, planned_names(plan)))
  missing <- c(table_rule("missing"), reading$na)
  filled <- with_notes(
    fill_gaps(plan, match_values(plan, model_columns(plan, table), missing), table$row_numbers)
  )
  for (note in c(table$notes, filled$notes)) signal_note(note)
  x <- stats::setNames(filled$value, planned_names(plan))
  if (length(x) == 0) x <- list(rows = table$row_numbers) # an intercept alone still has rows
  list(table = table, x = x)
}

# A data frame's own values, or else a file's as they were read.
kept_columns <- function(table, data, keep) {
  names <- unique(find_columns(keep, names(table$columns)))
  if (is.character(data)) return(lapply(table_columns(table, names), as.vector))
  stats::setNames(as.list(data)[match(names, names(table$columns))], names)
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

# The plan: all that is learned from the training rows before any weight is. It says how columns
# become a model's inputs, and labels its targets. make_plan() learns one.
#
#   named                        whether the columns came with names, by which to find them again
#   table_widths                 of the files with no header that have them in place
#   terms                        if they are more than the columns as they stand
#   center, scale                of each input, if they are standardised
#   classes, factor              in the model's own order, as in new_labels(); NULL for a regression
#   target_center, target_scale  of a regression's target
#   mean_weight                  of the training rows, if they had weights
#   digests                      of their inputs, and of their targets and weights
#   encoded_names, input_names   of the columns once one-hot encoded, and of what the weights meet
new_plan <- function(columns, named, table_widths = integer(), terms = NULL) {
  encoded <- as.character(input_names(columns))
  list(columns = columns, named = named, table_widths = table_widths, terms = terms, center = NULL,
       scale = NULL, classes = NULL, factor = NULL, target_center = NULL, target_scale = NULL,
       mean_weight = NULL, digests = character(), encoded_names = encoded,
       input_names = if (is.null(terms)) encoded else term_names(columns, terms))
}

planned_names <- function(plan) column_names_of(plan$columns)

# Even if each is a column.
every_term <- function(plan) plan$terms %||% lapply(planned_names(plan), function(a) list(c(a, "")))

# How many numbers a coded row has: one for each term.
cells_in_a_row <- function(plan) length(plan$terms %||% plan$columns)

# Whether the matrix of so many rows' inputs would be large, and mostly zeros.
is_worth_codes <- function(plan, rows) {
  width <- length(plan$input_names)
  width >= 3 * cells_in_a_row(plan) && prod(rows, width) >= 2^18
}

# What any terms make of the encoded columns.
planned_inputs <- function(plan, encoded, rows_before = 0) {
  if (is.null(plan$terms)) encoded else term_inputs(plan$columns, plan$terms, encoded, rows_before)
}

# Weights beside the mean of the training rows', so that a step's size is as without.
relative_weights <- function(plan, row_weights) {
  if (!is.null(row_weights)) row_weights / mean_weight(plan)
}

mean_weight <- function(plan) plan$mean_weight %||% 1

# The inputs as the weights meet them.
standardized_inputs <- function(plan, inputs) standardized(inputs, plan$center, plan$scale)

# Rows of intercept and slopes that meet standardised inputs, as those for the data.
in_data_units <- function(plan, lines) {
  if (is.null(plan$center)) return(lines + 0)
  slopes <- lines[, -1, drop = FALSE] / down_columns(plan$scale, nrow(lines))
  cbind(lines[, 1] - row_totals(slopes * down_columns(plan$center, nrow(lines))), slopes) + 0
}

from_data_units <- function(plan, lines) {
  if (is.null(plan$center)) return(lines)
  slopes <- lines[, -1, drop = FALSE]
  cbind(lines[, 1] + row_totals(slopes * down_columns(plan$center, nrow(lines))),
        slopes * down_columns(plan$scale, nrow(lines)))
}

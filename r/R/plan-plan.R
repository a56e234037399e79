# The plan: all that is learned from the training rows before any weight is. It says how columns
# become a model's inputs, and labels its targets. make_plan() learns one.
#
#   named                        whether the columns came with names, by which to find them again
#   table_widths                 of the files with no header that have them in place
#   center, scale                of each input, if they are standardised
#   classes, factor              in the model's own order, as in new_labels(); NULL for a regression
#   target_center, target_scale  of a regression's target
new_plan <- function(columns, named, table_widths = integer(), center = NULL, scale = NULL,
                     classes = NULL, factor = NULL, target_center = NULL, target_scale = NULL) {
  list(columns = columns, named = named, table_widths = table_widths, center = center,
       scale = scale, classes = classes, factor = factor, target_center = target_center,
       target_scale = target_scale, input_names = input_names(columns))
}

planned_names <- function(plan) vapply(plan$columns, `[[`, "", "name")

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

# What the training rows say of one column, and how columns become a matrix of inputs.

# A column of numbers, or, given `levels`, of categories. With `baseline`, the first level has no
# input of its own: it is all the others at 0. `fill` stands in for a gap; NULL refuses one.
new_column <- function(name, levels = NULL, baseline = FALSE, fill = NULL) {
  list(name = name, levels = levels, baseline = baseline, fill = fill)
}

column_names_of <- function(columns) vapply(columns, `[[`, "", "name")

# What each input is called: its column's name, or name=level.
input_names <- function(columns) {
  unlist(lapply(columns, function(column) {
    if (is.null(column$levels)) return(column$name)
    paste0(column$name, "=", if (column$baseline) column$levels[-1] else column$levels)
  }))
}

# Gaps get the median or the most common category. Two levels need only one input.
learn_column <- function(name, values, baseline, fills, reference) {
  if (!is.factor(values)) return(new_column(name, fill = if (fills) median_of(values)))
  levels <- levels_in_order(values)
  check_limit(length(levels), "categories", paste("categories in column", quoted(name)))
  fill <- if (fills) levels[which.max(level_counts(values)[match(levels, levels(values))])]
  if (fills && length(levels) == 1 && anyNA(values)) { # a tick or nothing
    fill <- spelling_rule("empty_category")
    levels <- text_order(c(levels, fill))
  }
  if (!is.null(reference)) { # which a fold's rows may lack, as they may a factor's first level
    known <- union(levels(values), fill)
    first <- known[find_level(paste("The reference of", quoted(name)), reference, known)]
    levels <- levels[order(levels != first)]
  }
  new_column(name, levels, length(levels) == 2 || (baseline && length(levels) > 2), fill)
}

median_of <- function(values) {
  middle <- (sum(!is.na(values)) + 1:2) %/% 2
  total(sort(values, partial = unique(middle))[middle]) / 2
}

# The inputs, from values that have no gaps, and whose levels are those of their columns.
encode <- function(columns, table, rows_before = 0) {
  x <- unlist(Map(inputs_of, columns, table), use.names = FALSE)
  dim(x) <- c(length(table[[1]]), length(x) / length(table[[1]]))
  check_values(x, input_names(columns), rows_before)
}

inputs_of <- function(column, values) {
  if (!is.factor(values)) return(values)
  places <- as.integer(values) - column$baseline
  hot <- which(places > 0)
  rows <- as.double(length(values))
  replace(numeric(rows * (nlevels(values) - column$baseline)), hot + rows * (places[hot] - 1), 1)
}

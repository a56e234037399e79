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

# How many inputs each column has.
column_widths <- function(columns) {
  vapply(columns, function(column) max(1, length(column$levels) - column$baseline), 0)
}

# The inputs, from values that have no gaps, and whose levels are those of their columns.
encode <- function(columns, table, rows_before = 0) {
  cells <- as.double(unlist(use.names = FALSE, Map(function(column, values) {
    if (is.factor(values)) as.integer(values) > column$baseline else values
  }, columns, table)))
  dim(cells) <- c(length(table[[1]]), length(columns))
  check_values(cells, column_names_of(columns), rows_before)
  sizes <- column_widths(columns)
  if (max(sizes) == 1) return(cells)
  places <- unlist(use.names = FALSE, Map(function(column, values, start) {
    if (!is.factor(values)) return(rep.int(start + 1L, length(values)))
    (start + pmax(seq_along(column$levels) - column$baseline, 1L))[values]
  }, columns, table, as.integer(cumsum(sizes) - sizes)))
  new_coded(cells, places, sizes)
}

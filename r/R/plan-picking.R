# Picks out of a table the columns that a formula, or the name of some weights, speaks of.

# The `rows` with `x`, `y` and `sample_weight` as values of their own, and any `terms`. A dot leaves
# out the columns that are `taken` already.
picked <- function(rows, formula) {
  is_named <- is.character(rows$sample_weight) && length(rows$sample_weight) == 1
  if (is.null(formula) && !is_named) return(rows)
  table <- named_columns(rows$x) %||%
    input_error("a formula, or the name of a column of weights, needs a data frame")
  find <- function(name) {
    if (name %in% names(table)) name else input_error("the data has no column ", name)
  }
  taken <- c(rows$taken, if (is_named) find(rows$sample_weight))
  if (is_named) rows$sample_weight <- table[[rows$sample_weight]]
  if (is.null(formula)) return(replace(rows, "x", list(table[!names(table) %in% taken])))
  outcome <- read_outcome(formula)
  if (!is.null(outcome)) rows$y <- outcome_values(outcome, table[[find(outcome[1])]])
  terms <- read_terms(formula, find, function() setdiff(names(table), c(taken, outcome[1])))
  found <- term_columns(table, terms, outcome[1])
  x <- if (length(terms) > 0) found$columns else table[1] # for the count of rows
  replace(rows, c("x", "terms"), list(x, found$terms))
}

# The labels or numbers that the left of a formula makes of its column.
outcome_values <- function(outcome, values) {
  if (outcome[2] == "") return(values)
  if (outcome[2] != "factor") {
    return(part_values(outcome, as_numbers(values, length(values), quoted(outcome[1]))))
  }
  labels <- as_categories(values)
  levels <- if (is_users_factor(labels)) levels(labels) else levels_in_order(labels)
  factor(labels, levels)
}

# The terms' `columns`, with each in factor() as categories, and the `terms` less that word.
term_columns <- function(table, terms, outcome) {
  parts <- unique(do.call(c, terms))
  names <- part_columns(parts)
  is_factor <- vapply(parts, `[`, "", 2) == "factor"
  for (name in intersect(names, outcome)) {
    input_error("the formula has ", quoted(name), " on both sides")
  }
  for (name in intersect(names[!is_factor], names[is_factor])) {
    input_error("the formula has ", quoted(name), " both in factor() and outside it")
  }
  columns <- table[unique(names)]
  columns[names[is_factor]] <- lapply(columns[names[is_factor]], as_categories)
  plain <- function(part) c(part[1], if (part[2] == "factor") "" else part[2])
  list(columns = columns, terms = lapply(terms, lapply, plain))
}

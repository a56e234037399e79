# A column in memory, whatever it came from: numbers, or categories as a factor.

# A factor made from text. Unlike a user's own, its levels are in no order that means anything.
words_class <- c("twinceptron_words", "factor")

is_users_factor <- function(values) is.factor(values) && !inherits(values, words_class[1])

level_counts <- function(values) tabulate(values, nlevels(values))

# The levels that some row holds.
present_levels <- function(values) levels(values)[level_counts(values) > 0]

# The same, in a factor's own order or else in that of text.
levels_in_order <- function(values) {
  if (is_users_factor(values)) present_levels(values) else text_order(present_levels(values))
}

# The rows with new `levels`, given each old level's new name. Any other is missing.
recoded <- function(values, levels, names) {
  structure(match(names, levels)[as.integer(values)], levels = as.character(levels),
            class = if (is.factor(values)) class(values) else words_class)
}

# Gives each level, or code, a new name. Levels of one name merge, and NA makes one missing.
rename_levels <- function(values, names) {
  levels <- unique(as.character(names[!is.na(names)]))
  recoded(values, if (is_users_factor(values)) levels else sort(levels, method = "radix"), names)
}

# The columns of a data frame, a named list or a matrix with names; NULL for anything else.
named_columns <- function(x) {
  if (is.matrix(x) && !is.null(colnames(x)) && all(nzchar(colnames(x)))) {
    x <- as.data.frame(if (is.logical(x)) x + 0 else x)
  }
  if (!is.list(x) || is.null(names(x))) return(NULL)
  if (anyDuplicated(names(x))) {
    input_error("two columns are called ", names(x)[anyDuplicated(names(x))])
  }
  as.list(x)
}

# The length that all the columns share.
row_count <- function(columns) {
  if (length(unique(lengths(columns))) > 1) {
    input_error("Every column must be a vector of the same length.")
  }
  max(0L, lengths(columns))
}

# Numbers, with NA for a gap, if every value is a number and it is no factor.
as_values <- function(column, name, dates_as_text = FALSE) {
  if (inherits(column, c("Date", "POSIXt", "difftime")) && !dates_as_text) {
    input_error("column ", name, " holds dates or times, but the model needs numbers")
  }
  check_flat(column)
  are_numbers <- is.numeric(column) || (!is.factor(column) && all(is.na(column)))
  if (are_numbers) as.double(column) else as_categories(column)
}

# Any column as categories, even one of numbers.
as_categories <- function(column) {
  check_flat(column)
  if (is.factor(column)) return(rename_levels(column, as_utf8(levels(column))))
  distinct <- unique(if (is.matrix(column)) c(column) else column)
  distinct <- distinct[!is.na(distinct)]
  rename_levels(match(column, distinct), label_text(distinct))
}

check_flat <- function(column) {
  if (!is.atomic(column) || NCOL(column) > 1) {
    input_error("Every column must be a vector of single values.")
  }
}

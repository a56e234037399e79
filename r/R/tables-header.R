# Whether a row names the columns, and whether it comes again among the data.

rows_to_tell <- 10 # with fewer, a label that does not come again is nothing odd
rows_for_a_copy <- 3 # a first row that comes again more often than this is data

# Whether `first` names the columns of the matrix `rest`. `expected` are names that are needed.
is_header <- function(first, rest, expected) {
  rest <- rest[, seq_along(first), drop = FALSE]
  copies <- colSums(t(rest) != first) == 0 # as where files were joined
  if (rows_for_a_copy * sum(copies) < nrow(rest)) rest <- rest[!copies, , drop = FALSE]
  numeric <- holds_numbers(if (nrow(rest) == 0) rbind(first) else rest)
  labels <- which(!numeric & first != "" & nrow(rest) > 0)
  recurs <- (rowSums(t(rest) == first) > 0)[labels]
  found <- match_names(expected, first)
  if (length(found) > 0 && !any(found %in% c(NA, first[labels][recurs]))) return(TRUE)
  numbers <- first[numeric & is_number_text(first)]
  has_words <- sum(numeric & !lower_ascii(first) %in% missing_number_words()) > length(numbers)
  if (length(numbers) == 0) return(has_words || 2 * sum(recurs) <= length(recurs))
  is_odd <- has_words || any(vapply(labels, function(at) stands_out(first[at], rest[, at]), NA))
  are_numbers_names(common_step(numbers), is_odd, has_new_label = !all(recurs))
}

# Numbers may be names too: years, wavelengths, or pandas' 0, 1, 2.
are_numbers_names <- function(step, is_odd, has_new_label) {
  if ((step != 0 && is_odd) || (step == 1 && has_new_label)) return(TRUE)
  if (step == 1 || is_odd) {
    input_error(
      "The first row could be column names or data. Say which with --header yes or --header no."
    )
  }
  FALSE
}

# For each column of a text matrix, whether most of its values are numbers.
holds_numbers <- function(cells) {
  count <- function(flags) colSums(matrix(flags, nrow(cells), ncol(cells)))
  2 * count(is_number_text(cells)) > count(!lower_ascii(cells) %in% missing_number_words())
}

# The step between three or more evenly spaced whole numbers, or else 0.
common_step <- function(cells) {
  if (length(cells) < 3 || !all(grepl("^[0-9]{1,9}$", cells))) return(0)
  steps <- unique(diff(as.integer(cells)))
  if (length(steps) == 1) steps else 0
}

# Whether a word is new to a column in which every other comes again.
stands_out <- function(cell, column) {
  words <- fold_text(column[!lower_ascii(column) %in% missing_number_words()])
  is_new <- !fold_text(cell) %in% words && !lower_ascii(cell) %in% missing_number_words()
  is_new && length(words) >= rows_to_tell && all(words %in% words[duplicated(words)])
}

# Where files were joined, the second one's header would be one more class.
refuse_repeated_header <- function(table) {
  repeats <- seq_along(table$row_numbers)
  for (at in which(names(table$columns) != table_rule("row_names"))) {
    values <- table$columns[[at]][repeats]
    name <- names(table$columns)[at]
    repeats <- repeats[which(values == if (is.factor(values)) name else number_in(name))]
    if (length(repeats) == 0) return()
  }
  if (rows_for_a_copy * length(repeats) < length(table$row_numbers)) {
    input_error("Row ", table$row_numbers[repeats[1]], " repeats the header. Delete it; ",
                "or, if the first row is data, say so with --header no.")
  }
}

# Seeded splits that keep each class's share, the same as in Python.

usual_test_size <- 1 / 5
fewest_rows_to_split <- 20 # a truth table needs every one of its rows

# Each class's rows in random order. A regression has one class.
shuffled_by_class <- function(examples, seed) {
  order <- draw_permutation(new_generator(seed), length(examples$targets))
  if (is.null(examples$classes)) return(list(order))
  # The order that a user gives the classes must not change the folds.
  places <- as_labels(examples$classes, length(examples$classes))$numbers
  split(order, places[examples$targets[order] + 1L])
}

# Which rows are for testing: that share of each class, but never the whole of one.
held_out <- function(examples, test_size, seed) {
  if (is.null(test_size)) {
    test_size <- if (length(examples$targets) >= fewest_rows_to_split) usual_test_size else 0
  }
  if (!(is.numeric(test_size) && isTRUE(test_size >= 0 & test_size < 1))) {
    input_error("--test-size must be a share from 0 up to, but not including, 1.")
  }
  is_test <- logical(length(examples$targets))
  for (rows in shuffled_by_class(examples, seed)) {
    is_test[rows[seq_len(min(floor(test_size * length(rows) + 0.5), length(rows) - 1))]] <- TRUE
  }
  is_test
}

# Each row's fold, from 1, dealt out like cards, one class after another.
fold_numbers <- function(examples, folds, seed) {
  rows <- length(examples$targets)
  if (!(is.numeric(folds) && isTRUE(folds >= 2 & folds <= rows & folds == floor(folds)))) {
    input_error("--folds must be a whole number from 2 to the number of rows, ", rows, ".")
  }
  numbers <- integer(rows)
  numbers[unlist(shuffled_by_class(examples, seed), use.names = FALSE)] <-
    rep_len(seq_len(folds), rows)
  numbers
}

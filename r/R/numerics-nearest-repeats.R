# A search among rows of which many are equal, as where every column is a category.
#
# No more than k equal rows can be among the k nearest, so only their first k are searched. The rest
# are counted, by class, with the last of those: they are runners-up whenever it is level.

# The `places` of the rows to search, and any `extra` counts for each that is `heavy`; or NULL if
# too few rows repeat. Weights would be summed in another order than Python's.
without_repeats <- function(x, voters, k) {
  if (nrow(x) < 5000 || !is.null(voters$row_weights)) return(NULL)
  sample <- x[seq.int(1, nrow(x), by = nrow(x) %/% 1000), , drop = FALSE]
  if (max(distinct_row_numbers(sample)) > 0.9 * nrow(sample)) return(NULL)
  numbers <- distinct_row_numbers(x)
  turns <- replace(numbers, order(numbers), sequence(tabulate(numbers)))
  lasts <- which(turns == k)
  owners <- match(numbers[turns > k], numbers[lasts])
  cells <- owners + length(lasts) * voters$labels[turns > k]
  list(places = which(turns <= k), heavy = match(which(turns <= k), lasts),
       extra = matrix(tabulate(cells, length(lasts) * voters$classes), ncol = voters$classes))
}

# For each query, by class, the rows that were left out but are as near as its k-th.
extra_votes <- function(repeats, rows, distances, k) {
  level <- which(distances == distances[, k])
  heavy <- repeats$heavy[rows[level]]
  sums <- rowsum(repeats$extra[heavy[!is.na(heavy)], , drop = FALSE],
                 (level[!is.na(heavy)] - 1L) %% nrow(rows) + 1L)
  votes <- matrix(0, nrow(rows), ncol(sums))
  votes[as.integer(rownames(sums)), ] <- sums
  votes
}

# Numbers the rows from 1, with one number for rows that are exactly equal.
distinct_row_numbers <- function(x) {
  numbers <- 0
  for (column in seq_len(ncol(x))) {
    pairs <- numbers * as.double(nrow(x)) + match(x[, column], x[, column])
    numbers <- match(pairs, unique(pairs))
  }
  numbers
}

# Sums in one defined order: from left to right, starting at zero, in double precision.
#
# sum(), rowSums() and cumsum() use long doubles where the processor has them, and a BLAS adds
# in any order. diffinv() is the one running sum in base R that keeps to doubles.

# A sum over many rows is made of subtotals of this many, so that Python's threads can share it.
rows_per_subtotal <- 2048

# For terms that are dealt in turn to `count` sums, those sums, each added to its `start`.
dealt_totals <- function(terms, count, start = 0) {
  stats::diffinv(terms, lag = count, xi = rep_len(start, count))[length(terms) + seq_len(count)]
}

row_totals <- function(x, start = 0) dealt_totals(as.vector(x), nrow(x), start)

column_totals <- function(x) row_totals(t(x))

total <- function(values) dealt_totals(as.vector(values), 1)

# a %*% b in full precision, for small matrices.
ordered_product <- function(a, b) {
  result <- 0
  for (term in seq_len(ncol(a))) result <- result + tcrossprod(a[, term], b[term, ])
  result
}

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

# A matrix as a list of its columns, after one of ones. R need not copy these to use them.
as_inputs <- function(x) c(list(rep(1, nrow(x))), lapply(seq_len(ncol(x)), function(at) x[, at]))

# w0 + x1 w1 + x2 w2 + ... for each row of as_inputs() and each row of `weights`.
linear_scores <- function(inputs, weights) {
  scores <- matrix(0, length(inputs[[1]]), nrow(weights))
  for (unit in seq_len(nrow(weights))) {
    sums <- 0
    for (at in seq_along(inputs)) sums <- sums + inputs[[at]] * weights[unit, at]
    scores[, unit] <- sums
  }
  scores
}

# The inputs times a factor for each row, transposed.
weighted_rows <- function(inputs, factors) do.call(rbind, lapply(inputs, `*`, factors))

# For each column f of `factors`, the sums of f, f x1, f x2, ... over the rows.
weighted_totals <- function(inputs, factors) {
  totals <- matrix(0, ncol(factors), length(inputs))
  for (unit in seq_len(ncol(factors))) {
    terms <- weighted_rows(inputs, factors[, unit])
    dim(terms) <- NULL
    totals[unit, ] <- dealt_totals(terms, length(inputs))
  }
  totals
}

# These three take blocks of as_inputs(), with `rows_per_subtotal` rows in each.
input_column <- function(blocks, at) unlist(lapply(blocks, `[[`, at))

scores_of <- function(blocks, weights) stack_rows(lapply(blocks, linear_scores, weights))

totals_of <- function(blocks, factors) {
  Reduce(`+`, Map(weighted_totals, blocks, each_block(factors, rows_per_subtotal)), 0)
}

# a %*% b in full precision, for small matrices.
ordered_product <- function(a, b) {
  result <- 0
  for (term in seq_len(ncol(a))) result <- result + tcrossprod(a[, term], b[term, ])
  result
}

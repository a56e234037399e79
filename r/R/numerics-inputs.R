# Rows as the linear models hold them, and their ordered products.

# A matrix as a list of its columns, after one of ones. R need not copy these to use them.
as_inputs <- function(x) {
  if (is_coded(x)) return(coded_inputs(x))
  c(list(rep(1, nrow(x))), lapply(seq_len(ncol(x)), function(at) x[, at]))
}

# Some rows, ready for weighted_totals() too.
as_block <- function(x) if (is_coded(x)) with_groups(coded_inputs(x)) else as_inputs(x)

# Blocks with `rows_per_subtotal` rows in each. Together, those of coded rows keep the `coded` rows.
as_blocks <- function(x, prepare = identity) {
  if (!is_coded(x)) {
    return(each_block(x, rows_per_subtotal, function(some) as_inputs(prepare(some))))
  }
  x <- prepare(x)
  structure(each_block(x, rows_per_subtotal, as_block), coded = x)
}

# w0 + x1 w1 + x2 w2 + ... for each row of as_inputs() and each row of `weights`.
linear_scores <- function(inputs, weights) {
  if (!is.null(attr(inputs, "sizes"))) return(coded_scores(inputs, weights))
  scores <- matrix(0, length(inputs[[1]]), nrow(weights))
  for (unit in seq_len(nrow(weights))) {
    sums <- 0
    for (at in seq_along(inputs)) sums <- sums + inputs[[at]] * weights[unit, at]
    scores[, unit] <- sums
  }
  scores
}

# For each column f of `factors`, the sums of f, f x1, f x2, ... over the rows.
weighted_totals <- function(inputs, factors) {
  sizes <- attr(inputs, "sizes") %||% rep(1, length(inputs))
  totals <- matrix(0, ncol(factors), sum(sizes))
  for (unit in seq_len(ncol(factors))) {
    if (any(sizes > 1)) totals[unit, ] <- group_totals(attr(inputs, "groups"), factors[, unit])
    terms <- do.call(rbind, lapply(inputs[sizes == 1], `*`, factors[, unit]))
    dim(terms) <- NULL
    totals[unit, cumsum(sizes)[sizes == 1]] <- dealt_totals(terms, sum(sizes == 1))
  }
  offs <- attr(inputs, "offs")
  if (is.null(offs)) totals else totals + tcrossprod(totals[, 1], offs)
}

# The rest take blocks. This is one input, where the first is the ones.
input_column <- function(blocks, at) {
  x <- attr(blocks, "coded")
  if (is.null(x)) unlist(lapply(blocks, `[[`, at)) else input_of(x, at - 1)
}

# Each input's largest size. Coded ones have their column's.
input_sizes <- function(blocks) {
  sizes <- attr(blocks[[1]], "sizes") %||% 1
  largest <- do.call(pmax, lapply(blocks, vapply, function(input) max(abs(range(input))), 0))
  rep(largest, sizes)
}

scores_of <- function(blocks, weights) stack_rows(lapply(blocks, linear_scores, weights))

totals_of <- function(blocks, factors) {
  Reduce(`+`, Map(weighted_totals, blocks, each_block(factors, rows_per_subtotal)), 0)
}

# totals_of() the inputs' squares. Coded rows have `offs` of 0.
square_totals <- function(blocks, factors) {
  totals_of(lapply(blocks, function(block) {
    block[] <- lapply(block, function(input) input * input)
    scales <- attr(block, "groups")$scales
    if (!is.null(scales)) attr(block, "groups")$scales <- scales * scales
    block
  }), factors)
}

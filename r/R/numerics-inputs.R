# Rows as the linear models hold them, and their ordered products.

# A matrix as a list of its columns, after one of ones. R need not copy these to use them.
# Coded rows' categories become places among 0 and their weights, and the list has their `sizes`.
as_inputs <- function(x) {
  cells <- cells_of(x)
  inputs <- c(list(rep(1, nrow(cells))), lapply(seq_len(ncol(cells)), function(at) cells[, at]))
  if (!is_coded(x)) return(inputs)
  for (at in which(x$sizes > 1) + 1) inputs[[at]] <- as.integer(inputs[[at]]) + 1L
  structure(inputs, sizes = c(1, x$sizes))
}

# Blocks of as_inputs(), with `rows_per_subtotal` rows in each. Those of coded rows have the
# `groups` that weighted_totals() needs, and together they keep the `coded` rows.
as_blocks <- function(x, prepare = identity) {
  if (!is_coded(x)) {
    return(each_block(x, rows_per_subtotal, function(some) as_inputs(prepare(some))))
  }
  x <- prepare(x)
  structure(coded = x, each_block(x, rows_per_subtotal, function(some) {
    codes <- some$cells[, x$sizes > 1, drop = FALSE]
    keys <- (codes + down_columns(x$starts[x$sizes > 1] + 1, nrow(codes))) * (codes > 0)
    structure(as_inputs(some), groups = new_groups(keys, ncol(x) + 1, nrow(codes)))
  }))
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
  totals
}

# The rest take blocks. This is one input, where the first is the ones.
input_column <- function(blocks, at) {
  x <- attr(blocks, "coded")
  if (is.null(x)) return(unlist(lapply(blocks, `[[`, at)))
  column <- findInterval(at - 2, x$starts)
  cells <- x$cells[, column]
  if (x$sizes[column] == 1) cells else (cells == at - 1 - x$starts[column]) + 0
}

# Each input's largest size.
input_sizes <- function(blocks) {
  sizes <- attr(blocks[[1]], "sizes") %||% 1
  largest <- do.call(pmax, lapply(blocks, vapply, function(input) max(abs(range(input))), 0))
  rep(replace(largest, sizes > 1, 1), sizes)
}

scores_of <- function(blocks, weights) stack_rows(lapply(blocks, linear_scores, weights))

totals_of <- function(blocks, factors) {
  Reduce(`+`, Map(weighted_totals, blocks, each_block(factors, rows_per_subtotal)), 0)
}

# totals_of() the inputs' squares.
square_totals <- function(blocks, factors) {
  totals_of(lapply(blocks, changed_numbers, function(input, at) input * input), factors)
}

# A block with `f` of each input that is a column of numbers, and of that input's place.
changed_numbers <- function(block, f) {
  sizes <- attr(block, "sizes") %||% rep(1, length(block))
  block[sizes == 1] <- Map(f, block[sizes == 1], cumsum(sizes)[sizes == 1])
  block
}

# Rows to be multiplied again and again, where 20 bits will do, as in a Hessian times a vector.
#
# They are rounded once, as numerics-products.R describes, so that the BLAS's products are exact.

# From blocks of as_inputs(). Coded rows, and rows too long for an exact product, stay as they are.
rough_rows <- function(blocks) {
  if (!is.null(attr(blocks, "coded")) || length(blocks[[1]]) > exact_terms) {
    return(list(blocks = blocks))
  }
  units <- power_of_two_above(input_sizes(blocks))
  list(units = units, blocks = lapply(blocks, function(block) {
    do.call(cbind, Map(function(input, unit) (input * (1 / unit) + grid_shift) - grid_shift,
                       block, units))
  }))
}

# The nearest weights that rough_curvature() can take.
rough_weights <- function(rough, weights) {
  if (is.null(rough$units)) return(weights)
  units <- down_columns(rough$units, nrow(weights))
  rounded_by_row(weights * units) / units
}

# The softmax's Hessian times some weights: X' ((diag(p) - p p') X weights) by row. The `chances`,
# and those `counted` by the rows' weights, come in blocks and lack the first class, which scores 0.
rough_curvature <- function(rough, weights, chances, counted) {
  units <- down_columns(rough$units %||% 1, nrow(weights))
  Reduce(`+`, Map(function(block, chances, counted) {
    bend <- function(moves) counted * (moves - row_totals(chances * moves))
    if (is.list(block)) return(weighted_totals(block, bend(linear_scores(block, weights))))
    (rounded_by_row(t(bend(tcrossprod(block, weights * units)))) %*% block) * units
  }, rough$blocks, chances, counted), 0)
}

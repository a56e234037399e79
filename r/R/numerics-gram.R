# The matrix of weighted sums of squares and products, exact on any BLAS.
#
# It rounds as numerics-products.R does. A second slice of 20 bits gives it 41 when that is asked
# for. The sum of two slices has 21 bits, so a double has room to add up 2,048 rows of products.

slice_size <- 2^21
well_conditioned <- 2^-16 # while no column's unexplained share is less, 20 bits will do

# The sum of weight * v v' over the rows v of blocks of as_inputs().
weighted_gram <- function(blocks, weights, precise) {
  if (!is.null(attr(blocks, "coded"))) {
    upper <- coded_crossproducts(attr(blocks, "coded"), weights)
    return(upper + t(upper * upper.tri(upper)))
  }
  runs <- runs_of(length(weights), rows_per_subtotal)
  result <- 0
  for (part in seq_along(blocks)) {
    values <- lapply(blocks[[part]], `*`, sqrt(weights[runs[[part]]]))
    units <- power_of_two_above(vapply(values, function(own) max(abs(own)), 0))
    values <- do.call(cbind, Map(`*`, values, 1 / units))
    coarse <- (values + grid_shift) - grid_shift
    gram <- crossprod(coarse)
    if (precise) { # Karatsuba's trick finds the cross terms from a third square
      fine <- ((values - coarse) * slice_size + grid_shift) - grid_shift
      fine_gram <- crossprod(fine)
      cross <- crossprod(coarse + fine) - gram - fine_gram
      gram <- gram + (cross + fine_gram / slice_size) / slice_size
    }
    result <- result + gram * down_columns(units, length(units)) * units
  }
  result
}

# Matrix products whose bits no BLAS, thread count or processor can change.
#
# Both operands are first rounded to 20 bits. Every product then has 40, and a sum of up to
# 8,192 of them fits a double exactly, so it comes out the same in any order.
#
# In `a %*% b`, each row of b is scaled by a power of two to a size near 1, and the matching
# column of a is scaled the other way. Each row of a is then rounded relative to its own largest
# entry. So only a term under a millionth of the largest in its row is lost, whatever the
# columns' units, and no row of a affects another.
#
# A `precise` product rounds nothing, and adds its terms in order instead, without the BLAS.

exact_terms <- 8192
# Adding grid_shift * u and removing it again rounds a number below u to a multiple of u / 2^20.
grid_shift <- 1.5 * 2^32

row_units <- function(x) power_of_two_above(row_max(abs(x)))

rounded_by_row <- function(x) {
  shifts <- grid_shift * row_units(x)
  (x + shifts) - shifts
}

product <- function(a, b, precise) {
  if (precise) return(ordered_product(a, b))
  units <- row_units(b)
  b <- (b * (1 / units) + grid_shift) - grid_shift
  exact_product(rounded_by_row(a * down_columns(units, nrow(a))), b)
}

# A layer's first row holds the biases, which meet a constant input of 1.
weighted_sums <- function(inputs, layer, precise) product(cbind(1, inputs), layer, precise)

crossproduct <- function(inputs, errors, precise) {
  if (precise) return(t(weighted_totals(as_inputs(inputs), errors)))
  product(t(cbind(1, inputs)), errors, FALSE)
}

exact_product <- function(a, b) {
  if (nrow(b) <= exact_terms) return(a %*% b)
  result <- 0
  for (terms in runs_of(nrow(b), exact_terms)) {
    result <- result + a[, terms, drop = FALSE] %*% b[terms, , drop = FALSE]
  }
  result
}

# Runs `code` with %*% going straight to the BLAS. R's own routine would use long doubles,
# and its default first scans both operands for NaN.
with_blas <- function(code) {
  users_options <- options(matprod = "blas")
  on.exit(options(users_options))
  code
}

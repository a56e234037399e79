# Solves Hessian * change = gradient roughly, from the Hessian's products with vectors alone.
#
# The `curvature` has three functions of a vector: the Hessian `times` it; `nearly_solve`, a cheap
# stand-in for the inverse, called the preconditioner; and `rounded`, to one that it can multiply.

most_products <- 250

# The `change`, and how many `products` it took. The nearer the minimum, the finer it is.
conjugate_gradients <- function(curvature, gradient, cost) {
  dot <- function(a, b) total(t(a * b))
  change <- 0 * gradient
  rest <- gradient
  direction <- curvature$nearly_solve(rest)
  size <- dot(rest, direction)
  enough <- size * min(1 / 8, max(sqrt(size / cost), 2^-12))
  for (products in seq_len(most_products)) {
    direction <- curvature$rounded(direction)
    bent <- curvature$times(direction)
    bend <- dot(direction, bent)
    if (!isTRUE(bend > 0)) {
      return(list(change = if (products > 1) change else direction, products = products))
    }
    length <- dot(rest, direction) / bend
    change <- change + length * direction
    rest <- rest - length * bent
    guess <- curvature$nearly_solve(rest)
    last_size <- size
    size <- dot(rest, guess)
    if (isTRUE(size <= enough)) break
    direction <- guess + size / last_size * direction
  }
  list(change = change, products = products)
}

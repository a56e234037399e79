# Logistic regression's cost, gradient and Hessian. learners-newton.R minimises it.
#
# The first class is the reference, with a score of 0. Each other class has a row of weights,
# the intercept first. The cost is the summed cross-entropy plus any L2 penalty.

# Each row's log odds of each class against the first.
class_scores <- function(inputs, weights) cbind(0, linear_scores(inputs, weights))

# The cost and its gradient at `weights`. The cost `is_unbounded` if every row is on its own side,
# so that larger weights would always cost less.
evaluate <- function(problem, weights) {
  point <- list(weights = weights, loss = 0, gradient = 0)
  worst_error <- 0
  runs <- runs_of(length(problem$targets), rows_per_subtotal)
  for (at in seq_along(runs)) {
    block <- problem$blocks[[at]]
    labels <- problem$targets[runs[[at]]]
    part <- if (problem$classes == 2) {
      two_class_entropy(linear_scores(block, weights), labels)
    } else {
      cross_entropy(class_scores(block, weights), labels)
    }
    row_weights <- problem$row_weights[runs[[at]]]
    point$loss <- point$loss + total(weighed(part$losses, row_weights))
    errors <- if (problem$classes == 2) part$errors else part$errors[, -1, drop = FALSE]
    point$gradient <- point$gradient + weighted_totals(block, weighed(errors, row_weights))
    point$probabilities[at] <- list(part$probabilities)
    worst_error <- max(worst_error, part$errors, -min(part$errors))
  }
  if (is.null(problem$penalties)) {
    return(c(point, cost = point$loss, is_unbounded = isTRUE(worst_error < 0.5 - 2^-10)))
  }
  pull <- penalty_slopes(weights, problem$penalties)
  point$gradient <- point$gradient + pull
  c(point, cost = point$loss + total(t(pull * weights)) / 2, is_unbounded = FALSE)
}

# The cost's second derivatives: each pair of classes adds the sum of p q x x'.
hessian <- function(problem, probabilities, precise) {
  units <- problem$classes - 1
  at <- function(unit) (unit - 1) * problem$width + seq_len(problem$width)
  result <- matrix(0, units * problem$width, units * problem$width)
  for (first in seq_len(units) - 1) {
    for (second in (first + 1):units) {
      weights <- weighed(probabilities[, first + 1], problem$row_weights) *
        probabilities[, second + 1]
      gram <- weighted_gram(problem$blocks, weights, precise)
      result[at(second), at(second)] <- result[at(second), at(second)] + gram
      if (first > 0) {
        result[at(first), at(first)] <- result[at(first), at(first)] + gram
        result[at(first), at(second)] <- result[at(second), at(first)] <- -gram
      }
    }
  }
  if (is.null(problem$penalties)) return(result)
  coupling <- penalty_slopes(diag(units), rep(1, units))
  result + kronecker(coupling, diag(problem$penalties, problem$width))
}

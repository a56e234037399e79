# Least squares, by the normal equations: X'X weights = X'y.
#
# X'X is the Hessian of half the squared error, so this is Newton's method, which needs one step.

# The best `weights`, and their sum of squared errors: the `deviance`.
least_squares <- function(problem, hessian) {
  weights <- zero_weights(problem)
  for (step in 1:3) { # the later steps only mend the rounding errors of the first
    point <- total_loss(problem, weights)
    weights <- weights - newton_step(hessian, point$gradient)$change
  }
  list(weights = weights, deviance = 2 * point$loss)
}

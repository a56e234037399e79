# Newton's method: weights -= inverse Hessian * gradient, for any smooth cost with one valley.
#
# A point has its `weights`, `cost`, `gradient`, and whether it shows that the cost `is_unbounded`.
# A step has the `change` to take from the weights, and twice the fall in cost that it is expected
# to bring. A path has the latest `point`, and the `costs` and `weights` at every one.

# Lengthens the path until a step would gain next to nothing, and gives it the `reason` it ends.
newton <- function(point_at, step_from, path, max_iter, settled = 2^-44) {
  progress <- start_progress("iterations")
  on.exit(progress$close())
  while (!path$point$is_unbounded) {
    step <- step_from(path$point)
    if (step$expected_fall < settled) return(ended(path, "converged"))
    if (length(path$costs) > max_iter) return(ended(path, "out of iterations"))
    path <- move_to(path, line_search(point_at, path$point, step$change))
    progress$reach(length(path$costs))
  }
  ended(path, "unbounded")
}

# Solves Hessian * change = gradient.
newton_step <- function(hessian, gradient) {
  slopes <- as.vector(t(gradient))
  change <- solve_factored(hessian, slopes)
  list(change = matrix(change, nrow(gradient), byrow = TRUE),
       expected_fall = total(change * slopes))
}

# Takes the step, halved as often as it raises the cost by more than rounding.
line_search <- function(point_at, point, change) {
  for (attempt in 1:60) {
    reached <- point_at(point$weights - change)
    if (isTRUE(reached$cost <= point$cost + (1 + point$cost) * 2^-36)) return(reached)
    change <- change / 2
  }
  point
}

move_to <- function(path, point) {
  list(point = point, costs = c(path$costs, point$cost),
       weights = c(path$weights, list(point$weights)))
}

ended <- function(path, reason) replace(path, "reason", reason)

# What Newton's method needs around it for logistic regression: a start, Hessians and an end.

# Minimises the cost, as far as it has a minimum. There the path also gets its `hessian`.
fit_logistic_path <- function(problem, start, max_iter) {
  point_at <- function(weights) evaluate(problem, weights)
  first <- first_point(problem, start, max_iter)
  steps <- first$steps
  path <- newton(point_at, steps$step_from, first$path, max_iter)
  if (path$reason != "converged") return(path)
  is_penalised <- !is.null(problem$penalties)
  # The standard errors need a precise Hessian.
  factor <- if (is_penalised) steps$factor() else factored_hessian(problem, path$point, TRUE)
  change <- newton_step(factor, path$point$gradient)$change
  if (!is_penalised && (any(factor$shares == 0) || is_still_moving(problem, path$point, change))) {
    return(past_settled_rows(problem, path, max_iter))
  }
  path$weights[[length(path$costs)]] <- path$point$weights - change
  replace(path, "hessian", list(factor))
}

# The cost is flat, yet some weights want to move: separation, or an outlier in the way.
past_settled_rows <- function(problem, path, max_iter) {
  point_at <- function(weights) evaluate(problem, weights)
  while (path$reason == "converged") {
    rest <- without_settled_rows(problem, path$point)
    further <- line_search(point_at, path$point, rest$change)
    gains <- further$cost < path$point$cost - (1 + path$point$cost) * 2^-30
    if (!gains) return(replace(path, "hessian", list(rest$hessian)))
    if (length(path$costs) > max_iter) return(ended(path, "out of iterations"))
    path <- newton(point_at, new_steps(problem)$step_from, move_to(path, further), max_iter)
  }
  path
}

# Newton steps, by the last Hessian for as long as it serves: a new one is dear.
new_steps <- function(problem, factor = NULL) {
  force(factor)
  last_fall <- Inf
  # It serves while each step cuts the expected fall this many times. The more weights,
  # the more gradients a new Hessian costs, and so the less is asked.
  good_cut <- max(10, 50000 %/% ((problem$classes - 1) * problem$width * problem$classes))
  step_from <- function(point) {
    step <- if (!is.null(factor)) newton_step(factor, point$gradient)
    if (is.null(step) || step$expected_fall > last_fall / good_cut) {
      factor <<- factored_hessian(problem, point)
      step <- newton_step(factor, point$gradient)
    }
    last_fall <<- step$expected_fall
    step
  }
  list(step_from = step_from, factor = function() factor)
}

# The Hessian, ready to solve with, and precise if nearly dependent columns need that.
factored_hessian <- function(problem, point, precise = FALSE) {
  factor <- cholesky(hessian(problem, stack_rows(point$probabilities), precise))
  is_precise <- precise || !is.null(attr(problem$blocks, "coded"))
  if (is_precise || min(factor$shares) > well_conditioned) return(factor)
  factored_hessian(problem, point, precise = TRUE)
}

# Starts where asked, or from a sample's rough fit.
first_point <- function(problem, start, max_iter) {
  rough <- if (is.null(start)) rough_fit(sample_of(problem), max_iter)
  path <- starting_path(problem, start %||% rough$weights)
  list(path = path, steps = new_steps(problem, if (length(path$costs) == 1) rough$factor))
}

# It goes on to zero if that is the better place.
starting_path <- function(problem, start) {
  path <- move_to(list(), evaluate(problem, start %||% zero_weights(problem)))
  cost_at_zero <- length(problem$targets) * twin_log(problem$classes)
  if (is.null(start) || isTRUE(path$point$cost < cost_at_zero)) return(path)
  move_to(path, evaluate(problem, zero_weights(problem)))
}

# The `weights` near a sample's minimum and the whole's Hessian `factor` there, or NULL.
rough_fit <- function(sample, max_iter) {
  if (is.null(sample)) return(NULL)
  first <- first_point(sample, NULL, max_iter)
  point_at <- function(weights) evaluate(sample, weights)
  path <- newton(point_at, first$steps$step_from, first$path, max_iter, settled = 1)
  factor <- first$steps$factor()
  if (path$reason != "converged" || any(factor$shares == 0)) return(NULL)
  factor[c("upper", "roots")] <- lapply(factor[c("upper", "roots")], `*`, sqrt(sample_stride))
  list(weights = path$point$weights, factor = factor)
}

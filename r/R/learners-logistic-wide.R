# Newton's method for logistic regression with so many weights that it builds no Hessian.

wide_settled <- 2^-34 # for each row
most_factored <- 2048 # inputs
guide_ridge <- 2^-16

# Minimises the cost, as far as it has a minimum. There the path says which weight `runs_away`.
fit_wide_path <- function(problem, start, max_iter) {
  point_at <- function(weights) evaluate(problem, weights)
  steps <- wide_steps(problem)
  path <- newton(point_at, steps$step_from, starting_path(problem, start), max_iter,
                 wide_settled * length(problem$targets))
  if (path$reason != "converged") return(path)
  change <- steps$change()
  path <- ended(move_to(path, line_search(point_at, path$point, change)), "converged")
  if (!is.null(problem$penalties)) return(path)
  reach <- down_columns(input_sizes(problem$blocks), nrow(change))
  replace(path, "runs_away", list(abs(change) * reach > 0.25))
}

# Newton steps by conjugate gradients. They are guided by the Hessian's diagonal until that has cost
# as many products as a better guide would: one Hessian for all the classes, which knows how the
# columns go together.
wide_steps <- function(problem) {
  rough <- rough_rows(problem$blocks)
  may_factor <- is.null(attr(problem$blocks, "coded")) && problem$width - 1 <= most_factored
  products <- 0
  factor <- change <- NULL
  step_from <- function(point) {
    chances <- stack_rows(point$probabilities)
    counted <- weighed(chances, problem$row_weights)
    variances <- counted * (1 - chances)
    if (may_factor && products > 8 + (problem$width - 1) %/% 32) {
      factor <<- shared_factor(problem, variances)
      products <<- 0
    }
    own <- lapply(list(chances, counted), function(all) {
      each_block(all[, -1, drop = FALSE], rows_per_subtotal)
    })
    curvature <- list(
      times = function(weights) {
        bent <- rough_curvature(rough, weights, own[[1]], own[[2]])
        if (is.null(problem$penalties)) bent else bent + penalty_slopes(weights, problem$penalties)
      },
      nearly_solve = if (is.null(factor)) by_diagonal(problem, variances) else by_factor(factor),
      rounded = function(weights) rough_weights(rough, weights)
    )
    found <- conjugate_gradients(curvature, point$gradient, point$cost)
    products <<- products + found$products
    change <<- found$change
    list(change = change, expected_fall = total(t(change * point$gradient)))
  }
  list(step_from = step_from, change = function() change)
}

shared_factor <- function(problem, variances) {
  gram <- weighted_gram(problem$blocks, row_totals(variances) / problem$classes, FALSE)
  diag(gram) <- diag(gram) + (guide_ridge * diag(gram) + (problem$penalties %||% 0))
  cholesky(gram)
}

# The first class has no weights, so its share is a move of all the others.
by_factor <- function(factor) {
  function(rest) {
    if (nrow(rest) > 1) rest <- rest + down_columns(column_totals(rest), nrow(rest))
    back_solve(factor$upper, factor$roots, half_solve(factor$upper, factor$roots, rest))
  }
}

by_diagonal <- function(problem, variances) {
  is_binary <- problem$classes == 2
  diagonal <- square_totals(problem$blocks, variances[, if (is_binary) 2 else TRUE, drop = FALSE])
  diagonal <- diagonal + down_columns(problem$penalties %||% 0, nrow(diagonal))
  diagonal[!diagonal > 2^-900] <- Inf
  if (is_binary) return(function(rest) rest / diagonal)
  function(rest) {
    rest / diagonal[-1, ] + down_columns(column_totals(rest) / diagonal[1, ], nrow(rest))
  }
}

# Where logistic regression's cost goes flat without a minimum, and which weights then run away.
#
# A row that is predicted all but perfectly is settled: it has no more say. If the other rows leave
# some combination of the weights undecided, that combination separates the settled ones.

# Probabilities of a class that is not the row's own.
settled_chance <- 2^-24
unsettled_chance <- 2^-10
undecided_share <- 2^-32 # of a weight's curvature

# Whether a step changes some score by much, and by a real share of that score.
is_still_moving <- function(problem, point, change) {
  moves <- abs(scores_of(problem$blocks, change))
  max(moves) > 0.25 && any(moves > 0.25 + abs(scores_of(problem$blocks, point$weights)) / 256)
}

# The Hessian and Newton step of the other rows, and of any that the step would unsettle.
without_settled_rows <- function(problem, point) {
  probabilities <- stack_rows(point$probabilities)
  is_own <- col(probabilities) == problem$targets + 1
  settled <- probabilities < settled_chance & !is_own
  repeat {
    counted <- probabilities * !settled
    wrong <- counted * !is_own
    errors <- weighed(wrong - is_own * row_totals(wrong), problem$row_weights)
    factor <- cholesky(hessian(problem, counted, precise = TRUE), undecided_share)
    change <- newton_step(factor, totals_of(problem$blocks, errors[, -1, drop = FALSE]))$change
    reached <- stack_rows(evaluate(problem, point$weights - change)$probabilities)
    unsettled <- which(settled & reached > unsettled_chance)
    if (length(unsettled) == 0) return(list(hessian = factor, change = change))
    settled[unsettled] <- FALSE
  }
}

# The standard `errors` of the weights in the data's own units, their rows of the covariance's
# `root`, and whether each `runs_away`.
#
# Such a weight is a row c of `combinations` of the fitted ones, and its variance is c' H^-1 c. It
# runs away if it has a part in a direction that the Hessian leaves undecided.
errors_and_runaways <- function(hessian, combinations) {
  units <- length(hessian$roots) / ncol(combinations)
  undecided <- hessian$shares == 0
  if (units > 1) combinations <- kronecker(diag(units), combinations)
  halves <- half_solve(hessian$upper, replace(hessian$roots, undecided, 1), combinations)
  root <- halves * down_columns(!undecided, nrow(halves))
  errors <- sqrt(row_totals(root * root))
  noise <- tcrossprod(errors, sqrt(undecided_share * hessian$wholes[undecided]))
  runs_away <- rowSums(abs(halves[, undecided, drop = FALSE]) > noise) > 0
  c(lapply(list(errors = errors, runs_away = runs_away), matrix, nrow = units, byrow = TRUE),
    list(root = root))
}

mild_penalty <- 1 / 10
outlying <- 10 # a deviation so many times a column's typical one is due to a few outliers

#' Logistic regression
#'
#' For two classes, and multinomial for more.
#'
#' @inheritParams linear_regression
#' @inheritParams perceptron
#' @param y The labels, or `cbind(cases, controls)`, which may also be on the left of a formula; or,
#'   after a formula, the data frame.
#' @param penalty Adds `penalty / 2` times the squared weights of the standardised columns to the
#'   summed cross-entropy. By default there is none, unless Newton's method finds the classes so
#'   separated that no weight has a best value without one.
#' @param threshold Of two classes, predict the positive one from this probability up.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` and
#'   `model$standard_errors` have a row for each class but the first, which is the reference.
#'   The weights meet any standardised columns, and `coef(model)` has them in the data's own units.
#'   `model$left_out` names redundant columns, `model$penalty` is the penalty used, and
#'   `model$history` has each iteration's `cost` and `weights`.
#' @examples
#' summary(logistic_regression(1:6, c(0, 0, 1, 0, 1, 1)))
#' @export
logistic_regression <- function(x, y = NULL, penalty = NULL, initial_weights = "zeros",
                                max_iter = NULL, formula = NULL, data = NULL, positive = NULL,
                                optimizer = "newton", learning_rate = NULL, batch_size = "full",
                                shuffle = NULL, standardize = NULL, trace = FALSE, seed = 0,
                                threshold = NULL, sample_weight = NULL, class_weight = NULL,
                                standard_errors = NULL, ...) {
  fit_model("logistic_regression", environment())
}

fit_logistic <- function(model, rows) {
  counts <- weighted_counts(rows$y, length(model$classes), rows$row_weights)
  model$null_deviance <- -2 * total(counts * twin_log(counts / total(counts)))
  model$penalty <- model$options$penalty %||% 0
  model <- fit_regression(model, rows, logistic_by_newton)
  # Class weights are no counts of anything.
  if (!is.null(model$options$class_weight)) model[c("standard_errors", "inference")] <- NULL
  model
}

fit_given_logistic <- function(rows, fit) {
  if (is_grouped(rows$y)) return(with_group_totals(fit(ungrouped_rows(rows)), rows))
  refuse_shares(rows)
  fit(rows)
}

logistic_by_newton <- function(model, whole, center) {
  penalty <- model$options$penalty
  keeps_all <- isTRUE(penalty > 0) || is_wide(model)
  basis <- if (keeps_all) new_basis(center) else independent_basis(whole, center)
  fit <- solve_logistic(model, whole, basis, penalty %||% 0)
  if (!fit$has_best_fit) {
    if (is.null(penalty)) {
      # With as many weights as rows, columns only look redundant for lack of rows.
      rows <- model$n_rows * max(1, mean_weight(model$plan))
      basis <- new_basis(center, basis$kept | sum(basis$kept) + 1.5 > rows)
      fit <- solve_logistic(model, whole, basis, mild_penalty)
    }
    fit$model$notes <- separation_note(is.null(penalty))
  }
  list(model = fit$model, basis = basis)
}

# The fitted `model`, and whether any of its weights have a best value.
solve_logistic <- function(model, whole, basis, penalty) {
  problem <- new_problem(working_columns(basis, whole$blocks), whole$targets, whole$classes,
                         whole$row_weights)
  problem$penalties <- weight_penalties(model, problem, penalty)
  is_given <- is.numeric(model$options$initial_weights)
  start <- if (is_given) from_data(basis, regression_start(model, whole))
  fit_path <- if (is_wide(model)) fit_wide_path else fit_logistic_path
  path <- fit_path(problem, start, model$options$max_iter)
  model$penalty <- penalty
  found <- if (!is.null(path$hessian) && penalty == 0) {
    errors_and_runaways(path$hessian, coefficient_shares(model, basis))
  }
  runs_away <- found$runs_away %||% path$runs_away
  if (!is.null(runs_away)) {
    culprits <- culprits_of(model, colSums(runs_away) > 0)
    if (all(runs_away[, c(TRUE, basis$kept)]) && !culprits$only_baselines) {
      path$reason <- "unbounded"
    } else {
      model <- with_runaways(model, found, culprits$names)
    }
  }
  list(model = keep_path(model, path, basis), has_best_fit = path$reason != "unbounded")
}

# A column's deviation. One that outliers had swollen would make a mild penalty crushing.
penalty_scale <- function(model, values, row_weights) {
  is_mild <- is.null(model$options$penalty)
  scale <- center_and_scale(matrix(values), row_weights)$scale
  typical <- if (is_mild) typical_size(values - sort(values)[length(values) %/% 2 + 1]) else 0
  if (typical > 0 && scale > outlying * typical) typical else scale
}

# Stores the solution in terms of the original columns.
keep_path <- function(model, path, basis) {
  weights <- to_data(basis, do.call(rbind, path$weights))
  model <- with_path(model, path$costs / model$n_rows, weights)
  model$deviance <- 2 * path$point$loss * mean_weight(model$plan)
  model$converged <- path$reason == "converged"
  reason <- switch(path$reason,
    converged = "the cost reached its minimum at iteration %d",
    unbounded = "by iteration %d the cost had shown no single minimum",
    "iteration %d was the last allowed, short of the minimum"
  )
  model$stop_reason <- sprintf(reason, model$n_iter)
  model
}

# Stores any standard errors that were `found`, and names what runs away.
with_runaways <- function(model, found, culprits) {
  if (!is.null(found)) {
    model <- with_errors(model, replace(found$errors, found$runs_away, 0), found$root,
                         1 / sqrt(mean_weight(model$plan)))
  }
  if (length(culprits) > 0) {
    model$notes <- paste0(
      "separation by ", listed(culprits), ": some rows are split off perfectly, so those ",
      "weights have no finite best value and no standard error; the others are sound"
    )
  }
  model
}

# The terms that run away. A baseline takes the intercept and its other levels along.
culprits_of <- function(model, runs_away) {
  names <- model$input_names[runs_away[-1]]
  whole <- Filter(function(column) {
    runs_away[1] && !is.null(column$levels) && all(input_names(list(column)) %in% names)
  }, model$plan$columns)
  baselines <- vapply(whole, function(column) paste0(column$name, "=", column$levels[1]), "")
  names <- names[!names %in% input_names(whole)]
  list(names = c(if (runs_away[1] && length(whole) == 0) "(Intercept)", baselines, names),
       only_baselines = length(whole) > 0 && length(names) == 0)
}

separation_note <- function(penalised) {
  paste0(
    "separation: a boundary splits off some or all of the rows perfectly, ",
    "so no finite best fit exists; ",
    if (penalised) decimal_text("a mild L2 penalty of %g was used", mild_penalty),
    if (!penalised) "these weights are one of many",
    ", and there are no standard errors"
  )
}

logistic_output <- function(model, x, kind) {
  scores <- by_blocks(model, x, function(block) class_scores(as_inputs(block), model$weights))
  switch(kind,
    class = max.col(scores, "first") - 1L,
    prob = softmax(scores)$probabilities,
    score = if (ncol(scores) == 2) scores[, 2] else scores
  )
}

logistic_likelihood <- function(model) {
  (model$inference$likelihood_offset %||% 0) - model$deviance / 2
}

logistic_details <- function(model) {
  fit <- number_text(c(model$deviance, model$null_deviance, akaike(model)))
  c("", coefficient_lines(model), "",
    sprintf("Deviance %s (intercept alone: %s), AIC %s", fit[1], fit[2], fit[3]))
}

logistic_regression_parts <- function() {
  regression_parts(
    fit = fit_logistic,
    output = logistic_output,
    details = logistic_details,
    fit_given = fit_given_logistic,
    log_likelihood = logistic_likelihood,
    glance = function(model) {
      c(unclass(model)[c("penalty", "deviance", "null_deviance")],
        logLik = logistic_likelihood(model), AIC = akaike(model))
    },
    # Of more than two classes each has a row, the reference's all 0.
    lines = function(model) {
      rbind(if (length(model$classes) > 2) 0, weight_lines(model, model$weights))
    },
    penalty_scale = penalty_scale
  )
}

mild_penalty <- 1 / 10
outlying <- 10 # a deviation so many times a column's typical one is due to a few outliers

#' Logistic regression
#'
#' For two classes, and multinomial for more, by Newton's method.
#'
#' @inheritParams perceptron
#' @param penalty Adds `penalty / 2` times the squared weights of the standardised columns to the
#'   summed cross-entropy. By default there is none, unless the classes are so separated that
#'   no weight has a best value without one.
#' @param initial_weights `"zeros"`, or numbers with the intercept first.
#' @param max_iter The most Newton steps.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` and
#'   `model$standard_errors` have a row for each class but the first, which is the reference.
#'   `model$left_out` names redundant columns, `model$penalty` is the penalty used, and
#'   `model$history` has each iteration's `cost` and `weights`.
#' @examples
#' summary(logistic_regression(1:6, c(0, 0, 1, 0, 1, 1)))
#' @export
logistic_regression <- function(x, y = NULL, penalty = NULL, initial_weights = "zeros",
                                max_iter = 100, formula = NULL, data = NULL, positive = NULL, ...) {
  fit_model("logistic_regression", environment())
}

#' Logistic regression's cost and gradient
#'
#' @param model A fitted logistic regression.
#' @param x,y Any rows and their labels.
#' @param weights Where to take them, with the intercept first; by default the fitted weights.
#' @return A list of the mean cross-entropy `cost`, with no penalty, and its `gradient`.
#' @examples
#' cost_and_gradient(logistic_regression(1:3, c(0, 1, 0)), 800, 0, weights = c(0, 1))
#' @export
cost_and_gradient <- function(model, x, y, weights = model$weights) {
  check_model(model, "logistic_regression")
  x <- input_matrix(model$plan, x)
  labels <- class_numbers(y, nrow(x), model$classes)
  problem <- new_problem(each_block(x, rows_per_subtotal, as_inputs), labels, length(model$classes))
  point <- evaluate(problem, given_weights(weights, problem))
  list(cost = point$loss / nrow(x), gradient = point$gradient / nrow(x))
}

fit_logistic <- function(model, x, y) {
  classes <- length(model$classes)
  check_limit((classes - 1) * (ncol(x) + 1), "logistic_weights", "logistic weights")
  # Shifting columns such as years to lie around 0 keeps their digits out of the intercept.
  center <- offsets(x)
  shift <- function(block) as_inputs(block - down_columns(center, nrow(block)))
  whole <- new_problem(each_block(x, rows_per_subtotal, shift), y, classes)

  penalty <- model$options$penalty
  basis <- if (isTRUE(penalty > 0)) new_basis(center) else independent_basis(whole, center)
  fit <- solve_logistic(model, whole, basis, penalty %||% 0)
  if (!fit$has_best_fit) {
    if (is.null(penalty)) {
      # With as many weights as rows, columns only look redundant for lack of rows.
      basis <- new_basis(center, basis$kept | sum(basis$kept) + 1 >= model$n_rows)
      fit <- solve_logistic(model, whole, basis, mild_penalty)
    }
    fit$model$notes <- separation_note(is.null(penalty))
  }
  model <- fit$model
  counts <- tabulate(whole$labels + 1L)
  model$null_deviance <- -2 * total(counts * twin_log(counts / model$n_rows))
  model$left_out <- model$input_names[!basis$kept]
  if (!all(basis$kept)) {
    model$notes <- c(model$notes, paste(
      "left out as redundant (constant, or fixed by earlier columns):", toString(model$left_out)
    ))
  }
  model
}

# The fitted `model`, and whether any of its weights have a best value.
solve_logistic <- function(model, whole, basis, penalty) {
  problem <- new_problem(working_columns(basis, whole$blocks), whole$labels, whole$classes)
  if (penalty > 0) {
    scale <- vapply(seq_len(problem$width)[-1], function(at) {
      penalty_scale(input_column(problem$blocks, at), is.null(model$options$penalty))
    }, 0)
    problem$penalties <- c(0, penalty * (scale * scale))
  }
  start <- NULL
  if (!identical(model$options$initial_weights, "zeros")) {
    start <- from_data(basis, given_weights(model$options$initial_weights, whole))
  }
  path <- fit_logistic_path(problem, start, model$options$max_iter)
  model$penalty <- penalty
  if (!is.null(path$hessian) && penalty == 0) {
    model <- keep_errors(model, path$hessian, basis)
    if (is.null(model$standard_errors)) path$reason <- "unbounded"
  }
  list(model = keep_path(model, path, basis), has_best_fit = path$reason != "unbounded")
}

# A column's deviation. One that outliers had swollen would make a mild penalty crushing.
penalty_scale <- function(values, is_mild) {
  scale <- center_and_scale(matrix(values))$scale
  typical <- if (is_mild) typical_size(values - sort(values)[length(values) %/% 2 + 1]) else 0
  if (typical > 0 && scale > outlying * typical) typical else scale
}

# Stores the solution in terms of the original columns.
keep_path <- function(model, path, basis) {
  units <- length(model$classes) - 1
  steps <- length(path$costs)
  weights <- to_data(basis, do.call(rbind, path$weights)) + 0
  model$weights <- weights[units * (steps - 1) + seq_len(units), , drop = FALSE]
  model$history <- list(
    cost = path$costs / model$n_rows,
    weights = aperm(array(weights, c(units, steps, ncol(weights))), c(2, 1, 3))
  )
  model$deviance <- 2 * path$point$loss
  model$n_iter <- steps - 1
  model$converged <- path$reason == "converged"
  reason <- switch(path$reason,
    converged = "the cost reached its minimum at iteration %d",
    unbounded = "by iteration %d the cost had shown no single minimum",
    "iteration %d was the last allowed, short of the minimum"
  )
  model$stop_reason <- sprintf(reason, model$n_iter)
  model
}

# Stores the standard errors and names what runs away, unless everything does.
keep_errors <- function(model, hessian, basis) {
  found <- errors_and_runaways(hessian, combinations_of(basis))
  culprits <- culprits_of(model, colSums(found$runs_away) > 0)
  if (all(found$runs_away[, c(TRUE, basis$kept)]) && !culprits$only_baselines) return(model)
  model$standard_errors <- replace(found$errors, found$runs_away, 0)
  if (length(culprits$names) > 0) {
    model$notes <- paste0(
      "separation by ", listed(culprits$names), ": some rows are split off perfectly, so those ",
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

given_weights <- function(weights, problem) {
  values <- checked_option("initial_weights", weights)
  if (is.character(values)) {
    input_error("logistic regression takes weights as numbers, with the intercept first")
  }
  start_matrix(values, problem$classes - 1, problem$width - 1)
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

logistic_aic <- function(model) {
  model$deviance + 2 * (length(model$weights) - nrow(model$weights) * length(model$left_out))
}

tidy_logistic <- function(model) {
  table <- tidy_weights(model)
  errors <- as.vector(t(model$standard_errors %||% 0))
  table$std.error <- ifelse(errors > 0, errors, NA_real_)
  table$statistic <- table$estimate / table$std.error
  table$p.value <- 2 * stats::pnorm(-abs(table$statistic))
  table
}

logistic_details <- function(model) {
  table <- tidy_logistic(model)
  shown <- seq_len(if (is.null(model$standard_errors)) 1 else 4)
  numbers <- lapply(table[2 + shown], function(v) ifelse(is.na(v), "", number_text(v)))
  header <- c("class", "term", c("estimate", "std_error", "z", "p")[shown])
  fit <- number_text(c(model$deviance, model$null_deviance, logistic_aic(model)))
  c("", table_lines(header, c(list(label_text(table$class), table$term), numbers)), "",
    sprintf("Deviance %s (intercept alone: %s), AIC %s", fit[1], fit[2], fit[3]))
}

logistic_regression_parts <- list(
  fit = fit_logistic,
  output = logistic_output,
  learned = function(model) list(model$weights),
  details = logistic_details,
  tidy = tidy_logistic,
  glance = function(model) {
    c(unclass(model)[c("penalty", "deviance", "null_deviance")], AIC = logistic_aic(model))
  },
  coef = function(model) named_lines(model, model$weights),
  # Of more than two classes each has a row, the reference's all 0.
  lines = function(model) rbind(if (length(model$classes) > 2) 0, model$weights),
  weight_path = function(model) matrix(model$history$weights, model$n_iter + 1),
  layers = function(model) linear_layers(model)
)

mild_penalty <- 1 / 10

#' Logistic regression
#'
#' For two classes, and multinomial for more, by Newton's method.
#'
#' @inheritParams perceptron
#' @param penalty Adds `penalty / 2` times the squared weights of the standardised columns to the
#'   summed cross-entropy. By default there is none, unless the classes are separated, so that no
#'   best fit exists without one.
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
  model$penalty <- penalty %||% 0
  kept <- if (model$penalty > 0) rep(TRUE, length(center)) else independent_columns(whole)
  solution <- solve_logistic(model, whole, center, kept)
  if (model$penalty == 0 && solution$reason == "separated") {
    model$notes <- separation_note(is.null(penalty))
    if (is.null(penalty)) {
      model$penalty <- mild_penalty
      # With as many weights as rows, columns only look redundant for lack of rows.
      kept <- kept | sum(kept) + 1 >= model$n_rows
      solution <- solve_logistic(model, whole, center, kept)
    }
  }
  counts <- tabulate(whole$labels + 1L)
  model$null_deviance <- -2 * total(counts * twin_log(counts / model$n_rows))
  keep_solution(model, solution, center, kept)
}

solve_logistic <- function(model, whole, center, kept) {
  blocks <- lapply(whole$blocks, `[`, c(TRUE, kept))
  problem <- new_problem(blocks, whole$labels, whole$classes)
  if (model$penalty > 0) {
    scale <- vapply(seq_len(sum(kept)) + 1, function(at) {
      center_and_scale(matrix(unlist(lapply(blocks, `[[`, at))))$scale
    }, 0)
    problem$stiffness <- c(0, model$penalty * (scale * scale))
  }
  start <- NULL
  if (!identical(model$options$initial_weights, "zeros")) {
    start <- given_weights(model$options$initial_weights, whole)
    start <- shifted(start[, c(TRUE, kept), drop = FALSE], center[kept])
  }
  newton(problem, start, model$options$max_iter, rough = FALSE)
}

# Stores the solution in terms of the original columns.
keep_solution <- function(model, solution, center, kept) {
  places <- c(TRUE, kept)
  units <- length(model$classes) - 1
  steps <- length(solution$path)
  weights <- matrix(0, units * steps, length(places))
  path <- do.call(rbind, lapply(solution$path, `[[`, "weights"))
  weights[, places] <- shifted(path, -center[kept]) + 0
  model$weights <- weights[units * (steps - 1) + seq_len(units), , drop = FALSE]
  model$history <- list(
    cost = vapply(solution$path, `[[`, 0, "cost") / model$n_rows,
    weights = aperm(array(weights, c(units, steps, length(places))), c(2, 1, 3))
  )
  if (!is.null(solution$factor) && model$penalty == 0) {
    model$standard_errors <- matrix(0, units, length(places))
    model$standard_errors[, places] <- standard_errors(solution$factor, center[kept])
  }
  model$deviance <- 2 * solution$loss
  model$n_iter <- steps - 1
  model$converged <- solution$reason == "converged"
  reason <- switch(solution$reason,
    converged = "the cost reached its minimum at iteration %d",
    separated = "by iteration %d the cost had shown no single minimum",
    "iteration %d was the last allowed, short of the minimum"
  )
  model$stop_reason <- sprintf(reason, model$n_iter)
  model$left_out <- model$input_names[!kept]
  if (!all(kept)) {
    model$notes <- c(model$notes, paste(
      "left out as redundant (constant, or fixed by earlier columns):", toString(model$left_out)
    ))
  }
  model
}

given_weights <- function(weights, problem) {
  values <- checked_option("initial_weights", weights)
  if (is.character(values)) {
    input_error("logistic regression takes weights as numbers, with the intercept first")
  }
  start_matrix(values, problem$classes - 1, problem$width - 1)
}

# The weights that give the same scores once `center` is taken from the columns.
shifted <- function(weights, center) {
  weights[, 1] <- linear_scores(as.list(c(1, center)), weights)
  weights
}

# The variance of a combination c of the shifted weights is c' H^-1 c.
standard_errors <- function(factor, center) {
  combinations <- diag(length(center) + 1)
  combinations[1, -1] <- -center
  units <- nrow(factor$upper) / nrow(combinations)
  halves <- half_solve(factor$upper, kronecker(diag(units), combinations))
  matrix(sqrt(row_totals(halves * halves)), units, byrow = TRUE)
}

separation_note <- function(penalised) {
  paste0(
    "separation: a boundary splits off some or all of the rows perfectly, ",
    "so no finite best fit exists; ",
    if (penalised) sprintf("a mild L2 penalty of %g was used", mild_penalty),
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

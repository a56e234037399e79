#' Linear regression
#'
#' Least squares: exactly, or by gradient descent, which on targets of -1 and +1 is Adaline.
#'
#' @inheritParams perceptron
#' @param y The numbers to learn; or, after a formula, the data frame.
#' @param optimizer `"newton"` for Newton's method, or `"gd"` for gradient descent.
#' @param learning_rate The size of a step of gradient descent; by default 0.1, or 0.01 with a
#'   `batch_size`.
#' @param batch_size Rows for each step of gradient descent: `"full"`, or a number. 1 is stochastic
#'   gradient descent.
#' @param initial_weights `"zeros"`, or numbers with the intercept first. Numbers ask for the
#'   textbook run, in which `shuffle` and `standardize` are off unless set. Otherwise gradient
#'   descent has those on.
#' @param max_iter The most Newton steps, by default 100. For gradient descent, the passes over the
#'   rows; by default until the cost levels off, but at most 1,000.
#' @param shuffle Make new batches in each pass.
#' @param trace Keep every step of gradient descent in [`model$trace`][trace].
#' @param standard_errors Whether to find them; by default for up to 250 weights.
#' @param seed Fixes the shuffles.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` meet the
#'   standardised columns if there are any; `coef(model)` and `model$standard_errors` are in the
#'   data's own units. `model$left_out` names redundant columns. `model$history` has each
#'   iteration's `weights` and `cost`, which is half the mean squared error.
#' @examples
#' summary(linear_regression(mpg ~ wt + hp, mtcars))
#' coef(linear_regression(mpg ~ wt + hp, mtcars, optimizer = "gd"))
#' @export
linear_regression <- function(x, y = NULL, optimizer = "newton", learning_rate = NULL,
                              batch_size = "full", initial_weights = "zeros", max_iter = NULL,
                              shuffle = NULL, standardize = NULL, trace = FALSE, seed = 0,
                              formula = NULL, data = NULL, sample_weight = NULL,
                              standard_errors = NULL, ...) {
  fit_model("linear_regression", environment())
}

fit_linear <- function(model, rows) {
  model <- fit_regression(model, rows, linear_by_newton)
  weights <- rows$row_weights
  model$r_squared <- r_squared(rows$y, model$deviance, spelled_out(weights, length(rows$y)))
  if (!is.null(weights)) model$inference$likelihood_offset <- total(twin_log(weights)) / 2
  model
}

linear_by_newton <- function(model, problem, center) {
  working <- well_conditioned_basis(problem, center)
  best <- least_squares(new_problem(working$blocks, problem$targets, 0, problem$row_weights),
                        working$factor)
  start <- regression_start(model, problem)
  first_loss <- total_loss(problem, from_data(new_basis(center), start))$loss
  model <- with_path(model, c(first_loss, best$deviance / 2) / model$n_rows,
                     rbind(start, to_data(working$basis, best$weights)))
  model[c("deviance", "converged", "stop_reason")] <-
    list(best$deviance * mean_weight(model$plan), TRUE, "one step reached the least squares")
  freedom <- model$n_rows - length(best$weights)
  if (freedom > 0 && !is_wide(model)) {
    found <- errors_and_runaways(working$factor, coefficient_shares(model, working$basis))
    model <- with_errors(model, found$errors[1, ], found$root, sqrt(best$deviance / freedom))
  }
  list(model = model, basis = working$basis)
}

# That of the training rows if their errors are normal.
linear_likelihood <- function(model) {
  variance <- model$deviance / model$n_rows
  if (variance <= 2^-1000) return(Inf)
  (model$inference$likelihood_offset %||% 0) - model$n_rows / 2 * (twin_log(2 * pi * variance) + 1)
}

residual_error <- function(model) {
  if (!is.null(model$standard_errors)) sqrt(model$deviance / residual_freedom(model))
}

linear_details <- function(model) {
  c("", coefficient_lines(model), "",
    sprintf("Residual standard error %s on %d degrees of freedom",
            number_text(residual_error(model)), residual_freedom(model)),
    sprintf("R squared %s", number_text(model$r_squared, 1)))
}

linear_regression_parts <- function() {
  regression_parts(
    fit = fit_linear,
    output = function(model, x, kind) {
      by_blocks(model, x, function(rows) linear_scores(as_inputs(rows), rbind(model$weights)))[, 1]
    },
    details = linear_details,
    log_likelihood = linear_likelihood,
    glance = function(model) {
      list(r.squared = model$r_squared %||% NA_real_, sigma = residual_error(model) %||% NA_real_,
           deviance = model$deviance, logLik = linear_likelihood(model), AIC = akaike(model))
    }
  )
}

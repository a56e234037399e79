#' A model and its training rows
#'
#' As with [stats::glm()], a model remembers its call and its rows, so [stats::update()] fits it
#' again with changes. A model file holds neither.
#'
#' @param object,x A fitted model.
#' @param type For logistic regression `"deviance"`, the default, `"pearson"`, `"response"` or
#'   `"working"`. For a regression `"response"` is the default, and the first two are weighted.
#' @param data,newdata The rows to add to: by default the training rows, or else new ones.
#' @param type.predict,type.residuals The `type` of [predict()][model-methods], by default `"link"`,
#'   and that of `residuals()`.
#' @param ... Any further argument is an error.
#' @return `fitted()` gives `predict(type = "response")` of the training rows, or a perceptron's
#'   classes. `weights()` gives those of the rows. `augment()` gives the rows with `.fitted` and,
#'   unless they are new, any `.resid`.
#' @examples
#' model <- logistic_regression(am ~ wt, mtcars)
#' head(cbind(fitted(model), residuals(model)))
#' head(augment(model, type.predict = "response"))
#' @name model-residuals
NULL

kept_rows <- function(model) {
  attr(model, "rows") %||%
    input_error("this model has no training rows with it; use predict(model, data) on them")
}

#' @rdname model-residuals
#' @exportS3Method stats::fitted
fitted.twinceptron_model <- function(object, ...) {
  refuse_dots("fitted", ...)
  type <- if (has_output(object, "prob")) "response" else "class"
  without_notes(stats::predict(object, kept_rows(object)$x, type))
}

#' @rdname model-residuals
#' @exportS3Method stats::weights
weights.twinceptron_model <- function(object, ...) {
  refuse_dots("weights", ...)
  rows <- kept_rows(object)
  if (!is_grouped(rows$y)) return(rows$sample_weight)
  unname(weighed(rowSums(rows$y), rows$sample_weight))
}

#' @rdname model-residuals
#' @exportS3Method stats::residuals
residuals.twinceptron_model <- function(object, type = NULL, ...) {
  refuse_dots("residuals", ..., known = "type")
  if (!has_residuals(object)) {
    input_error("residuals are for a regression, or for the probabilities of two classes")
  }
  type <- type %||% if (is.null(object$classes)) "response" else "deviance"
  check_word("type", type, c("deviance", "pearson", "response", "working"))
  fitted <- stats::fitted(object)
  truth <- observed_values(object, kept_rows(object)$y, length(fitted))
  variance <- if (is.null(object$classes)) 1 else fitted * (1 - fitted)
  weights <- stats::weights(object) %||% 1
  if (type == "deviance" && !is.null(object$classes)) {
    gap <- function(seen, expected) ifelse(seen > 0, seen * log(seen / expected), 0)
    squares <- 2 * weights * (gap(truth, fitted) + gap(1 - truth, 1 - fitted))
    return(sign(truth - fitted) * sqrt(pmax(squares, 0)))
  }
  (truth - fitted) * switch(type, response = 1, working = 1 / variance, sqrt(weights / variance))
}

has_residuals <- function(model) {
  is.null(model$classes) || (length(model$classes) == 2 && has_output(model, "prob"))
}

observed_values <- function(model, y, rows) {
  if (is.null(model$classes)) return(as_numbers(y, rows))
  if (!is_grouped(y)) return(class_numbers(y, rows, model$classes))
  positives <- y[, 2 - model$classes[2]]
  unname(ifelse(positives > 0, positives / rowSums(y), 0))
}

#' @importFrom generics augment
#' @export
generics::augment

# nolint start: object_name_linter. The arguments are broom's.
#' @rdname model-residuals
#' @method augment twinceptron_model
#' @export
augment.twinceptron_model <- function(x, data = NULL, newdata = NULL, type.predict = NULL,
                                      type.residuals = NULL, ...) {
  # nolint end
  refuse_dots("augment", ..., known = c("data", "newdata", "type.predict", "type.residuals"))
  rows <- newdata %||% data %||% kept_rows(x)$data %||% kept_rows(x)$x
  type <- type.predict %||% if (has_output(x, "score") && has_residuals(x)) "link" else "class"
  result <- if (is.data.frame(rows)) rows else as.data.frame(rows, optional = is.list(rows))
  result$.fitted <- without_notes(stats::predict(x, rows, type))
  if (is.null(newdata) && has_residuals(x)) {
    if (!identical(result$.fitted, without_notes(stats::predict(x, kept_rows(x)$x, type)))) {
      input_error("data must be the training rows; give others as newdata")
    }
    result$.resid <- stats::residuals(x, type.residuals)
  }
  result
}

#' @rdname model-residuals
#' @exportS3Method stats::formula
formula.twinceptron_model <- function(x, ...) {
  refuse_dots("formula", ...)
  rows <- attr(x, "rows")
  if (is.null(rows$written)) input_error("this model has no formula with it")
  columns <- rows$data[setdiff(names(rows$data), rows$weights_column)]
  stats::formula(stats::terms(stats::as.formula(rows$written), data = columns, simplify = TRUE))
}

#' @exportS3Method stats::getCall
getCall.twinceptron_model <- function(x, ...) {
  attr(x, "call") %||% input_error("update needs a model straight from its own function")
}

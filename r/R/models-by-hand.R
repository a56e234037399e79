# For following a model's training: one more epoch, and the cost at any weights.

#' Train a perceptron or a network for one more epoch
#'
#' The options, the standardising and the classes stay those of the first fit.
#'
#' @param model A perceptron or a network, such as one fitted with `max_epochs = 1`.
#' @param x,y More rows, and their labels or numbers.
#' @param sample_weight How much each row counts.
#' @return The model, trained further.
#' @examples
#' gate <- gate_data("AND")
#' partial_fit(train_gate("AND", max_epochs = 1), gate$x, gate$y)$weights
#' @export
partial_fit <- function(model, x, y, sample_weight = NULL) {
  check_part(model, "train", "partial_fit needs a fitted twinceptron perceptron or network")
  if (isTRUE(model$options$early_stopping)) {
    input_error("partial_fit trains on every row given, so turn early_stopping off")
  }
  if (identical(model$options$class_weight, "balanced")) {
    input_error("partial_fit sees too few rows to balance: give each class's weight")
  }
  rows <- as_examples(model, x, y)
  row_weights <- more_weights(model, sample_weight, rows$y)
  # These were of the first rows alone.
  model$plan$digests <- character()
  attributes(model)[c("rows", "call")] <- NULL
  with_blas(ask(model, "train", rows$x, rows$y, row_weights, max_epochs = 1))
}

#' The steps of a perceptron's or a network's next epoch
#'
#' These are the steps that [partial_fit()] would take, whether or not the model keeps a trace.
#'
#' @inheritParams partial_fit
#' @return The trace of that one epoch.
#' @examples
#' gate <- gate_data("AND")
#' trace_epoch(train_gate("AND", max_epochs = 1), gate$x, gate$y)
#' @export
trace_epoch <- function(model, x, y) {
  check_part(model, "train", "trace_epoch needs a fitted twinceptron perceptron or network")
  model$options$trace <- TRUE
  model["trace"] <- list(NULL)
  partial_fit(model, x, y)$trace
}

#' The cost and its gradient, at any weights
#'
#' The cost is the mean loss, with no penalty: the cross-entropy, or half the squared error. A
#' network's gradient comes by backpropagation.
#'
#' @param model A fitted linear or logistic regression, or a network.
#' @param x,y Any rows, and their labels or numbers.
#' @param weights Where to take them, in place of `model$weights`.
#' @return A list of the `cost` and its `gradient`, which is laid out as `model$weights`.
#' @examples
#' cost_and_gradient(logistic_regression(1:3, c(0, 1, 0)), 800, 0, weights = c(0, 1))
#' network <- mlp_regressor(2, 1, hidden = 1, standardize = FALSE, max_epochs = 1)
#' cost_and_gradient(network, 2, 1, list(matrix(c(0, 1)), matrix(c(0, 2))))
#' @export
cost_and_gradient <- function(model, x, y, weights = model$weights) {
  check_part(model, "cost", "cost_and_gradient needs a fitted twinceptron regression or network")
  rows <- as_examples(model, x, y)
  ask(model, "cost", rows$x, rows$y, checked_option("initial_weights", weights, model$kind))
}

#' Fully connected neural networks
#'
#' Both are trained by backpropagation. `mlp_regressor()` has one identity output and minimises half
#' the squared error.
#'
#' @inheritParams perceptron
#' @param y The labels or numbers to learn; or, after a formula, the data frame.
#' @param hidden The number of units in each hidden layer.
#' @param activation `"relu"`, `"sigmoid"` or `"tanh"`.
#' @param optimizer `"adam"`, the default, or `"sgd"`.
#' @param learning_rate By default 0.001 for Adam and 0.01 for SGD.
#' @param momentum How much of its last step SGD keeps, by default 0.9; 0 is plain SGD.
#' @param penalty Adds `penalty / 2` times the squared weights to the summed loss; by default
#'   0.0001.
#' @param batch_size Rows for each step, `"full"` for all, or `"auto"`: an eighth of the rows, but
#'   from 16 to 200.
#' @param max_epochs Passes over the rows. By default until the loss levels off, but at most 200,
#'   or 2,000 steps for a table of fewer than eight batches.
#' @param early_stopping Hold out some rows, and keep the weights that did best on them.
#' @param validation_share The share of rows to hold out.
#' @param standardize Give each column, and a regression's target, mean 0 and deviation 1; on by
#'   default.
#' @param shuffle Make new batches in each epoch; on by default.
#' @param initial_weights A list of matrices, laid out as `model$weights`; by default the start is
#'   random. They ask for the textbook run: plain SGD, with `momentum`, `penalty`, `standardize` and
#'   `shuffle` off unless set.
#' @param output `"softmax"` for a unit for each class, or `"sigmoid"` for one, of two classes.
#' @param loss `"cross_entropy"`, or `"squared"` for half the squared error of the outputs.
#' @param seed Fixes the start, the shuffles and the rows held out.
#' @param threshold Of two classes, predict the positive one from this probability up.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` has a
#'   matrix for each layer, with a column for each unit and the biases in the first row.
#'   `model$history` has each epoch's `loss` and any `validation_loss`.
#' @examples
#' gate <- gate_data("XOR")
#' predict(mlp_classifier(gate$x, gate$y), gate$x)
#' predict(mlp_regressor(mpg ~ wt + hp, mtcars), mtcars[1:3, ])
#' @export
mlp_classifier <- function(x, y = NULL, hidden = 100, activation = "relu", optimizer = NULL,
                           learning_rate = NULL, momentum = NULL, penalty = NULL,
                           batch_size = "auto", max_epochs = NULL, early_stopping = FALSE,
                           validation_share = 0.1, standardize = NULL, seed = 0,
                           formula = NULL, data = NULL, positive = NULL, output = "softmax",
                           loss = "cross_entropy", initial_weights = NULL, shuffle = NULL,
                           trace = FALSE, classes = NULL, threshold = NULL, sample_weight = NULL,
                           class_weight = NULL, ...) {
  fit_model("mlp_classifier", environment())
}

#' @rdname mlp_classifier
#' @export
mlp_regressor <- mlp_classifier # with the same arguments, but for those about classes
formals(mlp_regressor)[c("positive", "output", "loss", "classes", "threshold",
                         "class_weight")] <- NULL
body(mlp_regressor) <- quote(fit_model("mlp_regressor", environment()))

#' What a network's hidden units give for some rows
#'
#' @param model A fitted network.
#' @param x The rows, as a data frame or matrix.
#' @return A list with a matrix for each hidden layer, which has a column for each unit.
#' @examples
#' gate <- gate_data("XOR")
#' hidden_outputs(mlp_classifier(gate$x, gate$y, hidden = 3, max_epochs = 50), gate$x)
#' @export
hidden_outputs <- function(model, x) {
  check_part(model, "hidden_outputs", "hidden_outputs needs a fitted twinceptron network")
  design <- network_design(model)
  blocks <- with_blas(apply_plan(model$plan, x, function(inputs) {
    by_blocks(model, inputs, function(block) {
      inputs <- forward(model$weights, block, design)$inputs
      do.call(cbind, inputs)[, -seq_len(ncol(block)), drop = FALSE]
    })
  }))
  side_by_side <- stack_rows(blocks) + 0
  depths <- rep(seq_along(model$options$hidden), model$options$hidden)
  lapply(unique(depths), function(depth) side_by_side[, depths == depth, drop = FALSE])
}

network_output <- function(model, x, kind) {
  design <- network_design(model)
  scores <- by_blocks(model, x, function(block) network_scores(model$weights, block, design))
  if (design$output == "sigmoid") scores <- cbind(0, scores) # as it is the softmax of these two
  switch(kind,
    number = scores[, 1] * model$plan$target_scale + model$plan$target_center,
    class = max.col(scores, "first") - 1L,
    prob = softmax(scores)$probabilities,
    score = if (ncol(scores) == 2) scores[, 2] - scores[, 1] else scores
  )
}

# A line for each weight. Input 0 is the bias.
tidy_network <- function(model) {
  do.call(rbind, Map(function(layer, depth) {
    data.frame(layer = depth, input = c(row(layer)) - 1, unit = c(col(layer)), estimate = c(layer))
  }, model$weights, seq_along(model$weights)))
}

network_details <- function(model) {
  options <- model$options
  words <- c(paste(as.integer(model$sizes), collapse = "-"), options$activation,
             if (identical(options$output, "sigmoid")) "sigmoid output",
             if (identical(options$loss, "squared")) "squared error")
  loss <- number_text(model$history$loss[model$n_iter])
  sprintf("Layers: %s; last loss %s", toString(words), loss)
}

mlp_classifier_parts <- function() {
  list(
    decide_options = network_options,
    fit = fit_network,
    train = run_network,
    output = network_output,
    hidden_outputs = hidden_outputs,
    cost = function(model, x, y, weights) {
      network_cost(x, y, given_layers(weights, model$sizes, "weights"), network_design(model))
    },
    learned = function(model) model$weights,
    details = network_details,
    tidy = tidy_network,
    coef = function(model) model$weights,
    layers = function(model) model$weights,
    with_weights = function(model, weights) {
      replace(model, "weights", list(as_layers(weights, model$sizes)))
    },
    weights_after = network_weights_after,
    update_path = function(model) {
      trace <- model$trace
      rbind(trace$before[1, ], trace$after[!duplicated(trace$step), ])
    },
    as_trace = network_trace,
    arrays = function(model) {
      c(stats::setNames(model$weights, paste0("layer.", seq_along(model$weights))),
        stats::setNames(model$memory, sprintf("memory.%s", names(model$memory))))
    },
    restore = restore_layers
  )
}

mlp_regressor_parts <- mlp_classifier_parts

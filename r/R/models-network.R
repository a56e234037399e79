#' Fully connected neural networks
#'
#' `mlp_classifier()` has softmax outputs and is trained on cross-entropy. `mlp_regressor()` has
#' one identity output and is trained on squared error.
#'
#' @inheritParams perceptron
#' @param y The labels or numbers to learn; or, after a formula, the data frame.
#' @param hidden The number of units in each hidden layer.
#' @param activation `"relu"`, `"sigmoid"` or `"tanh"`.
#' @param optimizer `"adam"` or `"sgd"`.
#' @param learning_rate By default 0.001 for Adam and 0.01 for SGD.
#' @param momentum How much of its last step SGD keeps; 0 is plain SGD.
#' @param penalty Adds `penalty / 2` times the squared weights to the summed loss.
#' @param batch_size Rows for each step, `"full"` for all, or `"auto"`: an eighth of the rows, but
#'   from 16 to 200.
#' @param max_epochs Passes over the rows. By default until the loss levels off, but at most 200,
#'   or 2,000 steps for a table of fewer than eight batches.
#' @param early_stopping Hold out some rows, and keep the weights that did best on them.
#' @param validation_share The share of rows to hold out.
#' @param standardize Give each column, and a regression's target, mean 0 and deviation 1.
#' @param seed Fixes the start, the shuffles and the rows held out.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` has a
#'   matrix for each layer, with a column for each unit and the biases in the first row.
#'   `model$history` has each epoch's `loss` and any `validation_loss`.
#' @examples
#' gate <- gate_data("XOR")
#' predict(mlp_classifier(gate$x, gate$y), gate$x)
#' predict(mlp_regressor(mpg ~ wt + hp, mtcars), mtcars[1:3, ])
#' @export
mlp_classifier <- function(x, y = NULL, hidden = 100, activation = "relu", optimizer = "adam",
                           learning_rate = NULL, momentum = 0.9, penalty = 0.0001,
                           batch_size = "auto", max_epochs = NULL, early_stopping = FALSE,
                           validation_share = 0.1, standardize = TRUE, seed = 0,
                           formula = NULL, data = NULL, positive = NULL, ...) {
  fit_model("mlp_classifier", environment())
}

#' @rdname mlp_classifier
#' @export
mlp_regressor <- mlp_classifier # with the same arguments, but for one
formals(mlp_regressor)$positive <- NULL
body(mlp_regressor) <- quote(fit_model("mlp_regressor", environment()))

# The number of inputs, then of units in each layer.
layer_sizes <- function(model) {
  c(length(model$input_names), model$options$hidden, max(1, length(model$classes)))
}

fit_network <- function(model, x, targets) {
  options <- model$options
  sizes <- model$sizes <- layer_sizes(model)
  check_limit(length(options$hidden), "layers", "hidden layers")
  check_limit(sum((sizes[-length(sizes)] + 1) * sizes[-1]), "network_weights", "weights")
  held_out <- max(1, floor(options$validation_share * nrow(x))) * options$early_stopping
  rows <- nrow(x) - held_out
  if (rows < 1) input_error("early stopping needs more than one sample: it leaves no row to train")
  adam <- options$optimizer == "adam"
  model$options$learning_rate <- options$learning_rate %||% (1 / if (adam) 1000 else 100)
  design <- list(
    sizes = sizes, activation = options$activation,
    loss = if (is.null(model$classes)) squared_error else cross_entropy,
    batch_size = switch(as.character(options$batch_size),
                        auto = min(200, max(16, rows %/% 8)), full = rows, options$batch_size)
  )
  optimizer_for <- function(layer) { # biases bear no penalty
    decay <- c(0, rep(options$penalty / rows, nrow(layer) - 1))
    new_optimizer(layer, options$optimizer, model$options$learning_rate, options$momentum, decay)
  }
  outcome <- train_network(standardized_inputs(model$plan, x), targets, design, optimizer_for,
                           options$max_epochs, held_out, new_generator(options$seed))
  keep_network(model, outcome)
}

keep_network <- function(model, outcome) {
  model$weights <- lapply(outcome$layers, `+`, 0)
  model$history$loss <- outcome$losses
  model$history$validation_loss <- outcome$validation_losses
  model$n_iter <- length(outcome$losses)
  model$converged <- outcome$levelled
  model$stop_reason <- network_stop_reason(outcome, validated = model$options$early_stopping)
  if (outcome$is_learning && is.null(model$options$max_epochs)) {
    model$notes <- paste("training stopped while the loss was still falling;",
                         "a larger max_epochs or learning_rate may fit better")
  }
  model
}

network_stop_reason <- function(outcome, validated) {
  text <- if (!outcome$levelled) {
    "epoch %d was the last allowed"
  } else if (validated) {
    "by epoch %d the validation loss had stopped falling"
  } else {
    "by epoch %d the loss had levelled off"
  }
  paste0(sprintf(text, length(outcome$losses)),
         if (outcome$is_learning) ", and the loss was still falling",
         if (validated) sprintf("; the weights are those of epoch %d", outcome$best_epoch))
}

network_output <- function(model, x, kind) {
  scores <- by_blocks(model, x, function(block) {
    network_scores(model$weights, block, model$options$activation)
  })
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

restore_layers <- function(model, arrays) {
  sizes <- model$sizes <- layer_sizes(model)
  model$weights <- lapply(seq_along(sizes[-1]), function(depth) {
    shaped_array(arrays, paste0("layer.", depth), c(sizes[depth] + 1, sizes[depth + 1]))
  })
  model
}

mlp_classifier_parts <- list(
  fit = fit_network,
  output = network_output,
  learned = function(model) model$weights,
  details = function(model) {
    sprintf("Layers: %s, %s; last loss %s", paste(as.integer(model$sizes), collapse = "-"),
            model$options$activation, number_text(model$history$loss[model$n_iter]))
  },
  tidy = tidy_network,
  coef = function(model) model$weights,
  layers = function(model) model$weights,
  arrays = function(model) {
    stats::setNames(model$weights, paste0("layer.", seq_along(model$weights)))
  },
  restore = restore_layers
)

mlp_regressor_parts <- mlp_classifier_parts

# A fully connected network: the forward pass, back-propagation, and a step for each batch.
#
# A layer is a matrix with a column for each unit. Its first row holds the biases, which meet a
# constant input of 1. A `design` has what stays fixed through training: the `sizes` of the inputs
# and of each layer, the `activation`, the `loss` and the `batch_size`.

# What each layer takes in for the rows of x, and the last layer's scores.
forward <- function(layers, x, activation) {
  inputs <- list(x)
  for (depth in seq_len(length(layers) - 1)) {
    inputs[[depth + 1]] <- activate(weighted_sums(inputs[[depth]], layers[[depth]]), activation)
  }
  list(inputs = inputs, scores = weighted_sums(inputs[[length(layers)]], layers[[length(layers)]]))
}

# Each layer's gradient of the summed loss, from the last layer's `errors`.
backward <- function(layers, inputs, errors, activation) {
  gradients <- list()
  for (depth in rev(seq_along(layers))) {
    gradients[[depth]] <- crossproduct(inputs[[depth]], errors)
    if (depth > 1) {
      passed_back <- product(errors, t(layers[[depth]][-1, , drop = FALSE]))
      errors <- delta(passed_back, inputs[[depth]], activation)
    }
  }
  gradients
}

# A hidden unit's error: the chain rule, through its activation.
delta <- function(passed_back, outputs, activation) passed_back * slope(outputs, activation)

# Takes a step for each batch of the rows in `order`. Each layer has an optimizer, which holds it.
# Returns the `optimizers`, and the rows' mean `loss`.
learn_batches <- function(x, targets, order, design, optimizers) {
  loss <- 0
  for (batch in runs_of(length(order), design$batch_size)) {
    rows <- order[batch]
    layers <- layers_of(optimizers)
    pass <- forward(layers, x[rows, , drop = FALSE], design$activation)
    fault <- design$loss(pass$scores, targets[rows])
    gradients <- backward(layers, pass$inputs, fault$errors, design$activation)
    optimizers <- Map(descend, optimizers, gradients, length(rows))
    loss <- loss + fault$loss
  }
  list(optimizers = optimizers, loss = loss / length(order))
}

layers_of <- function(optimizers) lapply(optimizers, `[[`, "weights")

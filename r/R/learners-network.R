# A fully connected network: the forward pass, back-propagation, and a step for each batch.
#
# A layer is a matrix with a column for each unit. Its first row holds the biases, which meet a
# constant input of 1. A `design` has what stays fixed through training: the `sizes` of the inputs
# and of each layer, the `activation`, the `output` and its `loss`, the `batch_size`, any
# `row_weights`, and whether products are `precise`: keep all their bits, which is slow if large.

# The design with the weights of only some rows.
for_rows <- function(design, rows) replace(design, "row_weights", list(design$row_weights[rows]))

# What each layer takes in for the rows of x, and the last layer's scores.
forward <- function(layers, x, design) {
  inputs <- list(x)
  last <- length(layers)
  for (depth in seq_len(last - 1)) {
    sums <- weighted_sums(inputs[[depth]], layers[[depth]], design$precise)
    inputs[[depth + 1]] <- activate(sums, design$activation)
  }
  list(inputs = inputs, scores = weighted_sums(inputs[[last]], layers[[last]], design$precise))
}

# From the last layer's `errors`, each layer's `gradients` of the summed loss, and its `deltas`: the
# loss's gradient by each unit's sum.
backward <- function(layers, inputs, errors, design) {
  gradients <- deltas <- list()
  deltas[[length(layers)]] <- errors
  for (depth in rev(seq_along(layers))) {
    gradients[[depth]] <- crossproduct(inputs[[depth]], deltas[[depth]], design$precise)
    if (depth > 1) {
      weights <- layers[[depth]][-1, , drop = FALSE]
      passed_back <- product(deltas[[depth]], t(weights), design$precise)
      deltas[[depth - 1]] <- chained(passed_back, inputs[[depth]], design$activation)
    }
  }
  list(gradients = gradients, deltas = deltas)
}

# Takes a step for each batch of the rows in `order`. The `state` has the `optimizers`, one holding
# each layer, and the `loss`, to which the rows' are added.
learn_batches <- function(x, targets, order, design, state) {
  for (batch in runs_of(length(order), design$batch_size)) {
    rows <- order[batch]
    layers <- layers_of(state$optimizers)
    pass <- forward(layers, x[rows, , drop = FALSE], design)
    fault <- loss_of(design, pass$scores, targets[rows], design$row_weights[rows])
    gradients <- backward(layers, pass$inputs, fault$errors, design)$gradients
    state$optimizers <- Map(descend, state$optimizers, gradients, length(rows))
    state$loss <- state$loss + fault$loss
  }
  state
}

layers_of <- function(optimizers) lapply(optimizers, `[[`, "weights")

weight_counts <- function(sizes) (sizes[-length(sizes)] + 1) * sizes[-1]

# All the layers as one vector, row by row, as Python holds them; and the reverse.
end_to_end <- function(layers) unlist(lapply(layers, t))

as_layers <- function(values, sizes) {
  counts <- weight_counts(sizes)
  Map(function(end, count, units) matrix(values[end - (count - 1):0], ncol = units, byrow = TRUE),
      cumsum(counts), counts, sizes[-1])
}

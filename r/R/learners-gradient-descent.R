# Gradient descent for linear and logistic regression: weights -= learning_rate * mean gradient.
#
# With targets of -1 and +1, the linear one is Adaline, and its step is the delta rule.
#
# A `rule` has what stays fixed through training: the `rate`, the `batch_size`, the `classes` (0 for
# least squares), any `row_weights`, and the `decays`, which are any L2 penalty's share for one row.

# The weights after a step for each batch of the rows in `order`.
descend_batches <- function(x, targets, order, weights, rule) {
  for (batch in runs_of(length(order), rule$batch_size)) {
    rows <- order[batch]
    inputs <- as_block(x[rows, , drop = FALSE])
    summed <- loss_and_gradient(inputs, targets[rows], rule$row_weights[rows], weights,
                                rule$classes)$gradient
    weights <- step_down(weights, mean_gradient(summed, length(rows), weights, rule), rule)
  }
  weights
}

# Downhill, by the learning rate.
step_down <- function(weights, gradient, rule) weights - rule$rate * gradient

# That of the loss over some `rows`, and of any penalty.
mean_gradient <- function(summed, rows, weights, rule) {
  mean <- summed / rows
  if (is.null(rule$decays)) mean else mean + penalty_slopes(weights, rule$decays)
}

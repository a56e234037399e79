# What a learner minimises. Each gives every row's `losses`, and their gradient by score: the
# `errors`.

# -log(probability of the label). It comes with the `probabilities`.
cross_entropy <- function(scores, labels) {
  soft <- softmax(scores)
  own <- seq_along(labels) + length(labels) * labels # labels count from 0, as in Python
  losses <- twin_log(soft$sums) + (soft$tops - scores[own])
  errors <- soft$probabilities
  errors[own] <- errors[own] - 1
  list(losses = losses, errors = errors, probabilities = soft$probabilities)
}

# The same from the second class's score, where the first's is 0. Each row needs one exp.
two_class_entropy <- function(scores, labels) {
  odds <- twin_exp(-abs(scores)) # of the less likely class
  sums <- 1 + odds
  leads <- (scores >= 0) + 0 # arithmetic chooses several times faster than ifelse() or pmax()
  second <- (odds * (1 - leads) + leads) / sums
  list(losses = log_up_to_two(sums) + pmax.int((1 - 2 * labels) * scores, 0),
       errors = second - labels,
       probabilities = cbind((odds * leads + (1 - leads)) / sums, second, deparse.level = 0))
}

# Half of (score - target) squared.
squared_error <- function(scores, targets) {
  errors <- scores - targets
  list(losses = errors * errors / 2, errors = errors)
}

# -log(probability of a label of 0 or 1), where that of 1 is the sigmoid of the score.
binary_cross_entropy <- function(scores, labels) {
  against <- (1 - 2 * labels) * scores
  pmax(against, 0) + twin_log(1 + twin_exp(-abs(against)))
}

# The `loss`, summed over the rows by their weights, and the `errors`.
loss_of <- function(design, scores, targets, row_weights) {
  fault <- losses_of(design, scores, targets)
  list(loss = total(t(weighed(fault$losses, row_weights))),
       errors = weighed(fault$errors, row_weights))
}

# For a design's `output` (softmax, sigmoid or identity) and `loss`.
losses_of <- function(design, scores, targets) {
  is_softmax <- design$output == "softmax"
  if (is_softmax && design$loss == "cross_entropy") return(cross_entropy(scores, targets))
  outputs <- outputs_of(design, scores)
  if (is_softmax) { # each score moves every output
    errors <- outputs - (col(outputs) - 1 == targets)
    return(list(losses = errors * errors / 2,
                errors = outputs * (errors - row_totals(errors * outputs))))
  }
  fault <- squared_error(outputs, targets)
  if (design$loss == "cross_entropy") { # the sigmoid's slope cancels out
    fault$losses <- binary_cross_entropy(scores, targets)
  } else if (design$output == "sigmoid") {
    fault$errors <- chained(fault$errors, outputs, "sigmoid")
  }
  fault
}

# What a design's loss compares with the targets.
outputs_of <- function(design, scores) {
  switch(design$output,
    softmax = softmax(scores)$probabilities,
    sigmoid = activate(scores, "sigmoid"),
    identity = scores
  )
}

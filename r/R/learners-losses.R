# What a learner minimises. Each `loss` is summed over the rows, and has its gradient by score:
# the `errors`.

# The sum of -log(probability of the label). It comes with the `probabilities`.
cross_entropy <- function(scores, labels) {
  soft <- softmax(scores)
  own <- seq_along(labels) + length(labels) * labels # labels count from 0, as in Python
  loss <- total(twin_log(soft$sums) + (soft$tops - scores[own]))
  errors <- soft$probabilities
  errors[own] <- errors[own] - 1
  list(loss = loss, errors = errors, probabilities = soft$probabilities)
}

# Half the sum of (score - target) squared.
squared_error <- function(scores, targets) {
  errors <- scores - targets
  list(loss = total(errors * errors / 2), errors = errors)
}

# Activation functions: of one score for a hidden unit, and the softmax of a row of scores.

# A hidden unit's output for each score.
activate <- function(scores, activation) {
  switch(activation,
    relu = (scores + abs(scores)) * 0.5, # max(score, 0), and faster than pmax()
    sigmoid = 1 / (1 + twin_exp(-scores)),
    tanh = twin_tanh(scores)
  )
}

# The derivative of `activate`, from its outputs.
slope <- function(outputs, activation) {
  switch(activation,
    relu = outputs > 0,
    sigmoid = outputs * (1 - outputs),
    tanh = 1 - outputs * outputs
  )
}

# The chain rule: from a loss's gradient by a unit's output, that by its score.
chained <- function(errors, outputs, activation) errors * slope(outputs, activation)

# Each row's probabilities, its top score, and its sum of exp(score - top).
softmax <- function(scores) {
  tops <- row_max(scores)
  gaps <- scores - tops # so that exp cannot overflow
  below <- which(gaps < 0)
  powers <- gaps + 1 # exp(0) is 1, and each row has one
  powers[below] <- twin_exp(gaps[below])
  sums <- row_totals(powers)
  list(probabilities = powers / sums, tops = tops, sums = sums)
}

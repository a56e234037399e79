# How a gradient becomes a step, for any array of weights: SGD with momentum, and Adam.

mean_kept <- 9 / 10
square_kept <- 999 / 1000
adam_floor <- 1 / 100000000

# An "adam" or an "sgd" at the start, with the `weights` that it will move.
#   decay         the L2 penalty's share for one row, for each row of weights
#   means         the running mean of each weight's gradient; for SGD, its velocity
#   squares       Adam's running mean of its square
#   start_shares  how much of their start at zero those two still contain
new_optimizer <- function(weights, name, rate, momentum, decay) {
  list(weights = weights, step = if (name == "adam") adam_step else sgd_step, rate = rate,
       momentum = momentum, decay = decay, means = 0, squares = 0, start_shares = c(1, 1))
}

# Moves the weights one step, given the gradient of the loss summed over some `rows`.
descend <- function(optimizer, gradient, rows) {
  optimizer$step(optimizer, uphill = gradient * (1 / rows) + optimizer$decay * optimizer$weights)
}

sgd_step <- function(sgd, uphill) {
  sgd$means <- velocity <- sgd$momentum * sgd$means + uphill
  sgd$weights <- sgd$weights - sgd$rate * velocity
  sgd
}

adam_step <- function(adam, uphill) {
  adam$start_shares <- adam$start_shares * c(mean_kept, square_kept)
  rate <- adam$rate * sqrt(1 - adam$start_shares[2]) / (1 - adam$start_shares[1])
  adam$means <- mean <- mean_kept * adam$means + (1 - mean_kept) * uphill
  adam$squares <- square <- square_kept * adam$squares + (1 - square_kept) * (uphill * uphill)
  adam$weights <- adam$weights - rate * mean / (sqrt(square) + adam_floor)
  adam
}

# Runs gradient descent epoch after epoch, keeps its history, and decides when to stop.
#
# The `problem` also has all its rows as `x`. A `watcher` is told each step's epoch and rows,
# and the weights before and after it.

usual_descent_epochs <- 1000
descent_patience <- 10
runaway_cost <- 1e6 # times the cost at the start, or at zero weights

# The `weights`, and the mean `cost` and its `gradient` there: of a batch of `rows`, or of all.
descent_point <- function(problem, weights, rule, rows = NULL) {
  summed <- if (is.null(rows)) {
    total_loss(problem, weights)
  } else {
    inputs <- as_block(problem$x[rows, , drop = FALSE])
    loss_and_gradient(inputs, problem$targets[rows], rule$row_weights[rows], weights, rule$classes)
  }
  count <- length(rows %||% problem$targets)
  cost <- summed$loss / count
  if (!is.null(rule$decays)) {
    cost <- cost + total(t(penalty_slopes(weights, rule$decays) * weights)) / 2
  }
  list(weights = weights, cost = cost,
       gradient = mean_gradient(summed$gradient, count, weights, rule))
}

# The `costs` and the `path` of weights at the start and after each epoch, and the `reason` that
# training ended. Given `max_epochs`, it runs every one of them.
run_descent <- function(problem, start, rule, max_epochs, generator, watcher) {
  rows <- length(problem$targets)
  epochs <- max_epochs %||% usual_descent_epochs
  point <- descent_point(problem, start, rule)
  costs <- point$cost
  path <- list(start)
  scale <- max(point$cost, if (any(start != 0)) descent_point(problem, 0 * start, rule)$cost)
  # A batch's own noise never lets the gradient vanish.
  patience <- if (is.null(max_epochs) && rule$batch_size < rows) descent_patience else Inf
  best <- 0
  progress <- start_progress("epochs", epochs)
  on.exit(progress$close())
  for (epoch in seq_len(epochs)) {
    weights <- descent_epoch(problem, row_order(rows, generator), point, rule, epoch, watcher)
    point <- descent_point(problem, weights, rule)
    if (isTRUE(point$cost < 1e300)) {
      costs[epoch + 1] <- point$cost
      path[[epoch + 1]] <- weights
    }
    if (isTRUE(point$cost < costs[best + 1] * (1 - 1 / 10000))) best <- epoch
    reason <- descent_reason(point, scale, is_level = epoch - best >= patience)
    if (reason %in% c("diverged", if (is.null(max_epochs)) c("flat", "levelled"))) break
    progress$reach(epoch)
  }
  list(costs = costs, path = path, reason = reason)
}

descent_epoch <- function(problem, order, point, rule, epoch, watcher) {
  weights <- point$weights
  stretch <- if (is.null(watcher)) length(order) else rule$batch_size
  for (run in runs_of(length(order), stretch)) {
    before <- weights
    weights <- if (rule$batch_size < length(order)) {
      descend_batches(problem$x, problem$targets, order[run], before, rule)
    } else { # the gradient of all the rows came with their cost
      step_down(before, point$gradient, rule)
    }
    if (!is.null(watcher)) watcher(epoch, order[run], before, weights)
  }
  weights
}

# It is "flat" where the gradient has all but vanished. So has the cost, if the fit is perfect.
descent_reason <- function(point, scale, is_level) {
  if (!isTRUE(point$cost <= runaway_cost * scale)) return("diverged")
  if (is_level) return("levelled")
  steepness <- total(t(point$gradient * point$gradient))
  if (isTRUE(steepness <= 2^-40 * (point$cost + 2^-56 * scale))) "flat" else "out of epochs"
}

# A network's cost and gradient at any weights, and each step as it is worked on a blackboard.
#
# Both are in full precision, whatever training uses.

# Each layer's `inputs`, the `scores`, the summed `loss`, and each layer's `deltas` and `gradients`.
one_pass <- function(x, targets, layers, design) {
  design$precise <- TRUE
  pass <- forward(layers, x, design)
  fault <- loss_of(design, pass$scores, targets, design$row_weights)
  c(pass, loss = fault$loss, backward(layers, pass$inputs, fault$errors, design))
}

# The mean loss, without the penalty, and its gradient.
network_cost <- function(x, targets, layers, design) {
  loss <- 0
  gradients <- list(0)
  for (rows in runs_of(nrow(x), rows_per_subtotal)) {
    pass <- one_pass(x[rows, , drop = FALSE], targets[rows], layers, design)
    loss <- loss + pass$loss
    gradients <- Map(`+`, gradients, pass$gradients)
  }
  list(cost = loss / nrow(x), gradient = lapply(gradients, `/`, nrow(x)))
}

# A line for each row of each step.
network_lines <- function(x, targets, design, steps) {
  parts <- Map(function(step, number) {
    worked_step(x[step$rows, , drop = FALSE], targets[step$rows], for_rows(design, step$rows),
                number, step)
  }, steps, seq_along(steps))
  lapply(stats::setNames(nm = names(parts[[1]])), function(name) {
    pieces <- lapply(parts, `[[`, name)
    (if (is.matrix(pieces[[1]])) stack_rows(pieces) else unlist(pieces)) + 0
  })
}

worked_step <- function(x, targets, design, number, step) {
  count <- nrow(x)
  pass <- one_pass(x, targets, step$before, design)
  scores <- pass$scores
  tiled <- function(values) matrix(values, count, length(values), byrow = TRUE)
  list(
    epoch = rep(step$epoch, count), step = rep(number, count), row = step$rows, input = x,
    target = if (ncol(scores) == 1) matrix(targets) else col(scores) - 1 == targets,
    sum = do.call(cbind, Map(weighted_sums, pass$inputs, step$before, TRUE)),
    output = do.call(cbind, c(pass$inputs[-1], list(outputs_of(design, scores)))),
    loss = vapply(seq_len(count), function(at) {
      loss_of(design, scores[at, , drop = FALSE], targets[at], design$row_weights[at])$loss
    }, 0),
    delta = do.call(cbind, pass$deltas), gradient = tiled(end_to_end(pass$gradients) / count),
    before = tiled(end_to_end(step$before)), after = tiled(end_to_end(step$after))
  )
}

# Writes down each step of gradient descent.

# A `watcher` for training, and the `steps()` that it has been told of.
new_recorder <- function() {
  steps <- list()
  list(
    watcher = function(epoch, rows, before, after) {
      steps[[length(steps) + 1]] <<- list(epoch = epoch, rows = rows, before = before,
                                          after = after)
    },
    steps = function() steps
  )
}

# A line for each step and unit.
descent_lines <- function(problem, rule, steps) {
  units <- nrow(steps[[1]]$before)
  size <- rule$batch_size
  is_full <- size >= length(problem$targets)
  points <- lapply(steps, function(step) {
    descent_point(problem, step$before, rule, if (!is_full) step$rows)
  })
  each <- function(items, name) down_columns(unlist(lapply(items, `[[`, name)), units)
  piled <- function(items, name) stack_rows(lapply(items, `[[`, name)) + 0
  gradients <- piled(points, "gradient")
  lines <- list(epoch = each(steps, "epoch"), step = down_columns(seq_along(steps), units),
                unit = rep(seq_len(units), length(steps)))
  if (!is_full && size > 1) { # an epoch's last batch may end in zeros
    padded <- lapply(steps, function(step) c(step$rows, numeric(size))[seq_len(size)])
    lines$rows <- do.call(rbind, padded)[lines$step, , drop = FALSE]
  } else if (!is_full) {
    rows <- each(steps, "rows")
    targets <- problem$targets[rows]
    targets <- (if (problem$classes > 0) targets == lines$unit else targets) + 0
    errors <- gradients[, 1] / (rule$row_weights[rows] %||% 1) # as the intercept's input is 1
    lines <- c(lines, list(row = rows, input = cbind(1, dense(problem$x[rows, , drop = FALSE])),
                           target = targets, output = targets + errors, error = errors))
  }
  c(lines, list(cost = each(points, "cost"), gradient = gradients,
                before = piled(steps, "before"), after = piled(steps, "after")))
}

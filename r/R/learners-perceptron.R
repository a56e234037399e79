# The perceptron rule: after each row, weights += rate * (target - output) * inputs.
#
# Two classes need one unit. More get one unit each, which learns its class against the rest.
# A unit is a list:
#   class          the label for which it should fire
#   weights        the bias weight first
#   peaks          the largest size that each weight has had, by which ties are told
#   timed_changes  the sum of change * time, from which the average follows
#   cost_terms     this epoch's sum of change * weight, from which its cost follows
#   mistakes       in this epoch
#
# The rows come in small blocks: see numerics-scanning.R. Their inputs begin with the bias input.

# Visits the rows in order, and corrects the weights at each mistake.
online_epoch <- function(blocks, targets, row_weights, unit, rule, time) {
  weights <- unit$weights
  peaks <- unit$peaks
  timed_changes <- unit$timed_changes
  cost_terms <- unit$cost_terms
  mistakes <- unit$mistakes
  rates <- rule$rate * rule$error_size * spelled_out(row_weights, length(targets))
  averages <- rule$averages
  sides <- 2 * targets - 1
  bound <- tie_bound(unit, rule, length(targets))
  are_codes <- is.list(blocks[[1]]) # a function to hide this would add half to the time
  done <- 0
  for (block in blocks) {
    scores <- if (are_codes) quick_coded_scores(weights, block) else weights %*% block
    # A long block is mostly all right, and that is quicker to see at a glance.
    is_plain <- length(scores) > 48 && min(sides[done + seq_along(scores)] * scores) > bound
    for (row in if (!is_plain) seq_along(scores)) {
      if (sides[done + row] * scores[row] > bound) next # plainly right

      inputs <- if (are_codes) coded_row(block, row) else block[, row]
      score <- scores[row]
      output <- if (abs(score) > bound) score > 0 else output_of(inputs, weights, peaks, rule)
      error <- targets[done + row] - output
      if (error == 0) next
      change <- (rates[done + row] * error) * inputs
      before <- weights
      weights <- weights + change

      # The accounts. In a function of their own they would cost half as much again.
      mistakes <- mistakes + 1
      cost_terms <- cost_terms + change * before
      if (averages) timed_changes <- timed_changes + change * (time + done + row - 1)
      if (any(abs(weights) > peaks)) peaks <- pmax.int(peaks, abs(weights))
      scores <- if (are_codes) quick_coded_scores(weights, block) else weights %*% block
    }
    done <- done + length(scores)
  }
  list(class = unit$class, weights = weights, peaks = peaks, timed_changes = timed_changes,
       cost_terms = cost_terms, mistakes = mistakes)
}

# Judges every row by the same weights, then makes the mean of the corrections.
batch_epoch <- function(blocks, targets, row_weights, unit, rule, time) {
  bound <- tie_bound(unit, rule, 0)
  sums <- unit$mistakes <- done <- 0
  for (block in blocks) {
    scores <- (if (is.list(block)) quick_coded_scores else `%*%`)(unit$weights, block)
    rows <- done + seq_along(scores)
    target <- targets[rows]
    done <- done + length(scores)
    in_doubt <- which((2 * target - 1) * scores <= bound)
    if (length(in_doubt) == 0) next
    inputs <- inputs_in(block, in_doubt)
    errors <- target[in_doubt] - output_of(inputs, unit$weights, unit$peaks, rule)
    factors <- weighed(errors * rule$error_size, row_weights[rows[in_doubt]])
    sums <- row_totals(inputs * down_columns(factors, nrow(inputs)), sums)
    unit$mistakes <- unit$mistakes + sum(errors != 0)
  }
  change <- (rule$rate / length(targets)) * sums
  unit$cost_terms <- change * unit$weights
  unit$weights <- unit$weights + change
  unit$peaks <- pmax.int(unit$peaks, abs(unit$weights))
  if (rule$averages) unit$timed_changes <- unit$timed_changes + change * time
  unit
}

# The output, as on paper, for a row of inputs or for each column of them.
output_of <- function(inputs, weights, peaks, rule) {
  fires(settled_scores(t(inputs), weights, peaks, rule$threshold), rule$threshold)
}

# An error_bound() that will hold even if each of the next `steps` is a mistake.
tie_bound <- function(unit, rule, steps) {
  growth <- steps * rule$rate * rule$error_size * rule$heaviest * rule$largest_input
  error_bound(unit$peaks + growth, rule$largest_input, rule$threshold)
}

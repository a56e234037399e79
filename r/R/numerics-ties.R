# When a perceptron's score counts as zero.
#
# On paper 0.1 + 0.2 - 0.3 is a tie; in doubles it is 5.6e-17. A weight's rounding error is a
# few last bits of the largest value that it has had, its peak, so a score within
# 2^-40 of the sum of |input| * peak is a tie on paper too.

tie_band <- 2^-40

# How a unit turns inputs and weights into a decision. `band` is 0 to take scores as they come.
# `per_unit` is 100 to round scores to two decimals, or 0 not to round.
make_threshold <- function(bias_input, tie, rounding) {
  list(
    bias_input = bias_input,
    fires_at_zero = tie == "fire",
    band = if (rounding == "auto") tie_band else 0,
    per_unit = if (is.character(rounding)) 0 else prod(rep(10, rounding))
  )
}

# Each row's score, summed from left to right, then rounded as the threshold says.
# The rows of `inputs` begin with the bias input.
settled_scores <- function(inputs, weights, peaks, threshold) {
  settled(row_totals(inputs * down_columns(weights, nrow(inputs))),
          row_totals(abs(inputs) * down_columns(peaks, nrow(inputs))), threshold)
}

# For predicting: the same for each row of `weights`, by the sums of coded rows.
settled_coded_scores <- function(x, weights, peaks, threshold) {
  weights[, 1] <- weights[, 1] * threshold$bias_input
  scores <- linear_scores(as_inputs(x), weights)
  x[c("cells", "offs")] <- list(abs(x$cells), abs(x$offs))
  settled(scores, linear_scores(as_inputs(x), peaks), threshold)
}

# Scores as the threshold rounds them, given the sums of |input| * peak.
settled <- function(scores, sizes, threshold) {
  if (threshold$per_unit > 0) { # halves go away from zero; round() differs between the languages
    scores <- sign(scores) * (floor(abs(scores) * threshold$per_unit + 0.5) / threshold$per_unit)
  }
  scores[abs(scores) <= threshold$band * sizes] <- 0
  scores
}

fires <- function(scores, threshold) if (threshold$fires_at_zero) scores >= 0 else scores > 0

# How far from zero a score summed in any order must be for its sign to stand,
# when no input is larger than `largest_input`.
error_bound <- function(peaks, largest_input, threshold) {
  rounding <- if (threshold$per_unit > 0) 1 / threshold$per_unit else 0
  sum(peaks) * largest_input * (2 * tie_band + length(peaks) * 2^-50) + 2^-1000 + rounding
}

# A bound on the size of every input, and of its step from off to on.
largest_input <- function(x) {
  max(1, norm(cells_of(x), "M") + if (is_coded(x)) max(abs(x$offs)) else 0)
}

# Whether two sets of weights are equal on paper.
same_weights <- function(first, second, peaks) all(abs(first - second) <= tie_band * peaks)

# Whether same_weights() would surely notice corrections of `step` times the rows. The finest thing
# that they can add to a weight is the least gap between its input's values.
is_visible <- function(x, step, peaks) {
  finest <- vapply(seq_len(ncol(x)), function(at) min(diff(sort(unique(input_of(x, at)))), Inf), 0)
  all(tie_band * peaks * 2^16 < step * c(1, finest))
}

# What linear and logistic regression share: the rows to fit, the loss and its gradient.
#
# Weights have a row for each score, with the intercept first. Least squares has one score. Logistic
# regression has one for each class but the first, which is the reference and scores 0.

sample_stride <- 8

# The rows to fit, as_blocks(), and the penalty on each weight's square, if there is one. Least
# squares has 0 `classes`. Any `row_weights` have a mean of 1.
new_problem <- function(blocks, targets, classes, row_weights, penalties = NULL) {
  list(blocks = blocks, targets = targets, classes = classes, row_weights = row_weights,
       penalties = penalties,
       width = sum(attr(blocks[[1]], "sizes") %||% length(blocks[[1]])))
}

zero_weights <- function(problem) matrix(0, max(1, problem$classes - 1), problem$width)

# Both summed over the rows. Either way, a row's gradient is (output - target) * input.
loss_and_gradient <- function(inputs, targets, row_weights, weights, classes) {
  scores <- linear_scores(inputs, weights)
  if (classes > 0) {
    fault <- cross_entropy(cbind(0, scores), targets)
    fault$errors <- fault$errors[, -1, drop = FALSE]
  } else {
    fault <- squared_error(scores, targets)
  }
  list(loss = total(weighed(fault$losses, row_weights)),
       gradient = weighted_totals(inputs, weighed(fault$errors, row_weights)))
}

# loss_and_gradient() of all of a problem's rows, from subtotals.
total_loss <- function(problem, weights) {
  parts <- Map(function(block, rows) {
    loss_and_gradient(block, problem$targets[rows], problem$row_weights[rows], weights,
                      problem$classes)
  }, problem$blocks, runs_of(length(problem$targets), rows_per_subtotal))
  Reduce(function(sums, part) Map(`+`, sums, part), parts)
}

# Several classes are pulled to their common mean, so the reference is no special case.
penalty_slopes <- function(weights, penalties) {
  units <- nrow(weights)
  if (units == 1) return(penalties * weights)
  common <- column_totals(weights) * (1 / (units + 1))
  down_columns(penalties, units) * (weights - down_columns(common, units))
}

# For a problem of one score, the mean cost at each row of `candidates`.
mean_costs <- function(problem, candidates) {
  targets <- problem$targets
  costs <- unlist(each_block(candidates, rows_per_block(length(targets)), function(some) {
    scores <- scores_of(problem$blocks, some)
    if (problem$classes > 0) return(column_totals(binary_cross_entropy(scores, targets)))
    column_totals((scores - targets) * (scores - targets) / 2)
  }))
  if (!is.null(problem$penalties)) {
    costs <- costs + column_totals(problem$penalties * t(candidates) * t(candidates)) / 2
  }
  costs / length(targets)
}

# Every eighth row, if those are still plenty; else NULL.
sample_of <- function(problem) {
  rows <- length(problem$targets)
  if (rows < sample_stride * max(500, 10 * length(zero_weights(problem)))) return(NULL)
  some <- seq.int(1, rows, by = sample_stride)
  coded <- attr(problem$blocks, "coded")
  blocks <- if (is.null(coded)) thinned_blocks(problem$blocks) else as_blocks(coded[some, ])
  new_problem(blocks, problem$targets[some], problem$classes, problem$row_weights[some],
              if (!is.null(problem$penalties)) problem$penalties / sample_stride)
}

thinned_blocks <- function(blocks) {
  thinned <- lapply(blocks, lapply, function(input) {
    input[seq.int(1, length(input), by = sample_stride)]
  })
  lapply(runs_of(length(thinned), sample_stride), function(run) do.call(Map, c(c, thinned[run])))
}

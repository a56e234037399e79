# How near some predictions are to the truth, by scikit-learn's conventions.
#
# Classes are numbered from 0, and of two the second is the positive one. With more, precision,
# recall, F1 and AUC are means over the classes. Each row counts as much as its weight. A measure
# that the rows cannot give is NA.

least_chance <- 2^-52 # so that one confident miss does not make the log loss infinite

weighted_mean <- function(values, weights) total(values * weights) / total(weights)

number_measures <- function(truth, predicted, weights) {
  misses <- truth - predicted
  list(rmse = sqrt(weighted_mean(misses * misses, weights)),
       mae = weighted_mean(abs(misses), weights),
       r2 = r_squared(truth, total(misses * misses * weights), weights) %||% NA_real_)
}

# The share of the truth's variance that is explained, given the sum of squared misses; or NULL.
r_squared <- function(truth, squared_error, weights) {
  spread <- truth - weighted_mean(truth, weights)
  variation <- total(spread * spread * weights)
  if (min(truth) < max(truth) && variation > 0) 1 - squared_error / variation
}

# Counts, with a row for each true class and a column for each predicted one.
confusion_matrix <- function(truth, guesses, classes, weights = 1) {
  matrix(weighted_counts(truth * classes + guesses, classes^2, weights), classes, byrow = TRUE)
}

# Precision is 0 for a class that is never predicted, as recall is for one that never occurs.
class_measures <- function(confusion) {
  right <- diag(confusion)
  true <- row_totals(confusion)
  said <- column_totals(confusion)
  chosen <- if (length(right) == 2) c(FALSE, TRUE) else true + said > 0
  average <- function(parts, wholes, among = chosen) {
    total((parts / ifelse(wholes > 0, wholes, 1))[among]) / sum(among)
  }
  list(accuracy = total(right) / total(true), balanced_accuracy = average(right, true, true > 0),
       precision = average(right, said), recall = average(right, true),
       f1 = average(2 * right, true + said))
}

# The positive rows (`hits`) and the negative ones (`alarms`) that reach each distinct score, from
# the top down.
above_each_cut <- function(is_positive, scores, weights) {
  order <- order(-scores, method = "radix")
  ends <- c(TRUE, diff(scores[order]) != 0, TRUE)
  list(hits = stats::diffinv((weights * is_positive)[order])[ends],
       alarms = stats::diffinv((weights * !is_positive)[order])[ends])
}

# The area under the ROC curve: how often a positive row outscores a negative. A tie is half.
roc_area <- function(truth, scores, weights) {
  areas <- unlist(lapply(if (ncol(scores) == 2) 2 else seq_len(ncol(scores)), function(own) {
    cuts <- above_each_cut(truth == own - 1, scores[, own], weights)
    last <- length(cuts$hits)
    pairs <- 2 * cuts$hits[last] * cuts$alarms[last]
    if (pairs > 0) total(diff(cuts$alarms) * (cuts$hits[-1] + cuts$hits[-last])) / pairs
  }))
  if (length(areas) > 0) total(areas) / length(areas) else NA_real_
}

# The log loss and Brier's score.
chance_measures <- function(truth, chances, weights) {
  own <- pmin(pmax(chances[cbind(seq_along(truth), truth + 1)], least_chance), 1 - least_chance)
  misses <- chances - (col(chances) - 1 == truth)
  if (ncol(misses) == 2) misses <- misses[, 2, drop = FALSE]
  list(log_loss = weighted_mean(-twin_log(own), weights),
       brier = weighted_mean(row_totals(misses * misses), weights))
}

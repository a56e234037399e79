# How well a model does on some of the examples. `rows` may be TRUE, for all of them.

# The best guess without features: the largest class of these rows, or their mean.
usual_target <- function(examples, rows) {
  targets <- examples$targets[rows]
  if (is.null(examples$classes)) return(total(targets) / length(targets))
  which.max(tabulate(targets + 1L)) - 1L
}

# Accuracy, or RMSE and R squared. A measure that these rows cannot give is NA.
measure <- function(examples, rows, predicted) {
  truth <- examples$targets[rows]
  if (!is.null(examples$classes)) {
    right <- sum(truth == predicted)
    return(list(accuracy = if (length(truth) > 0) right / length(truth) else NA_real_))
  }
  if (length(truth) == 0) return(list(rmse = NA_real_, r2 = NA_real_))
  misses <- squared_misses(truth, predicted)
  list(rmse = sqrt(misses / length(truth)), r2 = r_squared(truth, misses) %||% NA_real_)
}

# Counts, with a row for each true class and a column for each predicted one.
confusion_matrix <- function(truth, predicted, classes) {
  matrix(tabulate(truth * classes + predicted + 1, classes^2), classes, byrow = TRUE)
}

# How much each training row counts: its own weight, times that of its class.

# A user's weights, checked.
as_row_weights <- function(sample_weight, rows) {
  if (is.null(sample_weight)) return(NULL)
  weights <- as_values(sample_weight, "sample_weight")
  if (is.factor(weights) || length(weights) != rows) {
    input_error("sample_weight must be a number for each of the ", as.integer(rows), " rows")
  }
  usable <- !is.na(weights) & weights >= 0 & weights <= limit("weight")
  if (!all(usable)) {
    input_error("sample_weight is missing, negative or huge in row ", which.min(usable))
  }
  if (all(weights == 0)) input_error("every sample_weight is zero")
  weights
}

# Balanced weights give each class an equal part of the whole, as in scikit-learn.
with_class_weights <- function(row_weights, class_weight, labels, classes) {
  if (is.null(class_weight)) return(row_weights)
  row_weights <- spelled_out(row_weights, length(labels))
  if (identical(class_weight, "balanced")) {
    sums <- weighted_counts(labels, length(classes), row_weights)
    return(row_weights * (total(sums) / (length(classes) * sums[labels + 1])))
  }
  places <- vapply(names(class_weight), find_level, 0, option = "A class in class_weight",
                   levels = label_text(classes))
  row_weights * replace(rep(1, length(classes)), places, unlist(class_weight))[labels + 1]
}

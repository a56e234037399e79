# How well a model does on some of the examples. `rows` may be TRUE, for all of them.
#
# Its `predicted` matrix has a line for each row: the number, or else the class's number followed by
# each class's probability or score.

measure_entry <- function(name) packaged_json("measures.json")[[name]]

measure_titles <- function(names) vapply(names, function(name) measure_entry(name)$title, "")

# Those of a task, the usual one first.
measure_names <- function(task) {
  names(Filter(function(entry) entry$task == task, packaged_json("measures.json")))
}

task_of <- function(classes) if (length(classes) > 0) "classification" else "regression"

# The name of a measure that suits the task; by default the usual one.
checked_metric <- function(metric, task) {
  if (!is.null(metric) && !isTRUE(metric %in% measure_names(task))) {
    input_error("For ", task, ", --metric must be one of ", toString(measure_names(task)), ".")
  }
  metric %||% measure_names(task)[1]
}

# Larger for better values.
goodness <- function(metric, values) if (isTRUE(measure_entry(metric)$is_loss)) -values else values

# Shares get four decimals. An error is in the target's units, of any size.
score_text <- function(measure, values) {
  has_units <- isTRUE(measure_entry(measure)$has_units)
  ifelse(is.na(values), "", if (has_units) number_text(values) else decimal_text("%.4f", values))
}

# Every measure of the task. There are no `classes` in a regression.
measured <- function(truth, predicted, classes, has_chances, weights) {
  found <- lapply(stats::setNames(nm = measure_names(task_of(classes))), function(name) NA_real_)
  if (length(truth) == 0) return(found)
  if (is.null(classes)) return(number_measures(truth, predicted[, 1], weights))
  scores <- predicted[, -1, drop = FALSE]
  known <- class_measures(confusion_matrix(truth, predicted[, 1], length(classes), weights))
  if (ncol(scores) > 0) {
    known <- c(known, auc = roc_area(truth, scores, weights),
               if (has_chances) chance_measures(truth, scores, weights))
  }
  replace(found, names(known), known)
}

# Of some `rows`, given what is `predicted` for all.
measure <- function(examples, rows, predicted, has_chances) {
  measured(examples$targets[rows], predicted[rows, , drop = FALSE], examples$classes, has_chances,
           example_weights(examples, rows))
}

# Of the best guess without features: the largest class of the `known` rows, or their mean.
baseline_measures <- function(examples, known, rows) {
  targets <- examples$targets[known]
  weights <- example_weights(examples, known)
  line <- if (is.null(examples$classes)) {
    weighted_mean(targets, weights)
  } else {
    counts <- weighted_counts(targets, length(examples$classes), weights)
    c(which.max(counts) - 1, utils::head(counts / total(counts), ranked_classes(length(counts))))
  }
  measure(examples, rows, matrix(line, length(examples$targets), length(line), byrow = TRUE), TRUE)
}

# With very many classes, each row's scores would take more room than the table.
ranked_classes <- function(count) if (count <= 100) count else 0

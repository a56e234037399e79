# What train() returns, and the report that it prints as.

most_classes_shown <- 20
report_parts <- c(train = "training rows", test = "test rows", cv = "cross-validated")

#' The rows that a model was trained or tested on
#'
#' @param result What [train()] returned.
#' @param positions Positions among the rows that were kept, such as `result$test_rows`.
#' @return A list of `x`, a data frame as `predict()` takes it, and `y`.
#' @examples
#' result <- train(iris, "Species")
#' test <- training_rows(result, result$test_rows)
#' table(test$y, predict(result$model, test$x))
#' @export
training_rows <- function(result, positions = result$train_rows) {
  examples <- result$examples
  columns <- lapply(examples$features[planned_names(result$model$plan)], `[`, positions)
  targets <- examples$targets[positions]
  list(x = list2DF(lapply(columns, as.vector), length(targets)),
       y = if (is.null(examples$classes)) targets else label_values(examples, targets))
}

# Digests of the table as read and of the prepared training rows, to compare with Python's.
training_stages <- function(result) {
  x <- lapply(result$examples$features, `[`, result$train_rows)
  x <- without_notes(input_matrix(result$model$plan, x, takes_codes = TRUE))
  arrays <- if (is_coded(x)) list(x$cells, x$places - 1) else list(x)
  targets <- result$examples$targets[result$train_rows]
  list(
    table = table_digest(result$table),
    prepared = digest_numbers("prepared", c(arrays, list(targets)))
  )
}

# A digest of every name, word and number in a table.
table_digest <- function(table) {
  columns <- table$columns
  texts <- unlist(Map(c, names(columns), lapply(columns, levels)), use.names = FALSE)
  arrays <- lapply(columns, function(column) {
    gaps <- is.na(column)
    if (is.factor(column)) replace(as.integer(column), gaps, 0) - 1 else replace(column, gaps, Inf)
  })
  digest_numbers(paste(texts, collapse = "\n"), arrays)
}

# The report as plain data, which is what `train --json` prints.
training_record <- function(result) {
  model <- result$model
  classes <- result$examples$classes
  c(
    list(model = model$kind, fingerprint = fingerprint(model), target = result$examples$target,
         features = I(planned_names(model$plan)), rows = length(result$examples$targets),
         train_rows = length(result$train_rows), test_rows = length(result$test_rows)),
    result$scores,
    list(classes = classes, positive_class = if (length(classes) == 2) classes[2],
         confusion = result$confusion, converged = model$converged, stop_reason = model$stop_reason,
         notes = I(c(result$table$notes, result$choices, model$notes)),
         stages = training_stages(result))
  )
}

#' @export
print.twinceptron_training <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(training_report(x))
  invisible(x)
}

training_report <- function(result) {
  tested <- length(result$test_rows)
  labels <- printable(label_text(result$examples$classes))
  details <- ask(result$model, "details")
  summary <- paste(c(headline(result$model), details), collapse = "\n")
  lines <- c(
    sprintf("Predicting %s from %d rows: %d to train, %d to test.", quoted(result$examples$target),
            length(result$examples$targets), length(result$train_rows), tested),
    result$choices, "", strsplit(summary, "\n", fixed = TRUE)[[1]], "", score_lines(result)
  )
  if (length(labels) %in% seq_len(most_classes_shown)) {
    counts <- split(number_text(result$confusion, digits = 10), col(result$confusion))
    lines <- c(
      lines, "",
      paste0("Confusion matrix of the ", report_parts[[if (tested > 0) "test" else "train"]], ":"),
      table_lines(c("true \\ predicted", labels), c(list(labels), counts))
    )
  }
  printable(lines)
}

# What the baseline of a measure's task does.
baseline_words <- function(measure) {
  paste("always the", if (measure_entry(measure)$task == "regression") "mean" else "largest class")
}

score_lines <- function(result) {
  scores <- unlist(result$scores)
  names <- measure_names(task_of(result$examples$classes))
  names <- names[!is.na(scores[paste0("train_", names)])]
  parts <- c(report_parts, baseline = baseline_words(names[1]))
  columns <- lapply(names, function(name) score_text(name, scores[paste0(names(parts), "_", name)]))
  is_shown <- columns[[1]] != ""
  table_lines(c("", measure_titles(names)), lapply(c(list(parts), columns), `[`, is_shown))
}

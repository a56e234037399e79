# From a table to a tested model in one call.

#' Prepare a table, fit a model on some of its rows and test it on the rest
#'
#' The split, the preparation and the model are those of Python's `train()`, to the last bit.
#'
#' @param data A file's path or a data frame.
#' @param target The column to predict, by name or by number.
#' @param model `"perceptron"`, `"linear"`, `"logistic"`, `"knn"` or `"mlp"`.
#' @param ... The options of [read_table()], and those of the model, such as `positive`.
#' @param features The columns to learn from. By default all but identifiers, row counters, dates,
#'   free text and constants.
#' @param task `"classification"` or `"regression"`. By default `train()` goes by the model, with
#'   classification for `"mlp"`, and `compare()` by whether the target's numbers are too many to be
#'   classes.
#' @param test_size The share of each class to hold out; 0 trains on every row. By default 0.2, or
#'   0 for fewer than 20 rows.
#' @param folds The number of folds to cross-validate on; for `train()`, none by default.
#' @param seed Fixes the split, the folds and the model's own random choices.
#' @param missing `"fill"` gaps from the training rows, or `"drop"` rows that have any.
#' @param keep_case Keep labels and categories such as Yes and yes apart.
#' @param reference For some columns of categories, the level to put first, which is a logistic
#'   regression's baseline: `c(race = "white")`. For the target, the class to put first.
#' @return A list that prints as a report. It has the fitted `model`; the `scores`
#'   (`train_accuracy`, `test_accuracy`, `baseline_accuracy` and, given folds, `cv_accuracy`; a
#'   regression has `_rmse` and `_r2` instead); the `confusion` matrix, with a row for each true
#'   class; the `choices` made in preparing; and `train_rows` and `test_rows`, for
#'   [training_rows()].
#' @examples
#' train(iris, "Species", "knn", k = 3)
#' train(mtcars, "mpg", "mlp", task = "regression", hidden = 8)$scores
#' @export
train <- function(data, target, model = "perceptron", ..., features = NULL,
                  task = NULL, test_size = NULL, folds = NULL, seed = 0,
                  missing = "fill", keep_case = FALSE, reference = NULL) {
  seed <- checked_option("seed", seed)
  options <- list(...)
  is_reading <- names(options) %in% names(formals(read_options))
  if (sum(nzchar(names(options))) < length(options)) input_error("Every option needs its name.")
  recipe <- make_recipe(model, task, seed, options[!is_reading])
  table <- noted_table(data, do.call(read_options, options[is_reading]), target)
  task <- declared(recipe$kind)$task
  wishes <- new_wishes(target, features, task, missing, keep_case, options[["positive"]], reference)
  examples <- choose_examples(table, wishes)
  is_test <- held_out(examples, test_size, seed)
  fold_of <- if (!is.null(folds)) fold_numbers(examples, folds, seed)
  train_rows <- which(!is_test)
  test_rows <- which(is_test)

  fitted <- fit_rows(examples, train_rows, recipe)
  tested <- predict_rows(fitted$model, examples, TRUE)
  judged <- if (any(is_test)) test_rows else train_rows
  parts <- list(
    train = measure(examples, train_rows, tested$predicted[train_rows]),
    test = measure(examples, test_rows, tested$predicted[test_rows]),
    baseline = measure(examples, judged, usual_target(examples, train_rows))
  )
  if (!is.null(folds)) parts$cv <- measure(examples, TRUE, cross_predict(examples, fold_of, recipe))
  scores <- unlist(parts, recursive = FALSE)
  confusion <- if (!is.null(examples$classes)) {
    confusion_matrix(examples$targets[judged], tested$predicted[judged], length(examples$classes))
  }
  structure(class = "twinceptron_training", list(
    model = fitted$model, scores = stats::setNames(scores, chartr(".", "_", names(scores))),
    confusion = confusion, choices = c(examples$choices, fitted$choices, tested$notes),
    train_rows = train_rows, test_rows = test_rows, examples = examples, table = table
  ))
}

#' Cross-validate every model that suits the target, on the same folds
#'
#' Each has its default options. Choices about columns and rows are each said in a note.
#'
#' @inheritParams train
#' @param ... The options of [read_table()].
#' @param positive Which of two classes is the positive one.
#' @return A data frame with each `model`'s `accuracy` over all rows, that of its `worst_fold` and
#'   `best_fold`, and the `baseline` of always guessing the largest class. A regression has `rmse`
#'   in place of accuracy, with the mean as its baseline, and `r2`.
#' @examples
#' compare(iris, "Species", folds = 3)
#' @export
compare <- function(data, target, ..., features = NULL, folds = 5, seed = 0, missing = "fill",
                    keep_case = FALSE, reference = NULL, positive = NULL, task = NULL) {
  seed <- checked_option("seed", seed)
  if (!is.null(task)) kinds_for(task) # before a large file is read
  wishes <- new_wishes(target, features, task, missing, keep_case, positive, reference)
  table <- noted_table(data, only_read_options("compare", ...), target)
  examples <- choose_examples(table, wishes)
  fold_of <- fold_numbers(examples, folds, seed)
  for (choice in c(examples$choices, fold_choices(examples))) signal_note(choice)
  task <- if (is.null(examples$classes)) "regression" else "classification"
  do.call(rbind, lapply(names(kinds_for(task)), function(model) {
    data.frame(model, by_folds(examples, fold_of, make_recipe(model, task, seed, list())))
  }))
}

# A model's measures over all rows, and the first of them in its worst and its best fold.
by_folds <- function(examples, fold_of, recipe) {
  predicted <- cross_predict(examples, fold_of, recipe)
  overall <- measure(examples, TRUE, predicted)
  by_fold <- vapply(split(seq_along(fold_of), fold_of), function(rows) {
    measure(examples, rows, predicted[rows])[[1]]
  }, 0)
  ends <- sort(range(by_fold), decreasing = names(overall)[1] == "rmse")
  c(overall, worst_fold = ends[1], best_fold = ends[2],
    baseline = measure(examples, TRUE, usual_target(examples, TRUE))[[1]])
}

# Opens a table, and passes on what the reader has to say about it.
noted_table <- function(data, reading, target) {
  table <- open_table(data, reading, target = target)
  for (note in table$notes) signal_note(note)
  table
}

# What preparing each fold will do, without the values, which differ from fold to fold.
fold_choices <- function(examples) {
  gappy <- names(Filter(anyNA, examples$features))
  text <- names(Filter(is.factor, examples$features))
  c(
    if (length(gappy) > 0) {
      paste("Filled gaps in", listed(gappy), "from each fold's training rows.")
    },
    if (length(text) > 0) paste0("One-hot encoded ", listed(text), ".")
  )
}

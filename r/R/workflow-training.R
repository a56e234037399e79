# From a table to a tested model in one call.

#' Prepare a table, fit a model on some of its rows and test it on the rest
#'
#' The split, the preparation and the model are those of Python's `train()`, to the last bit.
#'
#' @param data A file's path or a data frame.
#' @param target The column to predict, by name or by number, unless a `formula` names it. It may
#'   be that formula.
#' @param model `"perceptron"`, `"linear"`, `"logistic"`, `"knn"` or `"mlp"`.
#' @param ... The options of [read_table()], and those of the model, such as `positive` and
#'   `formula`.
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
#' @param sample_weight The column that says how much each row counts, in the fit and the measures.
#' @return A list that prints as a report. It has the fitted `model`; the `scores`
#'   (each measure of [evaluate_model()] after `train_`, `test_`, `baseline_` and, given folds,
#'   `cv_`, as in `test_accuracy`); the `confusion` matrix, with a row for each true
#'   class; the `choices` made in preparing; and `train_rows` and `test_rows`, for
#'   [training_rows()].
#' @examples
#' train(iris, "Species", "knn", k = 3)
#' train(mtcars, "mpg", "mlp", task = "regression", hidden = 8)$scores
#' @export
train <- function(data, target = NULL, model = "perceptron", ..., features = NULL,
                  task = NULL, test_size = NULL, folds = NULL, seed = 0,
                  missing = "fill", keep_case = FALSE, reference = NULL, sample_weight = NULL) {
  options <- list(..., features = features, missing = missing, keep_case = keep_case,
                  reference = reference, sample_weight = sample_weight)
  read <- read_examples(data, target, model, task, seed, options)
  fold_of <- if (!is.null(folds)) fold_numbers(read$examples, folds, seed)
  tested(read$table, read$examples, read$recipe, held_out(read$examples, test_size, seed), fold_of)
}

preparing_options <- c("features", "missing", "keep_case", "reference", "sample_weight")

# Sorts out train()'s options and any that will be tried, before a large file is read. Gives the
# `recipe`, the `table` and the `examples`.
read_examples <- function(data, target, model, task, seed, options, tries = list()) {
  seed <- checked_option("seed", seed)
  if (sum(nzchar(names(options))) < length(options)) input_error("Every option needs its name.")
  if (inherits(target, "formula")) {
    return(read_examples(data, NULL, model, task, seed, c(options, formula = target), tries))
  }
  is_reading <- names(options) %in% names(formals(read_options))
  is_wish <- names(options) %in% preparing_options
  recipe <- make_recipe(model, task, seed, options[!is_reading & !is_wish])
  for (more in tries) make_recipe(model, task, seed, more)
  wishes <- list(target, task = declared(recipe$kind)$task, positive = options[["positive"]],
                 formula = options[["formula"]])
  wishes <- do.call(new_wishes, c(wishes, options[is_wish]))
  table <- noted_table(data, do.call(read_options, options[is_reading]), wishes)
  examples <- choose_examples(table, wishes)
  list(recipe = recipe, table = table, examples = examples)
}

# Fits on the training rows, and measures on those, on the others, and on any folds.
tested <- function(table, examples, recipe, is_test, fold_of) {
  train_rows <- which(!is_test)
  test_rows <- which(is_test)
  fitted <- fit_rows(examples, train_rows, recipe)
  found <- predict_rows(fitted$model, examples, TRUE)
  judged <- if (any(is_test)) test_rows else train_rows
  parts <- lapply(list(train = train_rows, test = test_rows), measure, examples = examples,
                  predicted = found$predicted, has_chances = has_output(recipe, "prob"))
  parts$baseline <- baseline_measures(examples, train_rows, judged)
  if (!is.null(fold_of)) parts$cv <- cross_measure(examples, fold_of, recipe)$overall
  scores <- unlist(parts, recursive = FALSE)
  confusion <- if (!is.null(examples$classes)) {
    confusion_matrix(examples$targets[judged], found$predicted[judged, 1], length(examples$classes),
                     examples$sample_weight[judged])
  }
  structure(class = "twinceptron_training", list(
    model = fitted$model, scores = stats::setNames(scores, chartr(".", "_", names(scores))),
    confusion = confusion, choices = c(examples$choices, fitted$choices, found$notes),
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
#' @param class_weight,formula As in [perceptron()], for every model.
#' @param metric The measure of the folds and the baseline; by default `"accuracy"`, or `"rmse"`.
#' @return A data frame with every measure of each `model` over all rows, as [evaluate_model()]
#'   names them. The `metric` is also given for its `worst_fold` and `best_fold`, and for the
#'   `baseline` of always guessing the largest class, or the mean.
#' @examples
#' compare(iris, "Species", folds = 3)
#' @export
compare <- function(data, target = NULL, ..., features = NULL, folds = 5, seed = 0,
                    missing = "fill", keep_case = FALSE, reference = NULL, positive = NULL,
                    task = NULL, metric = NULL, sample_weight = NULL, class_weight = NULL,
                    formula = NULL) {
  if (inherits(target, "formula") && is.null(formula)) {
    formula <- target
    target <- NULL
  }
  seed <- checked_option("seed", seed)
  if (!is.null(task)) kinds_for(task) # before a large file is read
  wishes <- new_wishes(target, features, task, missing, keep_case, positive, reference,
                       sample_weight, formula)
  fixed <- Filter(Negate(is.null), list(class_weight = class_weight))
  table <- noted_table(data, only_read_options("compare", ...), wishes)
  examples <- choose_examples(table, wishes)
  fold_of <- fold_numbers(examples, folds, seed)
  for (choice in c(examples$choices, fold_choices(examples))) signal_note(choice)
  task <- task_of(examples$classes)
  metric <- checked_metric(metric, task)
  baseline <- baseline_measures(examples, TRUE, TRUE)[[metric]]
  do.call(rbind, lapply(names(kinds_for(task)), function(model) {
    found <- cross_measure(examples, fold_of, make_recipe(model, task, seed, fixed))
    values <- vapply(found$of_each(), `[[`, 0, metric)
    ranked <- order(goodness(metric, values), na.last = NA)
    data.frame(model, found$overall, worst_fold = values[ranked[1]],
               best_fold = values[rev(ranked)[1]], baseline)
  }))
}

# Opens a table, and passes on what the reader has to say about it.
noted_table <- function(data, reading, wishes) {
  table <- open_table(data, reading, target = wished_target(wishes$target, wishes$formula))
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

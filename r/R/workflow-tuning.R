#' Choose a model's options by cross-validation
#'
#' Tries every combination of some options on the same folds, and tests the best on other rows.
#'
#' @inheritParams train
#' @param grid A named list of the values to try of each option. Of equally good ones, the first
#'   wins. Values that are vectors go in a list, as in `list(hidden = list(4, c(8, 4)))`.
#' @param ... The other options of [train()], which stay fixed.
#' @param metric The measure to choose by, as [evaluate_model()] names it; by default `"accuracy"`,
#'   or `"rmse"` for a regression.
#' @param folds How many to make of the training rows. Each is prepared afresh.
#' @return A list that prints as a report. It has the `best` options; the `results`, each with its
#'   `options` and measures; and the winner's `model`, `scores` and `training`. The scores that
#'   begin `test_` are from rows that the search never saw.
#' @examples
#' tune_model(iris, "Species", "knn", list(k = c(1, 5, 75)))
#' @export
tune_model <- function(data, target = NULL, model, grid, ..., metric = NULL, folds = 5,
                       test_size = NULL, task = NULL, seed = 0) {
  tries <- combinations_to_try(grid, ...names())
  read <- read_examples(data, target, model, task, seed, list(...), tries)
  recipe <- read$recipe
  metric <- checked_metric(metric, declared(recipe$kind)$task)
  is_test <- held_out(read$examples, test_size, seed)
  known <- only_examples(read$examples, !is_test)
  fold_of <- fold_numbers(known, folds, seed)
  progress <- start_progress("combinations", length(tries))
  on.exit(progress$close())
  tries <- lapply(tries, checked_options, kind = recipe$kind)
  shared <- shared_option(tries, recipe, known)
  keys <- vapply(tries, function(chosen) deparse1(chosen[!names(chosen) %in% shared]), "")
  results <- vector("list", length(tries))
  for (group in split(seq_along(tries), if (is.null(shared)) seq_along(tries) else keys)) {
    results[group] <- tried(tries[group], shared, known, fold_of, recipe, metric)
    progress$reach(sum(lengths(results) > 0))
  }
  winner <- which.max(goodness(metric, vapply(results, `[[`, 0, metric)))
  if (length(winner) == 0) input_error("Every combination diverged. Try a lower learning_rate.")
  best <- results[[winner]]$options
  training <- tested(read$table, read$examples, recipe_given(recipe, best), is_test, NULL)
  structure(class = "twinceptron_tuning", list(
    metric = metric, best = best, results = results, winner = winner, model = training$model,
    scores = training$scores, training = training
  ))
}

# The first option changes most slowly.
combinations_to_try <- function(grid, fixed) {
  if (!is.list(grid) || is.data.frame(grid) || length(names(grid)) == 0) {
    input_error("Give the values to try of one or more options, as in --try k=1,5,15.")
  }
  check_limit(prod(lengths(grid)), "combinations", "combinations")
  if (min(lengths(grid)) == 0 || any(names(grid) %in% c("positive", "formula", fixed))) {
    input_error("An option to try needs values, and cannot be positive, formula ",
                "or one that is fixed.")
  }
  places <- rev(expand.grid(rev(lapply(grid, seq_along))))
  lapply(seq_len(nrow(places)), function(at) Map(`[[`, grid, places[at, , drop = FALSE]))
}

# The option that is tried and for which one fit serves, if there is one.
shared_option <- function(tries, recipe, examples) {
  shared <- declared(recipe$kind)$one_fit_serves
  is_given <- function(chosen) !is.null(shared) && !is.null(chosen[[shared]])
  if (all(vapply(tries, is_given, NA)) && ranked_classes(length(examples$classes)) > 0) shared
}

# The results of some options that differ only in any `shared` one.
tried <- function(group, shared, examples, fold_of, recipe, metric) {
  values <- if (!is.null(shared)) vapply(group, `[[`, 0, shared)
  found <- tryCatch(cross_predict(examples, fold_of, recipe_given(recipe, group[[1]]), values),
                    twinceptron_divergence = function(error) list(NULL))
  Map(function(chosen, predicted) {
    if (is.null(predicted)) return(stats::setNames(list(chosen, NA_real_), c("options", metric)))
    measures <- measure(examples, TRUE, predicted, has_output(recipe, "prob"))
    if (is.na(measures[[metric]])) {
      input_error("This model, or these rows, cannot give ", metric, ".")
    }
    c(list(options = chosen), measures)
  }, group, found)
}

#' @export
print.twinceptron_tuning <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(tuning_report(x))
  invisible(x)
}

tuning_report <- function(tuning) {
  options <- lapply(names(tuning$best), function(name) {
    vapply(tuning$results, function(result) option_text(result$options[[name]]), "")
  })
  values <- score_text(tuning$metric, vapply(tuning$results, `[[`, 0, tuning$metric))
  marks <- ifelse(seq_along(values) == tuning$winner, "best", "")
  c("Cross-validated on the training rows:",
    table_lines(c(names(tuning$best), measure_titles(tuning$metric), ""),
                c(options, list(replace(values, values == "", "diverged"), marks))),
    "", training_report(tuning$training))
}

# The report as plain data, which is what `tune --json` prints.
tuning_record <- function(tuning) {
  results <- lapply(tuning$results, function(result) {
    replace(result, "options", list(options_for_json(result$options)))
  })
  c(list(metric = tuning$metric, best = options_for_json(tuning$best), results = results),
    training_record(tuning$training))
}

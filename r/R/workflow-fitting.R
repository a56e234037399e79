# Fitting on some of the examples, and predicting others. A fit looks at no other row.

# A kind of model and its options, checked. The seed also goes to a model that takes one.
make_recipe <- function(name, task, seed, options) {
  kind <- find_kind(name, task)
  known <- names(option_defaults(kind))
  check_option_names(paste("The", name, "model"), names(options), known)
  checked_options(kind, options) # before a large file is read
  list(kind = kind, options = c(options, if ("seed" %in% known) list(seed = seed)))
}

# The same with more options.
recipe_given <- function(recipe, options) {
  recipe$options[names(options)] <- options
  recipe
}

# A `model` of these rows, and the `choices` made in preparing their columns.
fit_rows <- function(examples, rows, recipe) {
  y <- examples$targets[rows]
  if (!is.null(examples$classes)) {
    if (min(y) == max(y)) {
      input_error("The training rows have only one class; the others have too few rows.")
    }
    y <- new_labels(y, examples$classes, examples$factor)
  }
  own <- list(x = lapply(examples$features, `[`, rows), y = y,
              sample_weight = examples$sample_weight[rows])
  fitted <- fit_by_plan(recipe$kind, recipe$options, own, examples$settings)
  attr(fitted$model, "rows") <- own
  fitted
}

# The matrix that workflow-scoring.R describes.
model_predictions <- function(model, x) {
  if (ranked_classes(length(model$classes)) > 0) return(classes_and_scores(model, x))
  matrix(model_output(model, x, if (is.null(model$classes)) "number" else "class"))
}

# What is `predicted`, in terms of the examples' classes, and `notes` on unseen categories.
predict_rows <- function(model, examples, rows) {
  matched <- with_notes(matched_rows(model, examples, rows))
  found <- without_notes(model_predictions(model, matched$value))
  list(predicted = in_all_classes(found, model, examples), notes = matched$notes)
}

matched_rows <- function(model, examples, rows) {
  x <- lapply(examples$features, `[`, rows)
  names <- planned_names(model$plan)
  replace(x, names, match_values(model$plan, x[names]))
}

# A fold may lack some classes, which then rank below all others.
in_all_classes <- function(found, model, examples) {
  if (length(model$classes) == length(examples$classes)) return(found)
  places <- match(model$classes, examples$classes)
  width <- ranked_classes(length(examples$classes))
  whole <- matrix(if (has_output(model, "prob")) 0 else -1e300, nrow(found), 1 + width)
  whole[, 1] <- places[found[, 1] + 1] - 1
  if (width > 0) whole[, 1 + places] <- found[, -1]
  whole
}

# A list of each row's predictions by a model prepared and fitted on the other folds. Given `values`
# of the option for which one fit serves, it has a matrix for each.
cross_predict <- function(examples, fold_of, recipe, values = NULL) {
  parts <- lapply(unname(split(seq_along(fold_of), fold_of)), function(rows) {
    model <- fit_rows(examples, -rows, recipe)$model
    x <- without_notes(matched_rows(model, examples, rows))
    found <- without_notes(if (is.null(values)) {
      list(model_predictions(model, x))
    } else {
      ask(model, "for_each_value", x, values)
    })
    lapply(found, in_all_classes, model, examples)
  })
  lapply(do.call(Map, c(rbind, parts)), function(all) all[order(order(fold_of)), , drop = FALSE])
}

# The measures `overall`, and a function for those `of_each` fold.
cross_measure <- function(examples, fold_of, recipe) {
  predicted <- cross_predict(examples, fold_of, recipe)[[1]]
  of_rows <- function(rows) measure(examples, rows, predicted, has_output(recipe, "prob"))
  list(overall = of_rows(TRUE),
       of_each = function() lapply(unname(split(seq_along(fold_of), fold_of)), of_rows))
}

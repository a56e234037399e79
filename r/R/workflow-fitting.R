# Fitting on some of the examples, and predicting others. A fit looks at no other row.

# A kind of model and its options, checked. The seed also goes to a model that takes one.
make_recipe <- function(name, task, seed, options) {
  kind <- find_kind(name, task)
  known <- names(option_defaults(kind))
  check_option_names(paste("The", name, "model"), names(options), known)
  checked_options(kind, options) # before a large file is read
  list(kind = kind, options = c(options, if ("seed" %in% known) list(seed = seed)))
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
  fit_by_plan(recipe$kind, recipe$options, lapply(examples$features, `[`, rows), y,
              examples$settings)
}

# What is `predicted`, in the form of `examples$targets`, and `notes` on unseen categories.
predict_rows <- function(model, examples, rows) {
  x <- lapply(examples$features[planned_names(model$plan)], `[`, rows)
  matched <- with_notes(stats::setNames(match_values(model$plan, x), names(x)))
  kind <- if (is.null(examples$classes)) "number" else "class"
  predicted <- without_notes(model_output(model, matched$value, kind))
  if (kind == "class") { # a fold may lack some
    predicted <- match(model$classes, examples$classes)[predicted + 1L] - 1L
  }
  list(predicted = predicted, notes = matched$notes)
}

# Predicts each fold with a model that was prepared and fitted on the others.
cross_predict <- function(examples, folds, recipe) {
  predicted <- examples$targets
  for (fold in seq_len(max(folds))) {
    model <- fit_rows(examples, which(folds != fold), recipe)$model
    predicted[folds == fold] <- predict_rows(model, examples, folds == fold)$predicted
  }
  predicted
}

# What all the models share: fitting by a plan, and predicting block by block.
#
# A model is a list with the fields of its Python twin, less their final underscore.

new_model <- function(kind, options, plan) {
  model <- list(kind = kind, options = options, plan = plan, input_names = plan$input_names,
                notes = character(), left_out = character(), history = list())
  model$classes <- plan$classes
  check_threshold(model)
  structure(model, class = c(paste0("twinceptron_", kind), "twinceptron_model"))
}

# Fits a model from the arguments of the function named `kind`, whose frame is `call`.
fit_model <- function(kind, call) {
  names <- names(option_defaults(kind))
  check_option_names(kind, eval(quote(dots_names(...)), call), names)
  rows <- rows_and_targets(call)
  settings <- plan_settings(classes = call$classes)
  model <- fit_by_plan(kind, mget(names, call), rows$x, rows$y, settings)$model
  for (note in model$notes) signal_note(note)
  model
}

# Fits quietly, with a caller's settings for the plan. Returns the `model` and the plan's `choices`.
fit_by_plan <- function(kind, options, x, y, settings) {
  options <- checked_options(kind, replace(option_defaults(kind), names(options), options))
  options <- ask(list(kind = kind, options = options), "decide_options") %||% options
  settings[c("task", "baseline")] <- declared(kind)[c("task", "baseline")]
  settings$standardize <- isTRUE(options[["standardize"]])
  settings$scales_target <- isTRUE(declared(kind)$scales_target)
  settings$positive <- options[["positive"]]
  rows <- make_plan(x, y, settings)
  model <- new_model(kind, options, rows$plan)
  model$n_rows <- nrow(rows$x)
  list(model = with_blas(ask(model, "fit", rows$x, rows$y)), choices = rows$choices)
}

# `x` and `y`, which a user may have given as a formula and its data.
rows_and_targets <- function(call) {
  has_x <- !eval(quote(missing(x)), call)
  x <- call$formula %||% if (has_x) call$x
  if (!inherits(x, "formula")) {
    if (!is.null(call$data)) input_error("data goes with a formula, such as label ~ .")
    return(list(x = x, y = call$y))
  }
  # What follows the formula by position is the data.
  data <- list(if (has_x && !is.null(call$formula)) call$x, call$y, call$data)
  data <- Filter(Negate(is.null), data)
  if (length(data) != 1 || !is.list(data[[1]]) || length(x) != 3) {
    input_error("a formula needs the form label ~ columns, and one data frame beside it")
  }
  formula_columns(x, data[[1]])
}

formula_columns <- function(formula, data) {
  terms <- stats::terms(formula, data = data)
  inputs <- lapply(attr(terms, "term.labels"), str2lang)
  if (!all(vapply(inputs, is.name, TRUE)) || !attr(terms, "intercept") ||
        !is.null(attr(terms, "offset"))) {
    input_error("a formula may only list columns; add anything else to the data as a column")
  }
  inputs <- vapply(inputs, as.character, "")
  absent <- setdiff(c(all.vars(formula[[2]]), inputs), names(data))
  if (length(absent) > 0) input_error("the data has no column ", toString(absent))
  list(x = as.list(data)[inputs], y = eval(formula[[2]], data, environment(formula)))
}

# One of the declared "outputs" for each row. "class" is a place among the classes, from 0.
model_output <- function(model, x, kind) {
  parts <- with_blas(apply_plan(model$plan, x, function(inputs) answer_of(model, inputs, kind)))
  if (is.matrix(parts[[1]])) stack_rows(parts) else unlist(parts)
}

# A model's "output", but for what a user's options make of it.
answer_of <- function(model, inputs, kind) {
  threshold <- model$options[["threshold"]]
  if (kind != "class" || is.null(threshold)) return(ask(model, "output", inputs, kind))
  (ask(model, "output", inputs, "prob")[, 2] >= threshold) + 0L
}

# For each row, its class's number and then each class's probability, or else its score.
classes_and_scores <- function(model, x) {
  both <- function(inputs) {
    scores <- ask(model, "output", inputs, utils::tail(declared(model$kind)$outputs, 1))
    cbind(answer_of(model, inputs, "class"), if (!is.matrix(scores)) -scores, scores)
  }
  unname(stack_rows(with_blas(apply_plan(model$plan, x, function(inputs) {
    ask(model, "class_and_scores", inputs) %||% both(inputs)
  }))))
}

check_threshold <- function(model) {
  if (!is.null(model$options[["threshold"]]) && length(model$classes) != 2) {
    input_error("threshold is for two classes, and there are ", length(model$classes))
  }
}

# More rows `x` and their targets `y`, as the weights meet them.
as_examples <- function(model, x, y) {
  plan <- model$plan
  x <- standardized_inputs(plan, input_matrix(plan, x))
  if (!is.null(plan$classes)) return(list(x = x, y = class_numbers(y, nrow(x), plan$classes)))
  list(x = x, y = (as_numbers(y, nrow(x)) - plan$target_center) / plan$target_scale)
}

has_output <- function(model, kind) kind %in% declared(model$kind)$outputs

# `f` of each block of new rows, standardised as the training rows were.
by_blocks <- function(model, x, f) {
  stack_rows(each_block(x, max(256, rows_per_block(ncol(x))), function(block) {
    f(standardized_inputs(model$plan, block))
  }))
}

check_model <- function(model, kind = "model") {
  if (!inherits(model, paste0("twinceptron_", kind))) {
    input_error("this needs a fitted twinceptron ", kind)
  }
}

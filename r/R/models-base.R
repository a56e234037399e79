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

# Fits a model from the arguments of the function named `kind`, whose `frame` this is.
fit_model <- function(kind, frame) {
  names <- names(option_defaults(kind))
  extra <- eval(quote(dots_names(...)), frame)
  if ("weights" %in% extra) input_error(kind, " has no option 'weights'; use sample_weight.")
  check_option_names(kind, extra, names)
  call <- match.call(sys.function(-1), sys.call(-1), envir = parent.frame(2))
  given <- given_rows(frame, parent.frame(2))
  options <- replace(mget(names, frame), "formula", list(given$formula))
  rows <- picked(given, given$formula)
  settings <- plan_settings(classes = frame$classes)
  fit <- function(rows) fit_by_plan(kind, options, rows, settings)$model
  model <- (parts_of(list(kind = kind))$fit_given %||% function(rows, fit) fit(rows))(rows, fit)
  for (note in model$notes) signal_note(note)
  rows[c("data", "weights_column")] <- list(given$x, Filter(is.character, given["sample_weight"]))
  structure(model, rows = rows, call = named_call(call, given))
}

# Fits quietly, with a caller's settings for the plan. The `rows` are `x` and `y`, and any
# `sample_weight` and `terms`. Returns the `model` and the plan's `choices`.
fit_by_plan <- function(kind, options, rows, settings) {
  options <- checked_options(kind, replace(option_defaults(kind), names(options), options))
  options <- ask(list(kind = kind, options = options), "decide_options") %||% options
  settings[c("task", "baseline")] <- declared(kind)[c("task", "baseline")]
  settings$standardize <- isTRUE(options[["standardize"]])
  settings$scales_target <- isTRUE(declared(kind)$scales_target)
  settings$positive <- options[["positive"]]
  settings$class_weight <- options[["class_weight"]]
  settings$takes_codes <- takes_codes(list(kind = kind))
  settings$terms <- settings$terms %||% rows$terms
  rows <- make_plan(rows$x, rows$y, settings, rows$sample_weight)
  model <- new_model(kind, options, rows$plan)
  model$n_rows <- nrow(rows$x)
  list(model = with_blas(ask(model, "fit", rows)), choices = rows$choices)
}

# One of the declared "outputs" for each row. "class" is a place among the classes, from 0.
model_output <- function(model, x, kind) {
  parts <- of_inputs(model, x, function(inputs) answer_of(model, inputs, kind))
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
  unname(stack_rows(of_inputs(model, x, function(inputs) {
    ask(model, "class_and_scores", inputs) %||% both(inputs)
  })))
}

takes_codes <- function(model) isTRUE(ask(model, "takes_codes"))

# Standardised codes give other last bits, so only a model fitted on them meets them.
of_inputs <- function(model, x, f) {
  plan <- model$plan
  as_codes <- takes_codes(model) && (is.null(plan$center) || is_worth_codes(plan, model$n_rows))
  with_blas(apply_plan(plan, x, f, as_codes))
}

check_threshold <- function(model) {
  if (!is.null(model$options[["threshold"]]) && length(model$classes) != 2) {
    input_error("threshold is for two classes, and there are ", length(model$classes))
  }
}

# More rows `x` and their targets `y`, as the weights meet them.
as_examples <- function(model, x, y) {
  plan <- model$plan
  x <- standardized_inputs(plan, input_matrix(plan, x, takes_codes(model)))
  if (!is.null(plan$classes)) return(list(x = x, y = class_numbers(y, nrow(x), plan$classes)))
  list(x = x, y = (as_numbers(y, nrow(x)) - plan$target_center) / plan$target_scale)
}

# The weights of more rows, with their classes', as the "fit" part was given them.
more_weights <- function(model, sample_weight, targets) {
  given <- as_row_weights(sample_weight, length(targets))
  if (!is.null(model$plan$mean_weight)) given <- spelled_out(given, length(targets))
  with_class_weights(given, model$options[["class_weight"]], targets, model$classes)
}

has_output <- function(model, kind) kind %in% declared(model$kind)$outputs

# `f` of each block of new rows, standardised as the training rows were.
by_blocks <- function(model, x, f) {
  stack_rows(each_block(x, max(256, rows_per_block(max(1, ncol(cells_of(x))))), function(block) {
    f(standardized_inputs(model$plan, block))
  }))
}

check_part <- function(model, part, message) {
  if (!inherits(model, "twinceptron_model")) input_error(message)
  if (is.null(parts_of(model)[[part]])) input_error(message)
}

check_model <- function(model, kind = "model") {
  if (!inherits(model, paste0("twinceptron_", kind))) {
    input_error("this needs a fitted twinceptron ", kind)
  }
}

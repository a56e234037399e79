# What a fitted model saves, as its declaration lists it, and the checks on what comes back.

# How training went: single values and their modes, and lists of text.
single_fields <- c(n_rows = "numeric", n_iter = "numeric", converged = "logical",
                   stop_reason = "character")
list_fields <- c("notes", "left_out")

# I() marks a JSON array.
options_for_json <- function(options) {
  Map(function(value, name) {
    if (is.numeric(value) && !is.null(declared_options()[[name]]$vector)) I(value) else value
  }, options, names(options))
}

# All that a file holds beside the plan.
model_state <- function(model) {
  options <- options_for_json(model$options)
  c(list(model = model$kind, fingerprint = fingerprint(model), options = options),
    unclass(model)[names(single_fields)], lapply(unclass(model)[list_fields], I),
    list(arrays = saved_arrays(model)))
}

# The fitted model that a file describes.
model_from_state <- function(state, plan) {
  kind <- state[["model"]]
  model <- new_model(kind, saved_options(kind, state[["options"]]), plan)
  require_sound(is.null(plan$classes) == (declared(kind)$task == "regression"), "task")
  for (name in names(single_fields)) {
    require_sound(mode(state[[name]]) == single_fields[[name]], name)
    model[[name]] <- state[[name]]
  }
  for (name in list_fields) {
    require_sound(are_all(state[[name]], "character"), name)
    model[[name]] <- as.character(state[[name]])
  }
  model <- restore_arrays(model, state$arrays)
  model <- ask(model, "restore", state$arrays) %||% model
  if (isTRUE(model$options[["trace"]])) model$trace <- ask(model, "as_trace", model$trace)
  require_known(state$arrays, c(names(declared_arrays(model)), names(ask(model, "arrays"))))
  require_sound(state[["fingerprint"]] == fingerprint(model), "fingerprint")
  model
}

# A file's options. One that did not exist yet has the value that it declares for "before".
saved_options <- function(kind, options) {
  names <- names(option_defaults(kind))
  require_known(options, names)
  checked_options(kind, lapply(stats::setNames(nm = names), function(name) {
    if (name %in% names(options)) {
      value <- options[[name]]
      return(if (is.list(value) && is.null(names(value))) as.double(unlist(value)) else value)
    }
    require_sound("before" %in% names(option_entry(name, kind)), "structure")
    option_entry(name, kind)$before
  }))
}

# The entries of the arrays that a model has with its options.
declared_arrays <- function(model) {
  Filter(function(entry) is.null(entry[["with"]]) || model$options[[entry[["with"]]]],
         declared(model$kind)$arrays)
}

# The model's arrays, by names such as "weights" and "history.cost".
saved_arrays <- function(model) {
  entries <- declared_arrays(model)
  arrays <- Map(function(name, entry) {
    path <- strsplit(name, ".", fixed = TRUE)[[1]]
    flat_array(Reduce(`[[`, path, unclass(model)), length(entry$axes) == 0)
  }, names(entries), entries)
  c(arrays, lapply(ask(model, "arrays"), flat_array))
}

# Gives the model each array that it should have, if that has the shape that it should.
restore_arrays <- function(model, arrays) {
  inputs <- length(model$input_names)
  classes <- length(model$classes)
  lengths <- list(
    inputs = inputs, places = inputs + 1, units = if (classes > 2) classes,
    coefficients = max(1, classes - 1) * (inputs + 1),
    contrasts = classes - 1, rows = model$n_rows, epochs = model$n_iter, iterates = model$n_iter + 1
  )
  entries <- declared_arrays(model)
  for (name in names(entries)) {
    if (isTRUE(entries[[name]]$optional) && is.null(arrays[[name]])) next
    axes <- as.character(entries[[name]]$axes)
    for (axis in setdiff(axes, names(lengths))) { # the first array to have it sets any other axis
      lengths[[axis]] <- arrays[[name]]$shape[match(axis, axes)]
    }
    array <- shaped_array(arrays, name, unlist(lengths[axes], use.names = FALSE))
    path <- strsplit(name, ".", fixed = TRUE)[[1]]
    if (length(path) == 2) array <- c(model[[path[1]]], stats::setNames(list(array), path[2]))
    model[[path[1]]] <- array
  }
  model
}

# What the two neural networks share.

most_precise_weights <- 1000

network_options <- function(model) {
  options <- if (is.null(model$options$initial_weights)) {
    filled_options(model$options, optimizer = "adam", momentum = 9 / 10, penalty = 1 / 10000,
                   standardize = TRUE, shuffle = TRUE)
  } else {
    filled_options(model$options, optimizer = "sgd", momentum = 0, penalty = 0,
                   standardize = FALSE, shuffle = FALSE)
  }
  filled_options(options, learning_rate = 1 / if (options$optimizer == "adam") 1000 else 100)
}

network_design <- function(model) {
  options <- model$options
  output <- options$output %||% "identity"
  classes <- length(model$classes)
  if (output == "sigmoid" && classes > 2) {
    input_error("a sigmoid output is for two classes, and there are ", classes)
  }
  sizes <- c(length(model$input_names), options$hidden, if (output == "softmax") classes else 1)
  count <- sum(weight_counts(sizes))
  list(sizes = sizes, activation = options$activation, output = output,
       loss = options$loss %||% "squared",
       precise = !is.null(options$initial_weights) && count <= most_precise_weights)
}

# Matrices laid out as the model's weights, from such matrices or from their numbers row by row.
given_layers <- function(given, sizes, name) {
  shapes <- Map(c, sizes[-length(sizes)] + 1, sizes[-1])
  if (!is.list(given) && length(given) == sum(weight_counts(sizes))) return(as_layers(given, sizes))
  if (!is.list(given) || !identical(lapply(given, dim), lapply(shapes, as.integer))) {
    shown <- vapply(shapes, function(shape) sprintf("%d x %d", shape[1], shape[2]), "")
    input_error(name, " must be matrices of ", toString(shown), ": one for each layer, ",
                "with a column for each unit and the biases in the first row")
  }
  given
}

fit_network <- function(model, rows) {
  sizes <- model$sizes <- network_design(model)$sizes
  check_limit(length(model$options$hidden), "layers", "hidden layers")
  check_limit(sum(weight_counts(sizes)), "network_weights", "weights")
  given <- model$options$initial_weights
  if (!is.null(given)) {
    model$options$initial_weights <- end_to_end(given_layers(given, sizes, "initial_weights"))
  }
  model$n_iter <- 0
  run_network(model, standardized_inputs(model$plan, rows$x), rows$y, rows$row_weights,
              model$options$max_epochs)
}

run_network <- function(model, x, targets, row_weights, max_epochs, each_epoch = NULL) {
  options <- model$options
  held_out <- max(1, floor(options$validation_share * nrow(x))) * options$early_stopping
  rows <- nrow(x) - held_out
  if (rows < 1) input_error("early stopping needs more than one sample: it leaves no row to train")
  design <- network_design(model)
  design$batch_size <- switch(as.character(options$batch_size),
                              auto = min(200, max(16, rows %/% 8)), full = rows, options$batch_size)
  design$row_weights <- relative_weights(model$plan, row_weights)
  generator <- new_generator((options$seed + model$n_iter) %% 2^31)
  start <- network_start(model, generator)
  lines <- rows * (max_epochs %||% usual_epochs(rows, design$batch_size)) * options$trace
  check_limit(3 * lines * sum(lengths(start)), "trace_cells", "numbers in the trace")
  recorder <- new_recorder()
  schedule <- list(max_epochs = max_epochs, held_out = held_out, shuffles = options$shuffle,
                   each_step = if (options$trace) recorder$watcher, each_epoch = each_epoch)
  optimizers <- network_optimizers(model, start, rows)
  outcome <- train_network(x, targets, design, optimizers, schedule, generator)
  if (outcome$reason == "diverged") network_divergence(model, outcome$losses, start)
  if (options$trace) model <- with_steps(model, network_lines(x, targets, design, recorder$steps()))
  model$memory <- lapply(stats::setNames(nm = remembered(model)), function(name) {
    parts <- lapply(outcome$optimizers, `[[`, name)
    if (name == "start_shares") parts[[1]] else end_to_end(parts) + 0
  })
  keep_network(model, outcome, is_default = is.null(max_epochs))
}

network_start <- function(model, generator) {
  if (model$n_iter > 0) return(model$weights)
  given <- model$options$initial_weights
  if (is.null(given)) random_layers(model$sizes, generator) else as_layers(given, model$sizes)
}

# One for each layer, with what it remembers from any earlier fit.
network_optimizers <- function(model, layers, rows) {
  options <- model$options
  memory <- Map(function(values, name) {
    if (name == "start_shares") return(rep(list(values), length(layers)))
    as_layers(values, model$sizes)
  }, model$memory, names(model$memory))
  Map(function(layer, depth) {
    share <- options$penalty / (rows * mean_weight(model$plan))
    decay <- c(0, rep(share, nrow(layer) - 1)) # biases bear no penalty
    fresh <- new_optimizer(layer, options$optimizer, options$learning_rate, options$momentum, decay)
    replace(fresh, names(memory), lapply(memory, `[[`, depth))
  }, layers, seq_along(layers))
}

# Early stopping keeps an earlier epoch's weights, so there is no going on from it.
remembered <- function(model) {
  if (model$options$early_stopping) return(character(0))
  c("means", if (model$options$optimizer == "adam") c("squares", "start_shares"))
}

network_divergence <- function(model, losses, start) {
  model$stop_reason <- sprintf("training diverged in epoch %d", model$n_iter + length(losses))
  model$history <- appended(model$history, list(loss = losses[which(losses < 1e300)]))
  model[c("weights", "converged", "n_iter")] <- list(start, FALSE, length(model$history$loss))
  cure <- "lower learning_rate, and keep standardize on"
  divergence_error(paste0(model$stop_reason, ": the loss ran away; ", cure), model)
}

with_steps <- function(model, lines) {
  lines$epoch <- lines$epoch + model$n_iter
  lines$step <- lines$step + max(0, model$trace$step)
  model$trace <- network_trace(model, appended(model$trace, lines))
  model
}

network_trace <- function(model, columns) {
  options <- model$options
  design <- network_design(model)
  is_shuffled <- options$shuffle && max(columns$step) > diff(range(columns$epoch)) + 1
  notes <- c(step_notes(options, design$precise),
             row_notes(is_shuffled, model$plan),
             if (options$standardize && is.null(model$classes)) "The target is standardised too.")
  new_trace(columns, list(notes = notes, places = blackboard_places(design$sizes),
                          digits = if (design$precise) 6 else 4))
}

keep_network <- function(model, outcome, is_default) {
  history <- list(loss = outcome$losses)
  history$validation_loss <- outcome$validation_losses
  model$weights <- lapply(outcome$layers, `+`, 0)
  model$history <- appended(model$history, history)
  model$n_iter <- length(model$history$loss)
  model$converged <- outcome$reason != "out of epochs"
  text <- switch(outcome$reason,
    levelled = "by epoch %d the loss had levelled off",
    `validation levelled` = "by epoch %d the validation loss had stopped falling",
    "epoch %d was the last allowed"
  )
  model$stop_reason <- paste0(
    sprintf(text, model$n_iter),
    if (outcome$is_learning && length(outcome$losses) > 1) ", and the loss was still falling",
    if (model$options$early_stopping) {
      sprintf("; the weights are those of epoch %d", outcome$best_epoch)
    }
  )
  model$notes <- paste("training stopped while the loss was still falling;",
                       "a larger max_epochs or learning_rate may fit better")[
    outcome$is_learning && is_default
  ]
  model
}

# The weights after some epochs, end to end. They are not kept, so training is run again.
network_weights_after <- function(model, steps, x, y) {
  again <- model
  again[c("n_iter", "history", "memory")] <- list(0, list(), list())
  again$options$trace <- FALSE
  found <- list()
  keep <- function(epoch, layers) {
    if (epoch %in% steps) found[[match(epoch, steps)]] <<- end_to_end(layers)
  }
  rows <- as_examples(model, x, y)
  row_weights <- more_weights(model, NULL, rows$y)
  again <- with_blas(run_network(again, rows$x, rows$y, row_weights, model$n_iter, keep))
  if (fingerprint(again) != fingerprint(model)) {
    input_error("to follow a network's training, give the rows of its one fit, in order; ",
                "after a sample_weight, follow the updates of its trace")
  }
  found
}

restore_layers <- function(model, arrays) {
  sizes <- model$sizes <- network_design(model)$sizes
  model$weights <- lapply(seq_along(sizes[-1]), function(depth) {
    shaped_array(arrays, paste0("layer.", depth), c(sizes[depth] + 1, sizes[depth + 1]))
  })
  given <- model$options$initial_weights
  require_sound(length(given) %in% c(0, sum(weight_counts(sizes))), "structure")
  names <- if ("memory.means" %in% names(arrays)) remembered(model) else character(0)
  model$memory <- lapply(stats::setNames(nm = names), function(name) {
    length <- if (name == "start_shares") 2 else sum(weight_counts(sizes))
    shaped_array(arrays, paste0("memory.", name), length)
  })
  model
}

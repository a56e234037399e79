# What linear and logistic regression share: two ways to fit.

only_for_descent <- c("learning_rate", "batch_size", "shuffle", "trace")

regression_options <- function(model) {
  options <- model$options
  defaults <- option_defaults(model$kind)
  is_descent <- options$optimizer == "gd"
  for (name in if (!is_descent) only_for_descent) {
    if (!isFALSE(options[[name]]) && !identical(options[[name]], defaults[[name]])) {
      input_error(name, " is for gradient descent, so set optimizer to gd")
    }
  }
  if (is_descent && isTRUE(options$standard_errors)) {
    input_error("standard_errors need Newton's method")
  }
  is_usual <- is_descent && identical(options$initial_weights, "zeros")
  options <- filled_options(options, standardize = is_usual, shuffle = is_usual)
  if (!is_descent) return(filled_options(options, max_iter = 100))
  filled_options(options, learning_rate = 1 / if (options$batch_size == "full") 10 else 100)
}

# `by_newton(model, problem, center)` fits rows from which `center` has been taken. It gives the
# `model`, and the `basis` that says which columns were used.
fit_regression <- function(model, rows, by_newton) {
  x <- standardized_inputs(model$plan, rows$x)
  row_weights <- relative_weights(model$plan, rows$row_weights)
  if (model$options$optimizer == "gd") return(fit_by_descent(model, x, rows$y, row_weights))
  is_logistic <- !is.null(model$classes)
  if (!(is_logistic && is_wide(model))) {
    check_limit(weight_count(model), "newton_weights", "weights")
  }
  # Shifting columns such as years to lie around 0 keeps their digits out of the intercept.
  center <- offsets(x)
  shift <- function(some) {
    if (is_coded(some)) return(standardized(some, center, 0 * center + 1))
    if (any(center != 0)) some - down_columns(center, nrow(some)) else some
  }
  fit <- by_newton(model, regression_problem(model, x, rows$y, row_weights, shift), center)
  model <- fit$model
  if (isFALSE(model$options$standard_errors)) {
    model[c("standard_errors", "inference")] <- NULL
  } else if (is_wide(model) && !isTRUE(model$options[["penalty"]] > 0)) {
    model$notes <- c(model$notes, paste0(
      "with over ", limit("usual_error_weights"), " weights there are no standard errors",
      if (is_logistic) ", and redundant columns were not looked for",
      "; standard_errors asks for that, and takes longer"
    ))
  }
  model$left_out <- model$input_names[!fit$basis$kept]
  if (length(model$left_out) > 0) {
    model$notes <- c(model$notes, paste(
      "left out as redundant (constant, or fixed by earlier columns):", toString(model$left_out)
    ))
  }
  model
}

weight_count <- function(model) max(1, length(model$classes) - 1) * (length(model$input_names) + 1)

# Whether there are too many weights for standard errors that nobody asked for.
is_wide <- function(model) {
  weight_count(model) > limit("usual_error_weights") && !isTRUE(model$options$standard_errors)
}

regression_problem <- function(model, x, y, row_weights = NULL, prepare = identity) {
  new_problem(as_blocks(x, prepare), y, length(model$classes), row_weights)
}

fit_by_descent <- function(model, x, y, row_weights) {
  options <- model$options
  problem <- c(regression_problem(model, x, y, row_weights), list(x = x))
  start <- regression_start(model, problem)
  penalties <- weight_penalties(model, problem, options[["penalty"]] %||% 0)
  rule <- list(rate = options$learning_rate, batch_size = descent_batch_size(model),
               classes = problem$classes, row_weights = row_weights,
               decays = if (!is.null(penalties)) penalties / nrow(x))
  most <- options$max_iter %||% usual_descent_epochs
  check_limit(most * length(start), "trace_cells", "numbers in the history")
  numbers <- ceiling(nrow(x) / rule$batch_size) * 3 * length(start) + nrow(x) * nrow(start)
  check_limit(most * numbers * options$trace, "trace_cells", "numbers in the trace")
  recorder <- new_recorder()
  run <- run_descent(problem, start, rule, options$max_iter,
                     if (is_descent_shuffled(model)) new_generator(options$seed),
                     if (options$trace) recorder$watcher)
  model <- with_path(model, run$costs, do.call(rbind, run$path))
  steps <- Filter(function(step) step$epoch <= model$n_iter, recorder$steps())
  if (length(steps) > 0) model$trace <- descent_trace(model, descent_lines(problem, rule, steps))
  model$deviance <- 2 * total_loss(problem, rbind(model$weights))$loss * mean_weight(model$plan)
  with_descent_reason(model, run$reason)
}

with_descent_reason <- function(model, reason) {
  model$converged <- reason %in% c("flat", "levelled")
  text <- switch(reason,
    flat = "by iteration %d the gradient had all but vanished",
    levelled = "by iteration %d the cost had levelled off",
    diverged = "training diverged after iteration %d: the cost ran away",
    "iteration %d was the last allowed"
  )
  model$stop_reason <- sprintf(text, model$n_iter)
  cure <- "lower learning_rate, and keep standardize on"
  if (reason == "diverged") divergence_error(paste0(model$stop_reason, "; ", cure), model)
  if (reason != "flat" && model$history$cost[model$n_iter + 1] > model$history$cost[1]) {
    model$converged <- FALSE
    model$notes <- paste("the cost ended above its start;", cure)
  } else if (!model$converged && is.null(model$options$max_iter)) {
    model$notes <- paste("gradient descent stopped short of the minimum;",
                         "a larger max_iter, or another learning_rate, may fit better")
  }
  model
}

# Stores the mean cost and the rows of weights of the start and of each iteration.
with_path <- function(model, costs, weights) {
  steps <- length(costs)
  units <- nrow(weights) / steps
  last <- units * (steps - 1) + seq_len(units)
  model$weights <- weights[last, , drop = is.null(model$classes)] + 0
  if (!is.null(model$classes)) {
    weights <- aperm(array(weights, c(units, steps, ncol(weights))), c(2, 1, 3))
  }
  model$history <- list(cost = costs, weights = weights + 0)
  model$n_iter <- steps - 1
  model
}

regression_start <- function(model, problem) {
  given <- model$options$initial_weights
  if (identical(given, "zeros")) zero_weights(problem) else given_weights(given, problem)
}

given_weights <- function(values, problem) {
  if (is.character(values)) input_error("weights must be numbers, with the intercept first")
  start_matrix(values, max(1, problem$classes - 1), problem$width - 1)
}

# What each weight's square costs, so that it is `penalty` on standardised columns; or NULL.
weight_penalties <- function(model, problem, penalty) {
  if (penalty == 0) return(NULL)
  coded <- attr(problem$blocks, "coded")
  numbers <- if (is.null(coded)) rep(TRUE, problem$width - 1) else are_numbers(coded)
  scale <- if (is.null(coded)) 0 * numbers else center_and_scale(coded, problem$row_weights)$scale
  scale[numbers] <- vapply(which(numbers) + 1, function(at) {
    ask(model, "penalty_scale", input_column(problem$blocks, at), problem$row_weights)
  }, 0)
  c(0, penalty / mean_weight(model$plan) * (scale * scale))
}

descent_batch_size <- function(model) {
  size <- model$options$batch_size
  if (size == "full") model$n_rows else min(size, model$n_rows)
}

is_descent_shuffled <- function(model) {
  model$options$shuffle && descent_batch_size(model) < model$n_rows
}

descent_trace <- function(model, columns) {
  new_trace(columns, list(notes = c(
    paste("after = before -", number_text(model$options$learning_rate), "* gradient.",
          "The cost and its gradient are means over a step's rows."),
    if ("error" %in% names(columns)) "error is output - target.",
    row_notes(is_descent_shuffled(model), model$plan)
  )))
}

# A row for each coefficient, with its share of each weight of the basis.
coefficient_shares <- function(model, basis) t(in_data_units(model$plan, t(combinations_of(basis))))

# The parts that both kinds have, with those of one.
regression_parts <- function(...) {
  list(
    ...,
    decide_options = regression_options,
    learned = function(model) list(model$weights),
    coef = function(model) named_lines(model, weight_lines(model, model$weights)),
    layers = linear_layers,
    takes_codes = function(model) TRUE,
    tidy = tidy_regression,
    as_trace = descent_trace,
    cost = function(model, x, y, weights) {
      problem <- regression_problem(model, x, y)
      summed <- total_loss(problem, given_weights(weights, problem))
      list(cost = summed$loss / nrow(x),
           gradient = replace(model$weights, TRUE, summed$gradient / nrow(x)))
    },
    costs_at = function(model, x, y, candidates) {
      problem <- regression_problem(model, x, y)
      share <- (model[["penalty"]] %||% 0) * nrow(x) / model$n_rows
      problem$penalties <- weight_penalties(model, problem, share)
      mean_costs(problem, candidates)
    },
    weight_path = function(model) matrix(model$history$weights, model$n_iter + 1),
    weights_after = function(model, steps, x, y) {
      lapply(steps + 1, function(step) ask(model, "weight_path")[step, ])
    },
    update_path = function(model) {
      path <- ask(model, "weight_path")
      if (is.null(model$trace)) return(if (descent_batch_size(model) == model$n_rows) path)
      steps <- max(model$trace$step)
      after <- model$trace$after
      dim(after) <- c(nrow(after) / steps, steps, ncol(after))
      rbind(path[1, ], matrix(aperm(after, c(2, 1, 3)), steps))
    }
  )
}

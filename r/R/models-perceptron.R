#' Rosenblatt's perceptron
#'
#' With more than two classes there is one unit for each.
#'
#' @param x A matrix or data frame of inputs, or a formula such as `label ~ a * b + log(c)`, which
#'   may also have `:`, `.`, `-`, `1`, `factor()`, `sqrt()` and `I(a^2)`. Text, factor and logical
#'   columns of a data frame are one-hot encoded.
#' @param y The labels; or, after a formula, the data frame.
#' @param learning_rate The size of a correction.
#' @param initial_weights `"zeros"`, `"normal"` (sd 0.01), or numbers with the bias weight first.
#'   Numbers ask for the textbook run: `shuffle`, `average` and `standardize` are then off unless
#'   set, and otherwise on.
#' @param bias_input The constant input, -1 or 1.
#' @param tie Whether a score of zero should `"fire"` or `"hold"`.
#' @param rounding `"auto"` decides as exact decimal arithmetic would; `"none"` takes scores as
#'   they come; a number rounds them to that many decimals.
#' @param coding Outputs of `"01"`, or `"pm1"` for -1 and +1, which doubles each error.
#' @param update `"online"` after each row, or `"batch"` for the mean correction after each epoch.
#' @param max_epochs The most passes. By default, training ends when the mistakes stop falling.
#' @param shuffle Visit the rows in a new order in each epoch.
#' @param average If no epoch is clean, return the mean of the weights over all steps.
#' @param standardize Give each column mean 0 and standard deviation 1.
#' @param trace Keep every step in [`model$trace`][trace].
#' @param seed Fixes the normal start and the shuffles.
#' @param classes Every label that there is, if `y` lacks some that [partial_fit()] will bring.
#' @param formula,data The formula and its data frame, by name.
#' @param positive Which of two classes the weights speak for; by default the second.
#' @param sample_weight How much each row counts, or the name of the column that says so.
#' @param class_weight How much the rows of each class count, as in `c(ill = 5)`; `"balanced"` makes
#'   the classes count alike.
#' @param ... Any further argument is an error, which says what may be meant.
#' @return A model for [predict()][model-methods] and the other methods. `model$weights` are the
#'   textbook weights, bias first, and `coef(model)` the same boundary in the data's own units.
#'   `model$history` has each epoch's `mistakes`, `cost` and `weights`.
#' @examples
#' gate <- gate_data("AND")
#' perceptron(gate$x, gate$y, initial_weights = c(0.3, 0.4, 0.1))$weights
#' perceptron(Species ~ ., iris)
#' @export
perceptron <- function(x, y = NULL, learning_rate = 0.05, initial_weights = "zeros",
                       bias_input = -1, tie = "fire", rounding = "auto", coding = "01",
                       update = "online", max_epochs = NULL, shuffle = NULL, average = NULL,
                       standardize = NULL, trace = FALSE, seed = 0, classes = NULL,
                       formula = NULL, data = NULL, positive = NULL, sample_weight = NULL,
                       class_weight = NULL, ...) {
  fit_model("perceptron", environment())
}

perceptron_options <- function(model) {
  is_usual <- is.character(model$options$initial_weights)
  filled_options(model$options, shuffle = is_usual, average = is_usual, standardize = is_usual)
}

fit_perceptron <- function(model, rows) {
  model$n_iter <- model$time <- 0
  run_perceptron(model, standardized_inputs(model$plan, rows$x), rows$y, rows$row_weights,
                 model$options$max_epochs)
}

# The units as training finds them, and the generator that shuffles, if any.
perceptron_start <- function(model) {
  options <- model$options
  generator <- new_generator((options$seed + model$n_iter) %% 2^31)
  count <- if (length(model$classes) == 2) 1 else length(model$classes)
  columns <- length(model$input_names)
  if (model$n_iter > 0) {
    last <- matrix(matrix(model$history$weights, model$n_iter)[model$n_iter, ], count)
    units <- start_units(last, matrix(model$peaks, count), matrix(model$timed_changes, count))
  } else {
    values <- options$initial_weights
    if (identical(values, "zeros")) values <- numeric(columns + 1)
    if (identical(values, "normal")) values <- draw_normal(generator, count * (columns + 1)) / 100
    units <- start_units(start_matrix(values, count, columns))
  }
  list(units = units, generator = if (options$shuffle && options$update == "online") generator)
}

perceptron_threshold <- function(model) {
  make_threshold(model$options$bias_input, model$options$tie, model$options$rounding)
}

run_perceptron <- function(model, x, labels, row_weights, max_epochs) {
  options <- model$options
  rule <- list(
    threshold = perceptron_threshold(model), rate = options$learning_rate,
    error_size = if (options$coding == "pm1") 2 else 1, batch = options$update == "batch",
    averages = options$average, largest_input = largest_input(x),
    row_weights = row_weights, heaviest = max(1, row_weights)
  )
  start <- perceptron_start(model)
  shuffled <- !is.null(start$generator)
  schedule <- make_schedule(dim(x), max_epochs, rule, shuffled, options$standardize)
  numbers_an_epoch <- 3 * nrow(x) * length(of_units(start$units, "weights")) * options$trace
  check_limit(numbers_an_epoch, "trace_cells", "numbers in the trace")
  # One epoch past the limit is enough to refuse.
  most <- floor(limit("trace_cells") / numbers_an_epoch) + 1
  schedule$max_epochs <- min(schedule$max_epochs, most)
  outcome <- train_perceptron(x, labels, start$units, rule, schedule, start$generator, model$time)
  check_limit(numbers_an_epoch * length(outcome$cost), "trace_cells", "numbers in the trace")
  if (options$trace) model$trace <- traced(model, dense(x), labels, rule, length(outcome$cost))
  step <- rule$rate / (if (rule$batch) nrow(x) else 1) * min(1, row_weights)
  if (outcome$reason == "cycle" && !is_visible(x, step, of_units(outcome$units, "peaks"))) {
    outcome$reason <- "stuck"
  }
  keep_outcome(model, outcome)
}

keep_outcome <- function(model, outcome) {
  count <- length(outcome$units)
  # Two classes have one unit, and so no dimension for the units.
  shaped <- function(values) if (count == 1) values else matrix(values, count, byrow = TRUE)
  field <- function(name) shaped(of_units(outcome$units, name))
  epochs <- length(outcome$cost)
  path <- array(unlist(outcome$path[-1]), c(length(model$input_names) + 1, if (count > 1) count,
                                            epochs))
  if (model$n_iter == 0) model$start_weights <- shaped(outcome$path[[1]])
  history <- list(mistakes = outcome$mistakes, cost = outcome$cost, weights = aperm(path))
  model$history <- appended(model$history, history)
  averaged <- model$options$average & of_units(outcome$units, "mistakes") > 0
  model$weights <- field("weights") - averaged * (field("timed_changes") / outcome$time) + 0
  model$peaks <- field("peaks")
  model$timed_changes <- field("timed_changes")
  since <- model$n_iter + outcome$since
  model$n_iter <- model$n_iter + epochs
  model$time <- outcome$time
  model$converged <- outcome$reason == "clean"
  model$stop_reason <- perceptron_stop_reason(outcome$reason, model$n_iter, since, any(averaged))
  model
}

traced <- function(model, x, labels, rule, epochs) {
  start <- perceptron_start(model)
  orders <- matrix(replicate(epochs, row_order(nrow(x), start$generator)), nrow(x))
  steps <- replay(x, labels, orders, start$units, rule)
  steps$epoch <- steps$epoch + model$n_iter
  perceptron_trace(model, appended(model$trace, steps))
}

perceptron_trace <- function(model, columns) {
  is_shuffled <- model$options$shuffle && model$options$update == "online"
  new_trace(columns, list(notes = row_notes(is_shuffled, model$plan)))
}

perceptron_stop_reason <- function(reason, epoch, since, averaged) {
  earlier <- if (since > 0) sprintf("where epoch %d did", since) else "where it began"
  text <- switch(reason,
    clean = "epoch %d had no mistakes",
    cycle = paste0("epoch %d ended ", earlier, ", so the weights would cycle for ever: ",
                   "no straight line separates the classes"),
    stuck = paste0("epoch %d ended ", earlier, ", as nearly as rounding can tell: ",
                   "the corrections may be too small to move such weights"),
    stalled = paste("by epoch %d the mistakes had not fallen since epoch", sprintf("%d", since)),
    "epoch %d was the last allowed, and still had mistakes"
  )
  paste0(sprintf(text, epoch), if (averaged) "; the weights are averaged")
}

perceptron_output <- function(model, x, kind) {
  threshold <- perceptron_threshold(model)
  weights <- rbind(model$weights)
  peaks <- rbind(model$peaks)
  scores <- by_blocks(model, x, function(block) {
    if (is_coded(block)) return(settled_coded_scores(block, weights, peaks, threshold))
    inputs <- cbind(threshold$bias_input, block)
    do.call(cbind, lapply(seq_len(nrow(weights)), function(unit) {
      settled_scores(inputs, weights[unit, ], peaks[unit, ], threshold)
    }))
  })
  if (ncol(scores) > 1) return(if (kind == "score") scores else max.col(scores, "first") - 1L)
  if (kind == "score") scores[, 1] else fires(scores[, 1], threshold) + 0L
}

perceptron_details <- function(model) {
  cells <- matrix(number_text(model$weights, model$peaks), ncol = length(model$input_names) + 1)
  units <- if (nrow(cells) == 1) "weight" else label_text(model$classes)
  names <- c(sprintf("bias (input %d)", model$options$bias_input), model$input_names)
  header <- if (is.null(model$plan$center)) "input" else "standardised input"
  c("", table_lines(c(header, units), c(list(names), split(cells, row(cells)))))
}

perceptron_parts <- function() {
  list(
    decide_options = perceptron_options,
    takes_codes = function(model) TRUE,
    fit = fit_perceptron,
    output = perceptron_output,
    learned = function(model) list(model$weights),
    details = perceptron_details,
    tidy = tidy_weights,
    coef = function(model) named_lines(model, weight_lines(model, model$weights)),
    lines = function(model) weight_lines(model, model$weights),
    weight_path = function(model) {
      rbind(c(model$start_weights), matrix(model$history$weights, model$n_iter))
    },
    layers = linear_layers,
    train = run_perceptron,
    as_trace = perceptron_trace
  )
}

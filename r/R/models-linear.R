# What the models whose scores are weighted sums of the inputs share. A kind supplies `weight_path`,
# a row of all the weights for the start and then one for each step of training. A classifier also
# supplies `lines`, the intercept and slopes of the positive class or of each.

# The model as it was when it had these weights.
with_weights <- function(model, weights) {
  ask(model, "with_weights", weights) %||% replace(model, "weights", list(
    replace(model$weights, TRUE, weights)
  ))
}

# Weights like the model's, such as an epoch's, as rows of intercept and slopes in the data's units.
weight_lines <- function(model, weights) in_data_units(model$plan, with_plain_bias(model, weights))

# The weights as a network's one layer: a column for each unit, with the bias first.
linear_layers <- function(model) list(t(with_plain_bias(model, model$weights)))

with_plain_bias <- function(model, weights) {
  rows <- rbind(weights, deparse.level = 0)
  rows[, 1] <- rows[, 1] * (model$options$bias_input %||% 1)
  rows
}

# Rows of intercept and slopes with their names: a plain vector if there is one.
named_lines <- function(model, lines) {
  dimnames(lines) <- list(utils::tail(label_text(model$classes), nrow(lines)),
                          c("(Intercept)", model$input_names))
  if (nrow(lines) == 1) stats::setNames(c(lines), colnames(lines)) else lines
}

# The coefficients, a line for each class and term.
tidy_weights <- function(model) {
  weights <- rbind(ask(model, "coef"))
  table <- data.frame(term = colnames(weights), estimate = as.vector(t(weights)))
  if (is.null(model$classes)) return(table)
  data.frame(class = down_columns(utils::tail(model$classes, nrow(weights)), ncol(weights)), table)
}

# `initial_weights` as a row for each unit. One row's worth starts them all alike.
start_matrix <- function(values, units, columns) {
  if (!length(values) %in% c(columns + 1, units * (columns + 1))) {
    input_error("initial_weights has length ", length(values), ", but needs ", columns + 1,
                ": the bias weight, then one for each of the ", columns, " columns")
  }
  matrix(values, units, columns + 1, byrow = TRUE)
}

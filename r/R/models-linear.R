# What the classifiers with straight boundaries share. A kind supplies `lines`, the intercept and
# slopes of the positive class or of each, and `weight_path`, a row of all the weights for the
# start and then one for each step of training.

# The model as it was when it had these weights.
with_weights <- function(model, weights) {
  model$weights[] <- weights
  model
}

# The weights as a network's one layer: a column for each unit, with the bias first.
linear_layers <- function(model) {
  matrix <- t(rbind(model$weights))
  matrix[1, ] <- matrix[1, ] * (model$options$bias_input %||% 1)
  list(matrix)
}

# Rows of intercept and slopes with their names: a plain vector if there is one.
named_lines <- function(model, lines) {
  dimnames(lines) <- list(utils::tail(label_text(model$classes), nrow(lines)),
                          c("(Intercept)", model$input_names))
  if (nrow(lines) == 1) lines[1, ] else lines
}

# The coefficients, a line for each class and term.
tidy_weights <- function(model) {
  weights <- rbind(ask(model, "coef"))
  classes <- utils::tail(model$classes, nrow(weights))
  data.frame(class = down_columns(classes, ncol(weights)), term = colnames(weights),
             estimate = as.vector(t(weights)))
}

# `initial_weights` as a row for each unit. One row's worth starts them all alike.
start_matrix <- function(values, units, columns) {
  if (!length(values) %in% c(columns + 1, units * (columns + 1))) {
    input_error("initial_weights has length ", length(values), ", but needs ", columns + 1,
                ": the bias weight, then one for each of the ", columns, " columns")
  }
  matrix(values, units, columns + 1, byrow = TRUE)
}

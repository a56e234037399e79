activation_names <- c("step", "sigmoid", "relu", "tanh", "softmax", "identity")

#' Activation functions
#'
#' The step is 1 from zero up. Softmax works along a vector, or along each row of a matrix; the
#' others work on each number.
#'
#' @param x Scores.
#' @param name `"step"`, `"sigmoid"`, `"relu"`, `"tanh"`, `"softmax"` or `"identity"`.
#' @param slope Give each output's derivative by its own score instead.
#' @return Numbers in the shape of `x`.
#' @examples
#' activation(c(-1000, 0, 1000), "sigmoid")
#' @export
activation <- function(x, name, slope = FALSE) {
  if (!isTRUE(name %in% activation_names)) {
    input_error("the activation must be one of ", toString(activation_names))
  }
  if (!is.numeric(x) || !all(is.finite(x))) input_error("x has a missing (NaN) or infinite value")
  if (length(x) == 0) return(x)
  x[] <- switch(name,
    identity = as.double(x),
    step = as.double(x >= 0),
    relu = pmax(x, 0) + 0,
    softmax = softmax(rbind(x + 0))$probabilities,
    activate(x, name) + 0
  )
  if (slope) x[] <- activation_slopes(x, name)
  x
}

activation_slopes <- function(outputs, name) {
  if (name %in% c("step", "identity")) return(as.double(name == "identity"))
  chained(1, outputs, if (name == "softmax") "sigmoid" else name) # softmax's is p (1 - p) too
}

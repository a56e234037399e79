# The record of every step of training, as a table.

#' A trace of training
#'
#' A model fitted with `trace = TRUE` has `model$trace`: a data frame with a line for each step,
#' which prints as the table that one fills in by hand. A vector such as the weights `before` is a
#' matrix column, with the bias first. A network's has a line for each row of each step, and prints
#' as on a blackboard.
#'
#' @param x A trace.
#' @param lines How many lines to print; by default 200, or 8 of a network's.
#' @param row.names,optional As for any data frame.
#' @param ... For `[`, the lines and columns to keep. Otherwise any further argument is an error.
#' @return `as.data.frame()` gives a plain data frame, with a column for each place of a vector,
#'   such as `before_0`.
#' @examples
#' trace <- train_gate("AND", trace = TRUE)$trace
#' trace[trace$error != 0, ]
#' head(as.data.frame(trace), 2)
#' @name trace
NULL

# `about` has the `notes` to show with it, and may name the `places` of its matrices.
new_trace <- function(columns, about) {
  structure(columns, class = c("twinceptron_trace", "data.frame"), about = about,
            row.names = .set_row_names(NROW(columns[[1]])))
}

# What a reader must know to check a trace against the data.
row_notes <- function(is_shuffled, plan) {
  c(if (is_shuffled) "The rows were shuffled in each epoch; their numbers are those in the data.",
    if (!is.null(plan$center)) "The inputs are standardised, and the weights meet them so.",
    if (!is.null(plan$mean_weight)) "Each row's part in a step is multiplied by its weight.")
}

# Joins each vector, matrix or array to its namesake, along the first dimension.
appended <- function(old, new) {
  if (length(old) == 0) return(new)
  Map(function(old, new) {
    if (is.null(dim(new))) return(c(old, new))
    joined <- rbind(matrix(old, nrow(old)), matrix(new, nrow(new)))
    array(joined, c(nrow(joined), dim(new)[-1]))
  }, unclass(old), new)
}

#' @rdname trace
#' @export
`[.twinceptron_trace` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) attr(part, "about") <- attr(x, "about")
  part
}

# nolint start: object_name_linter. These are the generic's names.
#' @rdname trace
#' @export
as.data.frame.twinceptron_trace <- function(x, row.names = NULL, optional = FALSE, ...) {
  columns <- Map(function(name, part) {
    if (!is.matrix(part)) return(stats::setNames(list(part), name))
    places <- attr(x, "about")$places[[name]] %||% (seq_len(ncol(part)) - 1L)
    stats::setNames(asplit(part, 2), paste0(name, "_", places))
  }, names(x), x)
  columns <- lapply(do.call(c, unname(columns)), as.vector)
  as.data.frame(columns, row.names = row.names, optional = optional, ...)
}
# nolint end

# The perceptron's record of every step: columns with a line for each. `input`, `before` and
# `after` are matrices with the bias first. `unit` tells apart the units of more than two classes.

trace_lines_shown <- 200

new_trace <- function(columns) structure(columns, class = "twinceptron_trace")

# The first `lines` steps, as the table that one fills in by hand.
trace_table <- function(trace, lines = Inf) {
  shown <- seq_len(min(lines, length(trace$row)))
  names <- setdiff(names(trace), if (max(trace$unit) == 1) "unit")
  columns <- lapply(unclass(trace)[names], function(column) {
    if (!is.matrix(column)) return(number_text(column[shown]))
    paste0("(", apply(column[shown, , drop = FALSE], 1, vector_text), ")")
  })
  hidden <- length(trace$row) - length(shown)
  c(table_lines(names, columns), if (hidden > 0) sprintf("... and %d more steps", hidden))
}

#' @export
print.twinceptron_trace <- function(x, lines = trace_lines_shown, ...) {
  refuse_dots("print", ..., known = "lines")
  writeLines(trace_table(x, lines))
  invisible(x)
}

# Rows whose categories stay codes, so that work follows the table's cells and not its inputs.
#
# A column of categories, or a term that has one, stands for many inputs, of which one at most is on
# in a row. So a cell is a place among the inputs and a value. A column of numbers has one place.

# Rows of columns that have so many inputs each. `cells` are the values: a row with no input on has
# the first input, as it is when off. `starts` counts the inputs before each column. `offs` is each
# input's value when it is off: 0, unless it is standardised.
new_coded <- function(cells, places, sizes) {
  structure(class = "twinceptron_coded", list(
    cells = cells, places = array(as.integer(places), dim(cells)), sizes = sizes,
    starts = cumsum(sizes) - sizes, offs = numeric(sum(sizes))
  ))
}

is_coded <- function(x) inherits(x, "twinceptron_coded")

# Their size and their rows are those of the matrix that they stand for.
#' @export
dim.twinceptron_coded <- function(x) c(nrow(x$cells), length(x$offs))

#' @export
`[.twinceptron_coded` <- function(x, rows, ...) {
  x$cells <- x$cells[rows, , drop = FALSE]
  x$places <- x$places[rows, , drop = FALSE]
  x
}

cells_of <- function(x) if (is_coded(x)) x$cells else x

# From a value for each column, one for each of its inputs.
for_inputs <- function(x, of_columns) rep(of_columns, x$sizes)

# Which inputs have a column to themselves.
are_numbers <- function(x) for_inputs(x, x$sizes == 1)

# The matrix of inputs.
dense <- function(x) {
  if (!is_coded(x)) return(x)
  inputs <- down_columns(x$offs, nrow(x))
  inputs[seq_len(nrow(x)) + nrow(x) * (c(x$places) - 1)] <- x$cells
  dim(inputs) <- dim(x)
  inputs
}

# The rows of each part in turn.
stacked <- function(parts) {
  if (!is_coded(parts[[1]])) return(stack_rows(parts))
  field <- function(name) stack_rows(lapply(parts, `[[`, name))
  new_coded(field("cells"), field("places"), parts[[1]]$sizes)
}

# One column of the matrix of inputs.
input_of <- function(x, place) {
  if (!is_coded(x)) return(x[, place])
  column <- findInterval(place - 1, x$starts)
  replace(x$cells[, column], x$places[, column] != place, x$offs[place])
}

# Rows with `offs` of 0, without the inputs that are not `kept`.
only_inputs <- function(x, kept) {
  before <- c(0, cumsum(kept))
  sizes <- diff(before[c(x$starts, ncol(x)) + 1])
  moved <- ifelse(kept, before[-1], for_inputs(x, before[x$starts + 1] + 1))
  places <- x$places[, sizes > 0]
  cells <- replace(x$cells[, sizes > 0, drop = FALSE], !kept[places], 0)
  new_coded(cells, moved[places], sizes[sizes > 0])
}

# Rows with `offs` of 0, in which some inputs have other values, and so columns of their own.
with_inputs <- function(x, at, values) {
  ends <- sort(unique(c(x$starts, ncol(x), at - 1, at)))
  starts <- ends[-length(ends)]
  parents <- findInterval(starts, x$starts)
  places <- x$places[, parents]
  firsts <- down_columns(starts + 1, nrow(x))
  elsewhere <- places < firsts | places > down_columns(ends[-1], nrow(x))
  cells <- replace(x$cells[, parents, drop = FALSE], elsewhere, 0)
  cells[, match(at - 1, starts)] <- values
  new_coded(cells, ifelse(elsewhere, firsts, places), diff(ends))
}

# Rows whose categories stay codes, so that work follows the table's cells and not its inputs.
#
# Skipping a zero does not change an ordered sum, so these give the bits of the one-hot matrix.

# Rows of columns that have so many inputs each. A cell is a number; or which of its column's inputs
# is on, from 1, and 0 for none. `starts` counts the inputs before each column. `offs` and `ons` are
# each input's two values: 0 and 1, unless standardised for a perceptron.
new_coded <- function(cells, sizes) {
  structure(class = "twinceptron_coded", list(
    cells = cells, sizes = sizes, starts = cumsum(sizes) - sizes, offs = numeric(sum(sizes)),
    ons = rep(1, sum(sizes))
  ))
}

is_coded <- function(x) inherits(x, "twinceptron_coded")

# Their size and their rows are those of the matrix that they stand for.
#' @export
dim.twinceptron_coded <- function(x) c(nrow(x$cells), length(x$offs))

#' @export
`[.twinceptron_coded` <- function(x, rows, ...) with_cells(x, x$cells[rows, , drop = FALSE])

with_cells <- function(x, cells) `$<-`(x, "cells", cells)

cells_of <- function(x) if (is_coded(x)) x$cells else x

# From a value for each input, one for each column: `otherwise` for categories. And the reverse.
of_numbers <- function(x, values, otherwise) ifelse(x$sizes == 1, values[x$starts + 1], otherwise)

for_inputs <- function(x, of_columns, otherwise) {
  ifelse(rep(x$sizes == 1, x$sizes), rep(of_columns, x$sizes), otherwise)
}

# The matrix of inputs.
dense <- function(x) {
  if (!is_coded(x)) return(x)
  rows <- as.double(nrow(x))
  inputs <- down_columns(x$offs, rows)
  dim(inputs) <- dim(x)
  inputs[, x$starts[x$sizes == 1] + 1] <- x$cells[, x$sizes == 1]
  for (column in which(x$sizes > 1)) {
    hot <- which(x$cells[, column] > 0)
    places <- x$cells[hot, column] + x$starts[column]
    inputs[hot + rows * (places - 1)] <- x$ons[places]
  }
  inputs
}

# The rows without the inputs that are not `kept`.
only_inputs <- function(x, kept) {
  owns <- split(kept, rep(seq_along(x$sizes), x$sizes))
  for (column in which(x$sizes > 1)) {
    x$cells[, column] <- c(0, cumsum(owns[[column]]) * owns[[column]])[x$cells[, column] + 1]
  }
  sizes <- unname(vapply(owns, sum, 0))
  new_coded(x$cells[, sizes > 0, drop = FALSE], sizes[sizes > 0])
}

# linear_scores(), of as_inputs() that have their `sizes`.
coded_scores <- function(inputs, weights) {
  sizes <- attr(inputs, "sizes")
  ends <- cumsum(sizes)
  scores <- vapply(seq_len(nrow(weights)), function(unit) {
    sums <- 0
    for (at in seq_along(inputs)) {
      own <- weights[unit, ends[at] - (sizes[at] - 1):0]
      sums <- sums + if (sizes[at] == 1) inputs[[at]] * own else c(0, own)[inputs[[at]]]
    }
    sums
  }, inputs[[1]])
  matrix(scores, ncol = nrow(weights))
}

# The upper triangle of weighted_gram(), in full precision and in the order of the rows.
coded_crossproducts <- function(x, weights) {
  sizes <- c(1, x$sizes)
  places <- split(seq_len(sum(sizes)), rep(seq_along(sizes), sizes))
  columns <- c(1, lapply(seq_along(x$sizes), function(at) x$cells[, at]))
  groups <- Map(function(own, size) if (size > 1) new_groups(own, size), columns, sizes)
  upper <- matrix(0, sum(sizes), sum(sizes))
  for (first in seq_along(sizes)) {
    factors <- if (sizes[first] == 1) weights * columns[[first]] else weights
    for (second in first:length(sizes)) {
      terms <- if (sizes[second] == 1) factors * columns[[second]] else factors
      pair <- c(first, second)[sizes[c(first, second)] > 1]
      upper[places[[first]], places[[second]]] <- if (length(pair) == 0) {
        total(terms)
      } else if (length(pair) == 1) {
        group_totals(groups[[pair]], terms)
      } else {
        pair_totals(columns[pair], sizes[pair], terms)
      }
    }
  }
  upper
}

pair_totals <- function(codes, sizes, terms) {
  keys <- (codes[[1]] + sizes[1] * (codes[[2]] - 1)) * (codes[[1]] * codes[[2]] > 0)
  group_totals(new_groups(keys, prod(sizes)), terms)
}

# A perceptron's rows in small blocks, so that one product scores several at a glance.
#
# A block has one row a column, each beginning with the bias input. That of coded rows is a list.

# Returns a function that gives some `rows` of `x` in blocks of `size`.
block_source <- function(x, bias_input, size) {
  if (is_coded(x)) return(function(rows) coded_blocks(x[rows, ], bias_input, size))
  columns <- matrix(0, ncol(x) + 1, nrow(x))
  for (rows in runs_of(nrow(x), max(256, rows_per_block(ncol(x))))) {
    columns[, rows] <- rbind(bias_input, t.default(x[rows, , drop = FALSE]))
  }
  function(rows) {
    lapply(runs_of(length(rows), size), function(run) columns[, rows[run], drop = FALSE])
  }
}

coded_blocks <- function(x, bias_input, size) {
  offs <- c(bias_input, x$offs)
  cells <- t(x$cells)
  places <- t(x$places) + 1L
  gains <- cells - offs[places]
  lapply(runs_of(nrow(x), size), function(run) {
    list(offs = offs, cells = cells[, run, drop = FALSE], places = places[, run, drop = FALSE],
         gains = gains[, run, drop = FALSE], ones = rep(1, nrow(cells)))
  })
}

# Each row's score, to within an error_bound(): what `weights %*% block` is to a matrix.
quick_coded_scores <- function(weights, block) {
  c(weights %*% block$offs) + block$ones %*% (block$gains * weights[block$places])
}

coded_row <- function(block, row) `[<-`(block$offs, block$places[, row], block$cells[, row])

# The inputs of several rows, a column each.
inputs_in <- function(block, rows) {
  if (!is.list(block)) return(block[, rows, drop = FALSE])
  vapply(rows, coded_row, block$offs, block = block)
}

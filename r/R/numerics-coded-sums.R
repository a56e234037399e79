# The ordered sums of coded rows.
#
# Skipping a zero does not change an ordered sum, so these give the bits of the one-hot matrix.
# Standardised rows have no zeros. But they differ from the row of `offs` only in their cells, so
# the share of that row is worked out once for all. That is the same sum but for its last bits.

# as_inputs() of coded rows: how much each cell exceeds being off. The list has the columns' `sizes`
# and their `places` among the weights, and any `offs` that are not 0.
coded_inputs <- function(x) {
  x <- unclass(x)
  is_standardized <- any(x$offs != 0)
  places <- lapply(seq_along(x$sizes), function(at) {
    if (x$sizes[at] == 1) x$starts[at] + 2 else x$places[, at] + 1L
  })
  gains <- if (is_standardized) x$cells - x$offs[x$places] else x$cells
  structure(c(list(rep(1, nrow(gains))), lapply(seq_along(places), function(at) gains[, at])),
            sizes = c(1, x$sizes), places = c(1, places), offs = if (is_standardized) c(0, x$offs))
}

# With the `groups` that weighted_totals() needs.
with_groups <- function(inputs) {
  sizes <- attr(inputs, "sizes")
  if (!any(sizes > 1)) return(inputs)
  gains <- unlist(inputs[sizes > 1])
  keys <- unlist(attr(inputs, "places")[sizes > 1]) * (gains != 0)
  scales <- if (!all(gains == (keys > 0))) gains
  structure(inputs, groups = new_groups(keys, sum(sizes), length(inputs[[1]]), scales))
}

# linear_scores() of coded_inputs().
coded_scores <- function(inputs, weights) {
  places <- attr(inputs, "places")
  offs <- attr(inputs, "offs")
  scores <- vapply(seq_len(nrow(weights)), function(unit) {
    own <- weights[unit, ]
    sums <- if (is.null(offs)) 0 + own[1] else total(c(own[1], offs * own))
    for (at in seq_along(inputs)[-1]) sums <- sums + inputs[[at]] * own[places[[at]]]
    sums
  }, inputs[[1]])
  matrix(scores, length(inputs[[1]]))
}

# The upper triangle of weighted_gram(), in full precision, of rows with `offs` of 0.
coded_crossproducts <- function(x, weights) {
  sizes <- c(1, x$sizes)
  spans <- split(seq_len(sum(sizes)), rep(seq_along(sizes), sizes))
  values <- c(1, lapply(seq_along(x$sizes), function(at) x$cells[, at]))
  codes <- lapply(seq_along(sizes), function(at) {
    if (sizes[at] > 1) (x$places[, at - 1] - as.integer(x$starts[at - 1])) * (values[[at]] != 0)
  })
  groups <- Map(function(own, size) if (size > 1) new_groups(own, size), codes, sizes)
  is_plain <- sizes > 1 & vapply(values, function(own) all(own == (own != 0)), NA)
  times <- function(terms, at) if (is_plain[at]) terms else terms * values[[at]]
  upper <- matrix(0, sum(sizes), sum(sizes))
  for (first in seq_along(sizes)) {
    factors <- times(weights, first)
    for (second in first:length(sizes)) {
      terms <- times(factors, second)
      pair <- unique(c(first, second)[sizes[c(first, second)] > 1])
      sums <- switch(length(pair) + 1, total(terms), group_totals(groups[[pair]], terms),
                     pair_totals(codes[pair], sizes[pair], terms))
      if (first == second) sums <- diag(sums, length(sums))
      upper[spans[[first]], spans[[second]]] <- sums
    }
  }
  upper
}

pair_totals <- function(codes, sizes, terms) {
  keys <- (codes[[1]] + sizes[1] * (codes[[2]] - 1)) * (codes[[1]] > 0 & codes[[2]] > 0)
  group_totals(new_groups(keys, prod(sizes)), terms)
}

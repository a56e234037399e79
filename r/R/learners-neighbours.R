# Nearest neighbours: the k closest training rows vote. numerics-nearest.R finds them.
#
# Rows tied for the last places share those places equally, and a tied vote goes to the class
# with the nearer neighbour, then to the first class. So the order of the rows never matters.

# Each query's winning class (from 1) and class probabilities, from its first `k` neighbours.
vote <- function(neighbours, voters, k, by_distance) {
  distances <- neighbours$distances
  size <- nrow(distances)
  cells <- seq_len(size) + size * voters$labels[neighbours$rows]
  dim(cells) <- dim(distances)
  edge <- distances[, k]
  inside <- distances < edge
  level <- distances == edge
  goes_on <- level[, ncol(level)]
  own_weights <- voters$row_weights[neighbours$rows]
  weights <- if (by_distance) closeness(distances)
  sum_of <- function(chosen, weights) by_class(chosen, weights, cells, voters$classes)
  tied_rows <- rowSums(level) + neighbours$runners_up[, 1] * goes_on
  tied <- sum_of(level, own_weights) + neighbours$their_votes * goes_on
  places_left <- weighed(k - rowSums(inside), weights[, k])
  # Everything is multiplied by the number of tied rows, so that equal votes stay equal.
  strengths <- if (by_distance) weighed(weights, own_weights) else own_weights
  votes <- sum_of(inside, strengths) * tied_rows + tied * places_left
  list(winners = winners_of(votes, ifelse(tied > 0, edge, Inf), cells, distances, k),
       probabilities = votes / row_totals(votes))
}

# For each query, the sum of its chosen neighbours' weights in each class.
by_class <- function(chosen, weights, cells, classes) {
  if (is.null(weights)) return(tabulate(cells[chosen], nrow(cells) * classes))
  values <- chosen * weights
  sums <- numeric(nrow(cells) * classes)
  for (place in seq_len(ncol(cells))) sums[cells[, place]] <- sums[cells[, place]] + values[, place]
  sums
}

# The class with the most votes; of several, the one with the nearest neighbour.
winners_of <- function(votes, at_edge, cells, distances, k) {
  winners <- max.col(votes, "first")
  if (all(winners == max.col(votes, "last"))) return(winners)
  nearest <- at_edge
  for (place in k:1) nearest[cells[, place]] <- distances[, place]
  nearest[votes < row_max(votes)] <- Inf
  max.col(-nearest, "first")
}

# 1 / distance. Where some rows match the query exactly, they alone vote.
closeness <- function(squared_distances) {
  exact <- squared_distances == 0
  weights <- 1 / sqrt(squared_distances)
  weights[exact[, 1], ] <- exact[exact[, 1], ]
  weights
}

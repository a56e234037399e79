# Nearest neighbours: the k closest training rows vote. numerics-nearest.R finds them.
#
# Rows tied for the last places share those places equally, and a tied vote goes to the class
# with the nearer neighbour, then to the first class. So the order of the rows never matters.

# Each query's winning class (from 1) and class probabilities, from its first `k` neighbours.
vote <- function(neighbours, labels, k, by_distance) {
  distances <- neighbours$distances
  size <- nrow(distances)
  cells <- seq_len(size) + size * labels[neighbours$rows]
  dim(cells) <- dim(distances)
  edge <- distances[, k]
  inside <- distances < edge
  count <- function(chosen) tabulate(cells[chosen], length(neighbours$runners_up))
  tied <- count(distances == edge) + neighbours$runners_up * (distances[, ncol(distances)] == edge)
  votes <- count(inside)
  places_left <- k - rowSums(inside)
  if (by_distance) {
    weights <- closeness(distances)
    votes <- 0 * tied
    for (place in seq_len(k)) {
      votes[cells[, place]] <- votes[cells[, place]] + weights[, place] * inside[, place]
    }
    places_left <- places_left * weights[, k]
  }
  # Everything is multiplied by the number of tied rows, so that equal votes stay equal.
  votes <- votes * rowSums(tied) + tied * places_left
  list(winners = winners_of(votes, ifelse(tied > 0, edge, Inf), cells, distances, k),
       probabilities = votes / row_totals(votes))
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

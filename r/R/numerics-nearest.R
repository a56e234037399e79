# Finds each query's nearest rows exactly, by widening a fast search until it is proven right.

# For each query, `rows` and `distances` (squared) of its k nearest rows, the nearest first, and
# `runners_up`: how many further rows are exactly as near as the last. `their_votes` is the weight
# of those by class. The `voters` have the `labels`, the number of `classes` and any `row_weights`.
find_neighbours <- function(search, voters, queries, k,
                            count = k + if (search$uses_tree) 1 else 3) {
  if (4 * count >= length(voters$labels)) count <- length(voters$labels)
  progress <- start_progress("rows", nrow(queries))
  on.exit(progress$close())
  size <- min(16 * rows_per_block(count), if (search$uses_tree) Inf else 4096)
  parts <- lapply(runs_of(nrow(queries), size), function(block) {
    progress$reach(block[1] - 1)
    rank_candidates(search, voters, queries[block, , drop = FALSE], k, count)
  })
  found <- do.call(Map, c(rbind, parts))
  open <- which(!found$proven)
  if (length(open) > 0) {
    # Many ties mean many repeated rows, so each distinct query is asked only once.
    copies <- distinct_row_numbers(queries[open, , drop = FALSE])
    distinct <- queries[open[match(seq_len(max(copies)), copies)], , drop = FALSE]
    wider <- find_neighbours(search, voters, distinct, k, 8 * count)
    for (name in names(found)) found[[name]][open, ] <- wider[[name]][copies, ]
  }
  found
}

# Ranks `count` candidates a query, and says whether they are proven to be enough.
rank_candidates <- function(search, voters, queries, k, count) {
  proposal <- propose(search, queries, count)
  rows <- proposal$rows
  distances <- squared_distances(search, queries, rows)
  if (any(distances[, -1] <= distances[, -count])) { # a search mostly gives them in order
    ranking <- order(row(rows), distances, rows, method = "radix")
    rows <- matrix(rows[ranking], ncol = count, byrow = TRUE)
    distances <- matrix(distances[ranking], ncol = count, byrow = TRUE)
  }
  size <- nrow(rows)
  nearest <- seq_len(k)
  level <- which(distances[, -nearest] == distances[, k]) + size * k
  query <- (level - 1) %% size
  votes <- weighted_counts(query + size * voters$labels[rows[level]], size * voters$classes,
                           voters$row_weights[rows[level]])
  list(
    rows = rows[, nearest, drop = FALSE],
    distances = distances[, nearest, drop = FALSE],
    runners_up = matrix(tabulate(query + 1, size)),
    their_votes = matrix(votes, size),
    proven = matrix(distances[, k] < proposal$floor | count == length(voters$labels))
  )
}

# Numbers the rows from 1, with one number for rows that are exactly equal.
distinct_row_numbers <- function(x) {
  numbers <- 0
  for (column in seq_len(ncol(x))) {
    pairs <- numbers * nrow(x) + match(x[, column], x[, column])
    numbers <- match(pairs, unique(pairs))
  }
  numbers
}

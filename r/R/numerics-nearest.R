# Finds each query's nearest rows exactly, by widening a fast search until it is proven right.

# For each query, `rows` and `distances` (squared) of its k nearest rows, the nearest first, and
# `runners_up`: how many further rows are exactly as near as the last. `their_votes` is the weight
# of those by class. The `voters` have the `labels`, the number of `classes` and any `row_weights`.
find_neighbours <- function(search, voters, queries, k) {
  count <- k + if (search$uses_tree) 1 else 3
  if (is.null(search$repeats)) return(find_among(search, voters, queries, k, count))
  voters$labels <- voters$labels[search$repeats$places]
  found <- find_once_each(search, voters, queries, k, 8 * count)
  found$rows[] <- search$repeats$places[found$rows]
  found
}

# Many ties mean many repeated rows, so each distinct query is asked only once.
find_once_each <- function(search, voters, queries, k, count) {
  copies <- distinct_row_numbers(queries)
  distinct <- queries[match(seq_len(max(copies)), copies), , drop = FALSE]
  found <- find_among(search, voters, distinct, k, count)
  lapply(found, function(part) part[copies, , drop = FALSE])
}

# Ranks `count` candidates a query, and tries again with more where they prove too few.
find_among <- function(search, voters, queries, k, count) {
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
    wider <- find_once_each(search, voters, queries[open, , drop = FALSE], k, 8 * count)
    for (name in names(found)) found[[name]][open, ] <- wider[[name]]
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
  extra <- matrix(0, size)
  if (!is.null(search$repeats)) extra <- extra_votes(search$repeats, rows, distances, k)
  list(
    rows = rows[, nearest, drop = FALSE],
    distances = distances[, nearest, drop = FALSE],
    runners_up = matrix(tabulate(query + 1, size) + rowSums(extra)),
    their_votes = matrix(votes + c(extra), size),
    proven = matrix(distances[, k] < proposal$floor | count == length(voters$labels))
  )
}

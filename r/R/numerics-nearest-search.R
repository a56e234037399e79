# The defined distance between rows, and fast searches that propose the nearest ones.
#
# A search may round as it likes. With its candidates it returns a floor: a squared distance
# that no other row can be under. The search is widened until the floor proves it right.

most_tree_columns <- 8 # beyond this a k-d tree is slower than a matrix product

# Training rows, and the scale by which each column's differences are divided.
# A search by product also keeps each point's squared length, a little reduced, as a last column.
new_search <- function(x, scale) {
  search <- list(x = x, scale = scale, center = offsets(x),
                 uses_tree = ncol(x) <= most_tree_columns, slack = (ncol(x) + 8) * 2^-50)
  points <- matrix(0, nrow(x), ncol(x) + !search$uses_tree)
  largest <- 0
  for (rows in runs_of(nrow(x), rows_per_block(ncol(x)))) {
    block <- standardized(x[rows, , drop = FALSE], search$center, scale)
    largest <- max(largest, norm(block, "M"))
    points[rows, ] <- if (search$uses_tree) block else c(block, short_squares(block, search))
  }
  c(search, list(points = points, largest = largest))
}

# Squared lengths, less a bound on the product's rounding error.
short_squares <- function(points, search) rowSums(points * points) * (1 - search$slack)

# From each query to each of its `rows`: the one distance that decides.
squared_distances <- function(search, queries, rows) {
  distances <- 0
  for (column in seq_len(ncol(queries))) {
    # Subtracting before scaling keeps rows at equal distances exactly tied.
    gaps <- (queries[, column] - search$x[rows, column]) / search$scale[column]
    distances <- distances + gaps * gaps
  }
  if (max(distances) == Inf) distances <- pmin.int(distances, 2^1023) # so that 1 / it is not 0
  dim(distances) <- dim(rows)
  distances
}

# `count` candidate rows for each query, and the floor under all the others.
propose <- function(search, queries, count) {
  if (count == nrow(search$x)) {
    return(list(rows = matrix(seq_len(count), nrow(queries), count, byrow = TRUE), floor = Inf))
  }
  points <- standardized(queries, search$center, search$scale)
  if (max(norm(points, "M"), search$largest) > 2^400) {
    return(list(rows = matrix(1L, nrow(queries), count), floor = 0)) # squares would overflow
  }
  if (search$uses_tree) by_tree(search, points, count) else by_product(search, points, count)
}

by_tree <- function(search, points, count) {
  # Queries that follow one another through space find their part of the tree in the cache.
  route <- order(floor(4 * points[, 1]), points[, ncol(points)], method = "radix")
  found <- RANN::nn2(search$points, points[route, , drop = FALSE], k = count)
  back <- order(route)
  farthest <- found$nn.dists[back, count]
  slack <- 2^-40 * (farthest + rowSums(abs(points)))
  list(rows = found$nn.idx[back, , drop = FALSE], floor = pmax.int(farthest - slack - 2^-500, 0)^2)
}

# (p, |p|^2) times (-2 q, 1) is |q - p|^2 - |q|^2, for every pair in one matrix product.
by_product <- function(search, points, count) {
  size <- nrow(search$points)
  sample <- seq.int(1L, size, by = as.integer(max(1, sqrt(size / count) / 2)))
  queries_at_once <- max(ncol(points) %/% 3, 4 * rows_per_block(size))
  found <- stack_rows(each_block(points, queries_at_once, function(block) {
    values <- tcrossprod(search$points, cbind(-2 * block, 1))
    t(vapply(seq_len(nrow(block)), function(query) {
      lowest(values[, query], count, sample)
    }, numeric(count + 1)))
  }))
  list(rows = matrix(as.integer(found[, seq_len(count)]), ncol = count),
       floor = found[, count + 1] + short_squares(points, search) - 2^-1000)
}

# Where the `count` lowest values are, then the highest of those.
# A sample gives a limit that few values are under, and only those are sorted.
lowest <- function(values, count, sample) {
  near <- which(values <= sort.int(values[sample], partial = count)[count])
  near <- near[order(values[near], method = "radix")[seq_len(count)]]
  c(near, values[near[count]])
}

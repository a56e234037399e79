# Column means and standard deviations that do not depend on the order of the rows.
#
# Each term is split into two parts, on grids so coarse that adding up a column is exact.

# Each column's mean and standard deviation (dividing by n). A constant column gets 1.
# Any weights have a mean of 1.
center_and_scale <- function(x, row_weights = NULL) {
  if (is_coded(x)) return(coded_moments(x, row_weights))
  rows <- nrow(x)
  headroom <- power_of_two_above(rows)
  moments <- vapply(seq_len(ncol(x)), function(column) {
    values <- x[, column]
    low <- min(values)
    high <- max(values)
    middle <- (low + high) / 2
    unit <- power_of_two_above(high - low)
    values <- (values - middle) * (1 / unit)
    mean <- exact_sum(values, headroom) / rows
    mean_square <- exact_sum(values * values, headroom) / rows
    center <- middle + mean * unit
    variance <- mean_square - mean * mean
    if (!is.null(row_weights)) {
      weighted <- function(values) center_and_scale(matrix(values * row_weights))$center
      center <- center + weighted(x[, column] - center)
      variance <- weighted(((x[, column] - center) / unit)^2)
    }
    scale <- sqrt(max(variance, 0)) * unit
    # 0.1 + 0.2 beside 0.3 is one value with rounding noise, not a spread to magnify.
    constant <- scale == 0 || high - low <= abs(middle) * 2^-50
    c(center, if (constant) 1 else scale)
  }, numeric(2))
  list(center = moments[1, ], scale = moments[2, ])
}

# A category's follow from its count, by the same steps as for a column of 0 and 1.
coded_moments <- function(x, row_weights) {
  offs <- x$offs
  if (any(offs != 0)) x <- standardized(x, offs, 0 * offs + 1)
  blocks <- as_blocks(x)
  factors <- matrix(spelled_out(row_weights, nrow(x)))
  sums <- totals_of(blocks, factors)
  count <- sums[1]
  sums <- sums[-1]
  squares <- square_totals(blocks, factors)[-1]
  is_plain <- sums == squares
  mean <- ifelse(is_plain, (sums - count / 2) / 2, sums) / count
  scale <- sqrt(pmax(ifelse(is_plain, 1 / 16, squares / count) - mean * mean, 0)) * (1 + is_plain)
  moments <- list(center = ifelse(is_plain, 0.5 + mean * 2, mean), scale = scale + (scale == 0))
  numbers <- center_and_scale(x$cells[, x$sizes == 1, drop = FALSE], row_weights)
  moments <- Map(replace, moments, list(are_numbers(x)), numbers)
  list(center = moments$center + offs, scale = moments$scale)
}

# Adding and removing a large number rounds a small one to that number's last bit.
exact_sum <- function(values, headroom) {
  shift <- 1.5 * headroom
  coarse <- (values + shift) - shift
  shift <- shift * (headroom * 2^-53)
  sum(coarse) + sum(((values - coarse) + shift) - shift)
}

# A large matrix goes column by column, so that it is copied only once.
standardized <- function(x, center, scale) {
  if (is.null(center)) return(x)
  if (is_coded(x)) {
    for (column in seq_along(x$sizes)) {
      places <- if (x$sizes[column] == 1) x$starts[column] + 1 else x$places[, column]
      x$cells[, column] <- (x$cells[, column] - center[places]) / scale[places]
    }
    x$offs <- ifelse(are_numbers(x), 0, (x$offs - center) / scale)
    return(x)
  }
  if (length(x) <= cells_per_block) {
    return((x - down_columns(center, nrow(x))) / down_columns(scale, nrow(x)))
  }
  for (column in seq_along(center)) x[, column] <- (x[, column] - center[column]) / scale[column]
  x
}

# What to take from each column so that it lies around 0, whatever its outliers.
# That is the median of about a hundred rows, or 0 if their middle half has 0 within it already.
# Categories come to be 0 where they are off.
offsets <- function(x) {
  if (is_coded(x)) return(ifelse(are_numbers(x), for_inputs(x, offsets(x$cells)), x$offs))
  sample <- x[seq.int(1, nrow(x), by = max(1, nrow(x) %/% 100)), , drop = FALSE]
  sorted <- matrix(sample[order(col(sample), sample, method = "radix")], nrow(sample))
  quartiles <- sorted[(nrow(sample) * 1:3) %/% 4 + 1, , drop = FALSE]
  ifelse(quartiles[1, ] < 0 & quartiles[3, ] > 0, 0, quartiles[2, ])
}

# The median size of the values that are not 0, which no outlier moves.
typical_size <- function(values) {
  sizes <- sort(abs(values[values != 0]))
  if (length(sizes) > 0) sizes[length(sizes) %/% 2 + 1] else 0
}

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
  counts <- totals_of(as_blocks(x), matrix(spelled_out(row_weights, nrow(x))))
  mean <- (counts[-1] - counts[1] / 2) / 2 / counts[1]
  scale <- sqrt(pmax(1 / 16 - mean * mean, 0)) * 2
  Map(for_inputs, center_and_scale(x$cells, row_weights),
      list(0.5 + mean * 2, scale + (scale == 0)), MoreArgs = list(x = x))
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
    x$cells <- standardized(x$cells, of_numbers(x, center, 0), of_numbers(x, scale, 1))
    x$offs <- for_inputs(x, 0 * x$sizes, (0 - center) / scale)
    x$ons <- for_inputs(x, 0 * x$sizes + 1, (1 - center) / scale)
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
offsets <- function(x) {
  if (is_coded(x)) return(for_inputs(x, offsets(x$cells), 0))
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

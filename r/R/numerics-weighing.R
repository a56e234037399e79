# Rows that count for more than others. NULL stands for weights that are all ones.

# Each row times its weight.
weighed <- function(values, row_weights) if (is.null(row_weights)) values else values * row_weights

# A weight for each of so many rows, even if they are all ones.
spelled_out <- function(row_weights, rows) row_weights %||% rep(1, rows)

# The weight in each of `count` places, numbered from 0.
weighted_counts <- function(places, count, weights) {
  if (all(weights == 1)) return(tabulate(places + 1, count))
  group_totals(new_groups(places + 1, count), weights)
}

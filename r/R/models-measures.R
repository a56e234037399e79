# How near some predictions are to the truth.

# The sum of (truth - predicted) squared.
squared_misses <- function(truth, predicted) total((truth - predicted) * (truth - predicted))

# The share of the truth's variance that is explained, given the squared_misses(); or NULL.
r_squared <- function(truth, misses) {
  variation <- squared_misses(truth, total(truth) / length(truth))
  if (min(truth) < max(truth) && variation > 0) 1 - misses / variation
}

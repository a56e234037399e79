# Accepts a matrix of numbers however it is held, and checks every value in it.

# `x` as a matrix of doubles without names, not copied if it is one already.
as_plain_matrix <- function(x, columns = 1) {
  if (!(is.numeric(x) || is.logical(x)) || length(dim(x)) > 2) {
    input_error("x must be a data frame or a matrix of numbers, not ", class(x[0])[1])
  }
  x <- as_rows(x, columns)
  check_shape(dim(x))
  if (!is.double(x) || length(attributes(x)) > 1) x <- matrix(as.double(x), nrow(x))
  x
}

# A plain vector is one column, unless the model expects a row of its length.
as_rows <- function(x, columns) {
  if (is.matrix(x)) x else if (length(x) == columns) matrix(x, 1) else matrix(x)
}

# Refuses a table with no rows, no columns or too many columns.
check_shape <- function(shape) {
  if (shape[1] == 0) input_error("x has no rows")
  if (shape[2] == 0) input_error("x has no columns")
  check_limit(shape[2], "columns", "columns")
}

# Names the first value that is missing, infinite, or so large that its square would be.
check_values <- function(x, names, rows_before = 0L) {
  largest <- limit("value")
  if (isTRUE(norm(x, "F") < largest)) return(x) # R's quickest look at every value
  faulty <- t(is.na(x) | abs(x) > largest)
  if (!any(faulty)) return(x)
  at <- which(faulty, arr.ind = TRUE)[1, ]
  value <- x[at[2], at[1]]
  fault <- if (is.na(value)) {
    "a missing value (NA or NaN)"
  } else if (is.infinite(value)) {
    "an infinite value"
  } else {
    sprintf("a value beyond %g", largest)
  }
  row <- as.integer(rows_before + at[2])
  input_error("x has ", fault, " in row ", row, ", column ", names[at[1]])
}

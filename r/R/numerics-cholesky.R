# Solving symmetric equations in a fixed order of operations, which LAPACK does not promise.

dependent_share <- 2^-43 # a share of a column that is no more than rounding error

# An `upper` triangle U with U'U equal to the matrix, once dependent columns are skipped: each of
# those has a row of zeros. `roots` is its diagonal, but infinite for those, so that solving gives
# them 0. `shares` is how much of each column those before it leave unexplained, from 0 to 1, and
# `wholes` is the matrix's own diagonal.
cholesky <- function(x, dependent = dependent_share) {
  size <- nrow(x)
  wholes <- diag(x)
  upper <- matrix(0, size, size)
  shares <- numeric(size)
  for (row in seq_len(size)) {
    rest <- x[, 1]
    independent <- rest[1] > dependent * wholes[row]
    shares[row] <- if (independent) rest[1] / wholes[row] else 0
    rest <- rest / if (independent) sqrt(rest[1]) else Inf
    upper[row, row:size] <- rest
    x <- x[-1, -1, drop = FALSE] - tcrossprod(rest[-1])
  }
  list(upper = upper, roots = replace(diag(upper), shares == 0, Inf), shares = shares,
       wholes = wholes)
}

# Solves U'z = r for each row r of `right`.
half_solve <- function(upper, roots, right) {
  solved <- right
  # The whole row of U is used, zeros and all, which is quicker than picking out the rest.
  for (row in seq_len(nrow(upper))) {
    solved[, row] <- values <- right[, row] / roots[row]
    right <- right - tcrossprod(values, upper[row, ])
  }
  solved
}

# Solves U z = r for each row r of `right`. It is half_solve() in a mirror.
back_solve <- function(upper, roots, right) {
  mirror <- rev(seq_along(roots))
  flipped <- t(upper)[mirror, mirror, drop = FALSE]
  half_solve(flipped, roots[mirror], right[, mirror, drop = FALSE])[, mirror, drop = FALSE]
}

# Solves U'U z = right.
solve_factored <- function(factor, right) {
  halfway <- half_solve(factor$upper, factor$roots, matrix(right, 1))
  back_solve(factor$upper, factor$roots, halfway)[1, ]
}

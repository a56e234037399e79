# Columns that a linear model can work with: shifted to lie around 0, and each adding something.
#
# A column that those before it all but explain is replaced by what they leave of it, such as an end
# time by a duration. If that is no more than rounding error in any row, the column is redundant.

all_but_explained <- 2^-32 # a share of a column's sum of squares
fairly_explained <- 2^-8 # below this share, standard errors would start to lose digits
rounding_share <- 2^-36 # of a value, as glm() has it

# How the working columns are made from the data's: by default, only shifted by `center`.
# `recipes` has a row for the ones and for each `kept` column, if any is replaced.
new_basis <- function(center, kept = rep(TRUE, length(center)), recipes = NULL) {
  list(center = center, kept = kept, recipes = recipes)
}

# The working columns, of blocks from which `center` has been taken.
working_columns <- function(basis, blocks) {
  coded <- attr(blocks, "coded")
  if (is.null(coded)) blocks <- lapply(blocks, `[`, c(TRUE, basis$kept))
  if (!is.null(coded) && !all(basis$kept)) blocks <- as_blocks(only_inputs(coded, basis$kept))
  if (is.null(basis$recipes)) blocks else by_recipes(blocks, basis$recipes)
}

# The columns that the recipes make. Coded rows keep those that are as they were.
by_recipes <- function(blocks, recipes) {
  recipes <- recipes[-1, , drop = FALSE]
  x <- attr(blocks, "coded")
  if (is.null(x)) return(lapply(blocks, function(block) as_inputs(linear_scores(block, recipes))))
  parts <- rowSums(recipes != 0)
  mixed <- which(parts > 1)
  x <- with_inputs(x, mixed, scores_of(blocks, recipes[mixed, , drop = FALSE]))
  x$cells[parts[x$places] == 0] <- 0
  as_blocks(x)
}

# Rows of weights for the working columns, as those that score the data alike.
to_data <- function(basis, weights) {
  if (!is.null(basis$recipes)) weights <- ordered_product(weights, basis$recipes)
  result <- matrix(0, nrow(weights), length(basis$kept) + 1)
  result[, c(TRUE, basis$kept)] <- shifted(weights, -basis$center[basis$kept])
  result
}

from_data <- function(basis, weights) {
  weights <- shifted(weights[, c(TRUE, basis$kept), drop = FALSE], basis$center[basis$kept])
  if (is.null(basis$recipes)) return(weights)
  back_solve(t(basis$recipes), rep(1, ncol(weights)), weights)
}

# A row for each of the data's weights, with its share of each working one.
combinations_of <- function(basis) t(to_data(basis, diag(sum(basis$kept) + 1)))

# The basis for a problem's rows, from which `center` has been taken.
independent_basis <- function(problem, center) {
  blocks <- problem$blocks
  sample <- sample_of(problem)
  if (!is.null(sample) && shows_all(sample$blocks, blocks) &&
        all(gram_factor(sample, sample$blocks)$shares > 0)) {
    return(new_basis(center))
  }
  factor <- gram_factor(problem, blocks)
  if (all(factor$shares > 0)) new_basis(center) else mended_basis(problem, center, factor)
}

mended_basis <- function(problem, center, factor) {
  blocks <- working <- problem$blocks
  kept <- factor$wholes > 0
  recipes <- diag(problem$width)
  is_replaced <- FALSE
  for (round in seq_along(center)) { # each settles at least one column, and mostly all
    weak <- which(kept & factor$shares == 0)
    if (length(weak) == 0 || sum(factor$shares > 0) >= length(problem$targets)) break
    recipes[weak, ] <- unexplained(problem, working, factor, recipes, weak)
    kept[weak] <- is_more_than_rounding(blocks, center, recipes[weak, , drop = FALSE], weak)
    if (!any(kept[weak])) break
    working <- by_recipes(blocks, recipes * kept)
    factor <- gram_factor(problem, working)
    is_replaced <- TRUE
  }
  kept <- kept & factor$shares > 0
  new_basis(center, kept[-1], if (is_replaced) recipes[kept, kept, drop = FALSE])
}

# A `basis` whose columns are far from dependent, their `blocks`, and their precise X'X: `factor`.
well_conditioned_basis <- function(problem, center) {
  basis <- new_basis(center)
  blocks <- problem$blocks
  factor <- gram_factor(problem, blocks, precise = TRUE)
  if (!all(factor$shares > 0)) {
    basis <- independent_basis(problem, center)
    blocks <- working_columns(basis, blocks)
    factor <- gram_factor(problem, blocks, precise = TRUE)
  }
  # Take from each column what earlier ones explain. Coded rows' X'X has more digits to lose,
  # and their categories stay as they are, or they would no longer be mostly zeros.
  coded <- attr(blocks, "coded")
  weak <- if (is.null(coded)) {
    min(factor$shares) < fairly_explained
  } else {
    factor$shares < fairly_explained * 2^-10 & c(FALSE, are_numbers(coded))
  }
  if (any(weak)) {
    recipes <- diag(length(factor$roots))
    recipes[weak, ] <- back_solve(factor$upper / factor$roots, diag(recipes),
                                  recipes[weak, , drop = FALSE])
    blocks <- by_recipes(blocks, recipes)
    if (!is.null(basis$recipes)) recipes <- ordered_product(recipes, basis$recipes)
    basis$recipes <- recipes
    factor <- gram_factor(problem, blocks, precise = TRUE)
  }
  list(basis = basis, blocks = blocks, factor = factor)
}

# Whether no row outside the sample is so far out as to dwarf it.
shows_all <- function(sample, blocks) {
  spans <- function(blocks) {
    vapply(seq_along(blocks[[1]])[-1], function(at) {
      parts <- lapply(blocks, `[[`, at)
      do.call(max, parts) - do.call(min, parts)
    }, 0)
  }
  all(spans(blocks) <= 1024 * spans(sample))
}

gram_factor <- function(problem, blocks, precise = FALSE) {
  row_weights <- spelled_out(problem$row_weights, length(problem$targets))
  factor <- cholesky(weighted_gram(blocks, row_weights, precise), all_but_explained)
  is_sure <- precise || !is.null(attr(blocks, "coded")) || min(factor$shares) > well_conditioned
  if (is_sure) factor else gram_factor(problem, blocks, precise = TRUE)
}

# The weak columns' recipes, less their least squares fit by the sound ones before them.
unexplained <- function(problem, working, factor, recipes, weak) {
  sound <- which(factor$shares > 0)
  upper <- factor$upper[sound, sound, drop = FALSE]
  left <- recipes[weak, , drop = FALSE]
  runs <- runs_of(length(problem$targets), rows_per_subtotal)
  for (round in 1:4) { # each fit is of what the last one left
    totals <- 0
    for (at in seq_along(runs)) {
      rests <- weighed(linear_scores(problem$blocks[[at]], left), problem$row_weights[runs[[at]]])
      totals <- totals + weighted_totals(working[[at]], rests)
    }
    halves <- half_solve(upper, factor$roots[sound], totals[, sound, drop = FALSE])
    fitted <- back_solve(upper, factor$roots[sound], halves * outer(weak, sound, `>`))
    left <- left - ordered_product(fitted, recipes[sound, , drop = FALSE])
  }
  left
}

is_more_than_rounding <- function(blocks, center, recipes, weak) {
  typical <- vapply(weak, function(at) typical_size(input_column(blocks, at)), 0)
  Reduce(`|`, lapply(blocks, function(block) {
    unshifted <- block
    unshifted[] <- Map(function(input, places) abs(input) + abs(c(0, center))[places], block,
                       attr(block, "places") %||% seq_along(block))
    sizes <- linear_scores(unshifted, abs(recipes)) + down_columns(typical, length(block[[1]]))
    colSums(abs(linear_scores(block, recipes)) > rounding_share * sizes) > 0
  }))
}

# The weights that give the same scores once `center` is taken from the columns.
shifted <- function(weights, center) {
  weights[, 1] <- row_totals(weights * down_columns(c(1, center), nrow(weights)))
  weights
}

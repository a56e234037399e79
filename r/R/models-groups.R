# Logistic regression of cbind(cases, controls): each line is a group of rows that are alike.

is_grouped <- function(y) is.matrix(y) && ncol(y) == 2

# Each group as two weighted rows, of its cases and then of its controls.
ungrouped_rows <- function(rows) {
  counts <- rows$y
  if (!is.numeric(counts) || !isTRUE(all(counts >= 0))) {
    input_error("cbind(cases, controls) needs counts, with none missing or negative")
  }
  twice <- down_columns(seq_len(nrow(counts)), 2)
  size <- if (is.list(rows$x)) row_count(rows$x) else NROW(rows$x)
  if (size != nrow(counts)) input_error("x has ", size, " rows but y has ", nrow(counts))
  rows$x <- if (is.matrix(rows$x)) {
    rows$x[twice, , drop = FALSE]
  } else {
    if (is.list(rows$x)) lapply(rows$x, `[`, twice) else rows$x[twice]
  }
  weights <- c(t(weighed(counts, as_row_weights(rows$sample_weight, size))))
  replace(rows, c("y", "sample_weight"), list(rep(c(1, 0), size), weights))
}

# As glm() does, measures the deviance from a model that fits each group's share exactly.
with_group_totals <- function(model, rows) {
  if (!is.null(model$options$class_weight)) return(model)
  counts <- rows$y
  sizes <- counts[, 1] + counts[, 2]
  weights <- spelled_out(rows$sample_weight, length(sizes))
  best <- sum(weights * ifelse(counts > 0, counts * log(counts / sizes), 0))
  model$deviance <- model$deviance + 2 * best
  model$null_deviance <- model$null_deviance + 2 * best
  ways <- lchoose(round(sizes), round(counts[, 1]))
  model$inference$likelihood_offset <- best + sum(weights * ways)
  model$inference$observations <- sum(weights * sizes > 0)
  model
}

# glm() would take shares for proportions of their weights. Here they would be classes.
refuse_shares <- function(rows) {
  y <- rows$y
  if (!is.null(rows$sample_weight) && is.numeric(y) && !all(y %in% 0:1) &&
        isTRUE(all(y >= 0 & y <= 1))) {
    input_error("y holds proportions: give them as cbind(cases, controls)")
  }
}

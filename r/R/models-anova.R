# Tests between nested regressions: by the likelihood ratio, or for least squares by F.

#' @rdname model-inference
#' @exportS3Method stats::anova
anova.twinceptron_model <- function(object, ..., test = NULL) {
  table <- nested_tests(list(object, ...))
  is_linear <- is.null(object$classes)
  if (!is.null(test)) check_word("test", test, if (is_linear) "F" else c("Chisq", "LRT"))
  table <- if (is_linear) {
    stats::setNames(table, c("Res.Df", "RSS", "Df", "Sum of Sq", "F", "Pr(>F)"))
  } else {
    stats::setNames(table[-5], c("Resid. Df", "Resid. Dev", "Df", "Deviance", "Pr(>Chi)"))
  }
  inputs <- vapply(list(object, ...), function(model) {
    model$options$formula %||% toString(model$input_names, width = 70)
  }, "")
  structure(table, class = c("anova", "data.frame"),
            heading = c(sprintf("Model %d: %s", seq_along(inputs), printable(inputs)), ""))
}

# A line for each model, by the names that Python gives them.
nested_tests <- function(models) {
  check_comparable(models)
  table <- data.frame(residual_df = vapply(models, residual_freedom, 0),
                      deviance = vapply(models, `[[`, 0, "deviance"))
  table[c("df", "change")] <- lapply(table, function(values) c(NA, -diff(values)) + 0)
  for (at in seq_along(models)[-1]) {
    pair <- models[if (table$df[at] > 0) at - 1:0 else at - 0:1]
    if (table$df[at] == 0 || !is_nested(pair[[1]]$plan, pair[[2]]$plan)) {
      input_error("anova needs nested models: one has the other's terms, and more")
    }
  }
  largest <- models[[which.min(table$residual_df)]]
  freedom <- error_freedom(largest)
  table$statistic <- sign(table$df) * table$change
  if (!is.null(freedom)) {
    table$statistic <- table$statistic / abs(table$df) / (largest$deviance / freedom)
  }
  table$p <- mapply(upper_tail, table$statistic, abs(table$df), list(freedom))
  table
}

check_comparable <- function(models) {
  message <- "anova needs two or more linear regressions, or logistic ones"
  if (length(models) < 2 || length(unique(lapply(models, class))) > 1) input_error(message)
  check_part(models[[1]], "log_likelihood", message)
  for (model in models) check_errors(model)
  digests <- unlist(lapply(models, function(model) model$plan$digests[-1]))
  if (length(unique(vapply(models, `[[`, 0, "n_rows"))) > 1 || length(unique(digests)) > 1) {
    input_error("anova needs models of the same rows, outcome and weights")
  }
}

# Whether each term is within one of the larger's. Categories can stand for any function.
is_nested <- function(small, large) {
  categories <- column_names_of(Filter(function(column) !is.null(column$levels), large$columns))
  numbers <- function(term) term[!part_columns(term) %in% categories]
  is_within <- function(own, other) {
    all(part_columns(own) %in% part_columns(other)) && setequal(numbers(own), numbers(other))
  }
  others <- every_term(large)
  all(vapply(every_term(small), function(own) any(vapply(others, is_within, NA, own = own)), NA))
}

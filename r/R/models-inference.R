# How sure a linear or logistic regression is: errors, Wald intervals and the likelihood.

#' Inference for linear and logistic regression
#'
#' These agree with those of [stats::lm()] and [stats::glm()], but that intervals are always Wald's,
#' as in [stats::confint.default()]. A weight that is left out or runs away has `NA`.
#'
#' @param object A fitted linear or logistic regression. `nobs()` takes any model.
#' @param parm Which coefficients, by name or by number; by default all.
#' @param level The confidence.
#' @param ... For `anova()`, more models. Otherwise any further argument is an error.
#' @param test `"Chisq"` or `"LRT"` for logistic regression, and `"F"` for linear: the one there is.
#' @return `anova()` tests each of some nested models of the same rows against the one before it.
#'   The others give what they do for `glm()`. [stats::AIC()] and [stats::BIC()] follow `logLik()`.
#' @examples
#' model <- logistic_regression(am ~ wt, mtcars)
#' exp(confint(model))
#' anova(update(model, . ~ 1), model)
#' @name model-inference
NULL

#' @rdname model-inference
#' @exportS3Method stats::vcov
vcov.twinceptron_model <- function(object, ...) {
  refuse_dots("vcov", ...)
  structure(covariance_of(object), dimnames = rep(list(coefficient_names(object)), 2))
}

#' @rdname model-inference
#' @exportS3Method stats::confint
confint.twinceptron_model <- function(object, parm = TRUE, level = 0.95, ...) {
  refuse_dots("confint", ..., known = c("parm", "level"))
  check_errors(object)
  ends <- as.matrix(coefficient_table(object, level)[c("low", "high")])
  shares <- format(50 + c(-50, 50) * level, trim = TRUE, digits = 3)
  dimnames(ends) <- list(coefficient_names(object), paste(shares, "%"))
  ends[parm, , drop = FALSE]
}

#' @rdname model-inference
#' @exportS3Method stats::logLik
logLik.twinceptron_model <- function(object, ...) {
  refuse_dots("logLik", ...)
  check_regression(object)
  structure(ask(object, "log_likelihood"), df = estimated_count(object),
            nobs = observations_of(object), class = "logLik")
}

# stats passes `use.fallback`, which has no use where the count is known.
#' @rdname model-inference
#' @exportS3Method stats::nobs
nobs.twinceptron_model <- function(object, ...) {
  check_option_names("nobs", dots_names(...), "use.fallback")
  observations_of(object)
}

#' @rdname model-inference
#' @exportS3Method stats::df.residual
df.residual.twinceptron_model <- function(object, ...) {
  refuse_dots("df.residual", ...)
  check_regression(object)
  residual_freedom(object)
}

#' @rdname model-inference
#' @exportS3Method stats::sigma
sigma.twinceptron_model <- function(object, ...) {
  variance <- stats::deviance(object, ...) / stats::df.residual(object)
  if (is.null(object$classes)) sqrt(variance) else 1
}

check_regression <- function(model) {
  check_part(model, "log_likelihood", "this needs a linear or logistic regression")
}

check_errors <- function(model) {
  check_regression(model)
  if (is.null(model$standard_errors)) {
    input_error("this fit has no standard errors. They need Newton's method to reach a best fit, ",
                "with rows to spare, no penalty and no class_weight; for many weights, ask for ",
                "standard_errors.")
  }
}

observations_of <- function(model) model$inference$observations %||% model$n_rows

rank_of <- function(model) {
  length(model$weights) - nrow(rbind(model$weights)) * length(model$left_out)
}

# Least squares also estimates a variance.
estimated_count <- function(model) rank_of(model) + is.null(model$classes)

akaike <- function(model) 2 * estimated_count(model) - 2 * ask(model, "log_likelihood")

residual_freedom <- function(model) observations_of(model) - rank_of(model)

# Those of the variance, if that is estimated.
error_freedom <- function(model) if (is.null(model$classes)) max(1, residual_freedom(model))

errors_of <- function(model) {
  errors <- rep_len(c(t(model$standard_errors %||% 0)), length(model$weights))
  replace(errors, errors == 0, NA)
}

# Stores the standard errors, and what times its transpose is the covariance.
with_errors <- function(model, errors, root, factor) {
  model$standard_errors <- errors * factor
  if (nrow(root) <= limit("covariance_weights")) {
    model$inference$covariance_root <- root * factor + 0
  }
  model
}

covariance_of <- function(model) {
  check_errors(model)
  check_limit(length(model$weights), "covariance_weights", "weights in a covariance matrix")
  root <- model$inference$covariance_root %||%
    input_error("this model's file holds no covariance: fit it again")
  lacks <- is.na(errors_of(model))
  replace(ordered_product(root, t(root)), outer(lacks, lacks, `|`), NA)
}

coefficient_names <- function(model) {
  table <- tidy_weights(model)
  if (length(model$classes) > 2) paste0(label_text(table$class), ":", table$term) else table$term
}

# The estimates and their uncertainty, by the names that Python gives them.
coefficient_table <- function(model, level = NULL, exponentiate = FALSE) {
  table <- tidy_weights(model)
  freedom <- error_freedom(model)
  table$std_error <- errors_of(model)
  ratios <- table[[if (is.null(freedom)) "z" else "t"]] <- table$estimate / table$std_error
  table$p <- vapply(ratios * ratios, upper_tail, 0, 1, freedom)
  if (!is.null(level)) {
    if (!isTRUE(is.numeric(level) & level > 0 & level < 1)) {
      input_error("level must be a number between 0 and 1, such as 0.95")
    }
    margins <- critical_value(level, freedom) * table$std_error
    table[c("low", "high")] <- list(table$estimate - margins, table$estimate + margins)
  }
  for (name in intersect(c("estimate", "low", "high")[exponentiate], names(table))) {
    table[[name]] <- twin_exp(table[[name]])
  }
  table
}

# That table by the names that broom gives it.
tidy_regression <- function(model, level = NULL, exponentiate = FALSE) {
  table <- coefficient_table(model, level, exponentiate)
  theirs <- c(std_error = "std.error", z = "statistic", t = "statistic", p = "p.value",
              low = "conf.low", high = "conf.high")[names(table)]
  names(table)[!is.na(theirs)] <- theirs[!is.na(theirs)]
  table
}

coefficient_lines <- function(model) {
  table <- coefficient_table(model)
  column_lines(table[seq_len(ncol(table) - 3 * is.null(model$standard_errors))])
}

# A table of coefficients or of tests, as it is printed.
column_lines <- function(table) {
  table_lines(names(table), Map(function(name, values) {
    if (name %in% c("class", "term")) return(label_text(values))
    ifelse(is.na(values), "", number_text(values))
  }, names(table), table))
}

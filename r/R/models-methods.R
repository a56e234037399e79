#' Use a fitted model
#'
#' @param object,x,model A fitted model.
#' @param newdata A data frame or matrix. Columns with names are found by name, and any others
#'   ignored.
#' @param type `"class"` for labels (or a regression's numbers), `"prob"` for a matrix of
#'   probabilities, or `"score"` for the scores before the threshold or softmax. As in `glm()`,
#'   `"response"` is the probability of the second of two classes, and `"link"` its score.
#' @param conf.int,conf.level,exponentiate For a linear or logistic regression, add Wald intervals
#'   of this confidence; and give the exponentials, which for the latter are odds ratios.
#' @param ... Any further argument is an error.
#' @return `predict()` gives a value, or a row, for each row of `newdata`. `coef()` gives a linear
#'   model's intercept and slopes in the data's own units, or a network's layers. `tidy()` gives
#'   what was learned as a data frame, and `glance()` one row on the fit. `fingerprint()` gives a
#'   SHA-256 of the numbers learned, equal to that of the same fit in Python.
#' @examples
#' model <- logistic_regression(am ~ wt, mtcars)
#' predict(model, data.frame(wt = c(2, 4)), type = "prob")
#' summary(model)
#' tidy(model)
#' glance(model)
#' fingerprint(model)
#' @name model-methods
NULL

#' @rdname model-methods
#' @export
predict.twinceptron_model <- function(object, newdata, type = "class", ...) {
  refuse_dots("predict", ..., known = c("newdata", "type"))
  types <- c(class = "class", prob = "prob", score = "score", response = "prob", link = "score")
  asked <- tryCatch(match.arg(type, names(types)), error = function(error) {
    input_error('type must be "class", "prob", "score", "response" or "link"')
  })
  if (missing(newdata)) input_error("predict needs newdata; for the training rows, use fitted()")
  type <- if (asked == "response" && has_output(object, "number")) "class" else types[[asked]]
  if (type == "prob" && !has_output(object, "prob")) {
    input_error("A ", lower_ascii(declared(object$kind)$title), " gives no probabilities.")
  }
  if (has_output(object, "number")) return(model_output(object, newdata, "number"))
  result <- model_output(object, newdata, if (has_output(object, type)) type else "prob")
  if (asked == "response" && ncol(result) == 2) return(result[, 2])
  if (is.matrix(result)) colnames(result) <- label_text(object$classes)
  if (type == "class") label_values(object$plan, result) else result
}

#' @rdname model-methods
#' @export
fingerprint <- function(model) {
  check_model(model)
  digest_numbers(model$kind, learned_numbers(model))
}

learned_numbers <- function(model) {
  plan <- model$plan
  parts <- c(plan[c("center", "scale")], ask(model, "learned"),
             plan$target_center, plan$target_scale)
  Filter(Negate(is.null), parts)
}

#' @rdname model-methods
#' @export
print.twinceptron_model <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(headline(x))
  invisible(x)
}

#' @rdname model-methods
#' @export
summary.twinceptron_model <- function(object, ...) {
  refuse_dots("summary", ...)
  lines <- c(headline(object), ask(object, "details"))
  structure(list(lines = lines, coefficients = tidy(object)), class = "twinceptron_summary")
}

#' @export
print.twinceptron_summary <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(x$lines)
  invisible(x)
}

headline <- function(model) {
  classes <- label_text(model$classes)
  rule <- sprintf(", from a probability of %s", number_text(model$options[["threshold"]]))
  positive <- if (length(classes) == 2) paste0(" (positive: ", classes[2], rule, ")")
  lines <- c(
    sprintf("%s: %d rows, %d inputs", declared(model$kind)$title, model$n_rows,
            length(model$input_names)),
    sprintf("Weighted: the rows count as %s", number_text(model$plan$mean_weight * model$n_rows)),
    if (length(classes) > 0) paste0("Classes: ", toString(classes), positive),
    paste("Stopped:", model$stop_reason),
    sprintf("Note: %s", model$notes),
    paste("Fingerprint:", fingerprint(model))
  )
  printable(lines)
}

#' @rdname model-methods
#' @export
coef.twinceptron_model <- function(object, ...) {
  refuse_dots("coef", ...)
  ask(object, "coef") %||% input_error("this model has no coefficients")
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

# nolint start: object_name_linter. The arguments are broom's.
#' @rdname model-methods
#' @method tidy twinceptron_model
#' @export
tidy.twinceptron_model <- function(x, conf.int = FALSE, conf.level = 0.95, exponentiate = FALSE,
                                   ...) {
  # nolint end
  refuse_dots("tidy", ..., known = c("conf.int", "conf.level", "exponentiate"))
  if (!conf.int && !exponentiate) return(ask(x, "tidy"))
  check_regression(x)
  ask(x, "tidy", if (conf.int) conf.level, exponentiate)
}

#' @rdname model-methods
#' @method glance twinceptron_model
#' @export
glance.twinceptron_model <- function(x, ...) {
  refuse_dots("glance", ...)
  fields <- unclass(x)[c("kind", "n_rows", "n_iter", "converged", "stop_reason")]
  data.frame(c(fields, ask(x, "glance"), fingerprint = fingerprint(x)))
}

# R's own method would give NULL.
#' @exportS3Method stats::deviance
deviance.twinceptron_model <- function(object, ...) {
  refuse_dots("deviance", ...)
  object[["deviance"]] %||% input_error("this model has no deviance")
}

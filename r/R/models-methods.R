#' Use a fitted model
#'
#' @param object,x,model A fitted model.
#' @param newdata A data frame or matrix. Columns with names are found by name, and any others
#'   ignored.
#' @param type `"class"` for labels (or a regression's numbers), `"prob"` for a matrix of
#'   probabilities, or `"score"` for the scores before the threshold or softmax.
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
predict.twinceptron_model <- function(object, newdata, type = c("class", "prob", "score"), ...) {
  refuse_dots("predict", ..., known = c("newdata", "type"))
  type <- tryCatch(match.arg(type), error = function(error) {
    input_error('type must be "class", "prob" or "score"')
  })
  if (missing(newdata)) input_error("predict needs newdata: the rows to predict")
  if (type == "prob" && !has_output(object, "prob")) {
    input_error("A ", lower_ascii(declared(object$kind)$title), " gives no probabilities.")
  }
  if (has_output(object, "number")) return(model_output(object, newdata, "number"))
  result <- model_output(object, newdata, if (has_output(object, type)) type else "prob")
  if (is.matrix(result)) colnames(result) <- label_text(object$classes)
  if (type == "class") label_values(object$plan, result) else result
}

#' @rdname model-methods
#' @export
fingerprint <- function(model) {
  check_model(model)
  plan <- model$plan
  parts <- c(plan[c("center", "scale")], ask(model, "learned"),
             plan$target_center, plan$target_scale)
  digest_numbers(model$kind, Filter(Negate(is.null), parts))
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

#' @rdname model-methods
#' @method tidy twinceptron_model
#' @export
tidy.twinceptron_model <- function(x, ...) {
  refuse_dots("tidy", ...)
  ask(x, "tidy")
}

#' @rdname model-methods
#' @method glance twinceptron_model
#' @export
glance.twinceptron_model <- function(x, ...) {
  refuse_dots("glance", ...)
  fields <- unclass(x)[c("kind", "n_rows", "n_iter", "converged", "stop_reason")]
  data.frame(c(fields, ask(x, "glance"), fingerprint = fingerprint(x)))
}

# R's own methods for these would give NULL, or a field that happens to have the name.

#' @exportS3Method stats::fitted
fitted.twinceptron_model <- function(object, ...) {
  input_error("a model keeps no fitted values; use predict(model, data) on the training rows")
}

#' @exportS3Method stats::residuals
residuals.twinceptron_model <- function(object, ...) {
  input_error("a model keeps no residuals; compare predict(model, data) with the true values")
}

#' @exportS3Method stats::weights
weights.twinceptron_model <- function(object, ...) {
  input_error("a model has no row weights; for those that it learned, use coef() or model$weights")
}

#' @exportS3Method stats::df.residual
df.residual.twinceptron_model <- function(object, ...) {
  input_error("a model keeps no residual degrees of freedom")
}

#' @exportS3Method stats::deviance
deviance.twinceptron_model <- function(object, ...) {
  refuse_dots("deviance", ...)
  object[["deviance"]] %||% input_error("this model has no deviance")
}

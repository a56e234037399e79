# The models as engines of parsnip, which is told of them when it is loaded. Nothing else needs it.

.onLoad <- function(...) {
  setHook(packageEvent("parsnip", "onLoad"), function(...) register_engines())
  if (isNamespaceLoaded("parsnip")) register_engines()
}

#' The models in tidymodels
#'
#' With parsnip loaded, `"twinceptron"` is an engine of its `linear_reg()`, `logistic_reg()`,
#' `multinom_reg()`, `nearest_neighbor()` and `mlp()`. parsnip has no perceptron, so
#' `perceptron_model()` specifies one. Options beyond parsnip's own go to `set_engine()`, and case
#' weights are passed on. `penalty` and `weight_func` keep their meanings here: see each model.
#'
#' @param mode,engine As in parsnip. There is one of each.
#' @param epochs,learn_rate The `max_epochs` and `learning_rate` of [perceptron()].
#' @return A parsnip model specification.
#' @examplesIf requireNamespace("parsnip", quietly = TRUE)
#' specification <- parsnip::set_engine(parsnip::multinom_reg(penalty = 1), "twinceptron")
#' predict(parsnip::fit(specification, Species ~ ., iris), iris[1:2, ], type = "prob")
#' predict(parsnip::fit(perceptron_model(epochs = 5), Species ~ ., iris), iris[1:2, ])
#' @export
perceptron_model <- function(mode = "classification", engine = "twinceptron", epochs = NULL,
                             learn_rate = NULL) {
  parsnip::new_model_spec(
    "perceptron_model", list(epochs = rlang::enquo(epochs), learn_rate = rlang::enquo(learn_rate)),
    eng_args = NULL, mode = mode, method = NULL, engine = engine
  )
}

# parsnip's arguments, by our names. One that no model has is passed on, so as to be refused.
engine_arguments <- c(
  penalty = "penalty", mixture = "mixture", neighbors = "k", weight_func = "weights",
  dist_power = "dist_power", hidden_units = "hidden", dropout = "dropout", epochs = "max_epochs",
  activation = "activation", learn_rate = "learning_rate"
)

register_engines <- function() {
  if ("perceptron_model" %in% parsnip::get_from_env("models")) return(invisible())
  parsnip::set_new_model("perceptron_model")
  parsnip::set_model_mode("perceptron_model", "classification")
  for (kind in names(packaged_json("models.json"))) {
    for (model in declared(kind)$parsnip) register_engine(model, kind)
  }
}

register_engine <- function(model, kind) {
  mode <- declared(kind)$task
  tell <- function(set, ...) set(model = model, mode = mode, eng = "twinceptron", ...)
  tell(parsnip::set_model_engine)
  tell(parsnip::set_dependency, pkg = "twinceptron")
  specify <- get0(model, asNamespace("parsnip"), inherits = FALSE) %||% perceptron_model
  for (name in intersect(names(formals(specify)), names(engine_arguments))) {
    parsnip::set_model_arg(model, "twinceptron", name, engine_arguments[[name]],
                           list(pkg = "dials", fun = name), has_submodel = FALSE)
  }
  tell(parsnip::set_fit, value = list(
    interface = "formula", protect = c("formula", "data", "weights"), defaults = list(),
    data = c(formula = "formula", data = "data", weights = "sample_weight"),
    func = c(pkg = "twinceptron", fun = kind)
  ))
  tell(parsnip::set_encoding, options = list(
    predictor_indicators = "none", compute_intercept = FALSE, remove_intercept = FALSE,
    allow_sparse_x = FALSE
  ))
  types <- c(class = "class", prob = "prob", number = "numeric")
  for (output in intersect(declared(kind)$outputs, names(types))) {
    tell(parsnip::set_pred, type = types[[output]], value = list(
      pre = NULL, post = if (output == "prob") function(x, object) as.data.frame(x),
      func = c(fun = "predict"),
      args = list(object = quote(object$fit), newdata = quote(new_data),
                  type = if (output == "prob") "prob" else "class")
    ))
  }
}

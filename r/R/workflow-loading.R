# Opening a saved model of any kind.

#' @rdname save_model
#' @export
load_model <- function(path) {
  read_model(path, function(state, plan) {
    kinds <- names(packaged_json("models.json"))
    require_known(stats::setNames(list(TRUE), state[["model"]]), kinds)
    model_from_state(state, plan)
  })
}

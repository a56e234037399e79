# The `gates` command: trains each gate that is named, or all five.

run_gates <- function(request) {
  names <- unique(toupper(request$arguments))
  if (length(names) == 0) names <- names(packaged_json("gates.json")$outputs)
  models <- lapply(names, function(name) do.call(train_gate, c(name, request$options)))
  traces <- Map(function(name, model) {
    if (!is.null(model$trace)) c(name, trace_table(model$trace), "")
  }, names, models)
  table <- table_lines(c("gate", "weights (bias first)", "epochs", "stopped because"), list(
    names,
    vapply(models, function(model) vector_text(model$weights), ""),
    vapply(models, function(model) sprintf("%d", model$n_iter), ""),
    vapply(models, `[[`, "", "stop_reason")
  ))
  files <- if (!is.null(request$flags$out)) {
    figures <- Map(function(name, model) {
      list(gate_chart(name, model, gate_data(name)))
    }, names, models)
    write_figures(stats::setNames(figures, paste0(names, ".png")), request$flags$out)
  }
  new_answer(c(unlist(traces), table, sprintf("Wrote %s", files)),
             unname(Map(gate_record, names, models)))
}

gate_record <- function(name, model) {
  record <- list(gate = name, weights = model$weights, epochs = model$n_iter,
                 converged = model$converged, stop_reason = model$stop_reason,
                 fingerprint = fingerprint(model))
  record$trace <- c(model$trace)
  record
}

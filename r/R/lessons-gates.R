# The perceptron learns four gates under either tie rule, and fails the fifth. The figures are of
# the first tie rule.

gates_lesson <- function(settings) {
  gates <- names(packaged_json("gates.json")$outputs)
  runs <- expand.grid(tie = settings$ties, gate = gates, stringsAsFactors = FALSE)
  models <- Map(train_gate, runs$gate, tie = runs$tie, trace = TRUE)
  rows <- each_named(models, function(gate, model) {
    list(gate, model$options$tie, model$weights, model$n_iter, if (model$converged) "yes" else "no")
  })

  figures <- function() {
    drawn <- models[runs$tie == settings$ties[1]]
    animated <- gate_data(settings$animated)
    list(
      boundaries.png = each_named(drawn, function(name, model) {
        gate_chart(name, model, gate_data(name))
      }),
      mistakes.png = list(history_chart(drawn[settings$compared])),
      training.gif = training_frames(drawn[[settings$animated]], animated$x, animated$y, "update")
    )
  }
  new_findings(stats::setNames(models, paste(runs$gate, runs$tie)), list(weights = rows), figures)
}

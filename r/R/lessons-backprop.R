# One step of backpropagation by hand, a check of its gradient, and what many steps make of XOR.
# Both runs start from the same weights.

weight_nudge <- 2^-16

backprop_lesson <- function(settings) {
  xor <- gate_data("XOR")
  row <- list(x = xor$x[settings$row, , drop = FALSE], y = xor$y[settings$row])
  one_step <- fit_with(mlp_classifier, row, settings$network, max_epochs = 1, trace = TRUE,
                       classes = 0:1)
  trained <- fit_with(mlp_classifier, xor, settings$network, max_epochs = settings$epochs)
  step <- lapply(one_step$trace, c)
  places <- blackboard_places(trained$sizes)

  measured_slope <- function(place) {
    nudge <- weight_nudge * (seq_along(step$before) == place)
    cost_at <- function(weights) cost_and_gradient(one_step, row$x, row$y, weights)$cost
    (cost_at(step$before + nudge) - cost_at(step$before - nudge)) / (2 * weight_nudge)
  }
  hidden <- hidden_outputs(trained, xor$x)[[1]]
  outputs <- model_output(trained, xor$x, "prob")[, 2]
  ends <- strsplit(places$before, "_", fixed = TRUE)
  tables <- list(
    units = unname(Map(list, places$sum, step$sum, step$output, step$delta)),
    weights = lapply(weights_by_unit(places), function(at) {
      c(as.list(ends[[at]]), step$before[at], step$gradient[at], measured_slope(at), step$after[at])
    }),
    rows = lapply(seq_along(xor$y), function(at) {
      list(xor$x[at, ], xor$y[at], hidden[at, ], outputs[at])
    })
  )

  figures <- function() {
    start <- with_weights(one_step, step$before)
    list(
      start.png = c(list(network_chart(start)), activation_panels("sigmoid", slopes = TRUE)),
      training.gif = training_frames(trained, xor$x, xor$y),
      end.png = list(network_chart(trained), history_chart(trained)),
      hidden.png = hidden_charts(trained, xor$x, xor$y)
    )
  }
  new_findings(list(`one step` = one_step, trained = trained), tables, figures)
}

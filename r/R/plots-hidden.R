#' Plot a network's hidden units
#'
#' There is a panel for each first-layer unit's line and response, and one for the rows as the next
#' layer sees them. A wide layer shows its first eight units.
#'
#' @param model A model from [mlp_classifier()].
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' gate <- gate_data("XOR")
#' model <- mlp_classifier(gate$x, gate$y, hidden = 2, activation = "tanh", learning_rate = 0.05)
#' plot_hidden(model, gate$x, gate$y, file = tempfile(fileext = ".png"))
#' @export
plot_hidden <- function(model, x, y, columns = NULL, title = NULL, file = NULL, ...) {
  show_charts(hidden_charts(model, x, y, columns), title, file, ...)
}

# How many units a classifier's first hidden layer has, if it has one.
first_hidden_units <- function(model) {
  layers <- if (has_plot(model, "hidden")) ask(model, "layers")
  if (length(layers) > 1) ncol(layers[[1]]) else 0
}

shows_every_unit <- function(model) {
  is.null(model$plan$terms) && first_hidden_units(model) %in% seq_len(plot_style("most_units"))
}

# A panel for each unit, and one for their outputs.
hidden_charts <- function(model, x, y, columns = NULL) {
  check_classifier(model)
  if (first_hidden_units(model) == 0) {
    input_error("only a network with a hidden layer has hidden units")
  }
  if (!is.null(model$plan$terms)) {
    input_error("a hidden unit has a straight line only among plain columns")
  }
  plane <- new_plane(model, x, y, columns)
  mesh <- plane_mesh(plane)
  responses <- ask(model, "hidden_outputs", mesh$inputs)[[1]]
  lines <- unit_lines(model, plane, "its sum is 0")
  charts <- Map(function(line, unit) {
    cells <- matrix(responses[, unit], length(mesh$up))
    strength <- 0.5 * ((cells - min(cells)) / nonzero(max(cells) - min(cells)))
    image <- image_layer(plane$x_limits, plane$y_limits, array(2, dim(cells)), strength)
    ends <- number_text(range(cells), 2^30, 3)
    caption <- c(
      sprintf("The deeper the green, the higher its output: from %s to %s.", ends[1], ends[2]),
      as_sentence(line$remark), held_caption(plane$names, plane$shown)
    )
    plane_chart(plane, sprintf("Hidden unit h%d", unit), list(image, line$layer), list(), caption)
  }, lines, seq_along(lines))
  c(charts, list(next_layers_view(model, plane)))
}

as_sentence <- function(remark) sprintf("%s.", capitalized(remark))

# For the first units, the score_line() where the sum is zero.
unit_lines <- function(model, plane, label = "") {
  units <- utils::head(t(ask(model, "layers")[[1]]), plot_style("most_units"))
  lines <- in_data_units(model$plan, units)
  lapply(seq_len(nrow(lines)), function(unit) {
    score_line(lines[unit, ], plane, plot_style("ink"), label, "dashed", 1.2)
  })
}

next_layers_view <- function(model, plane) {
  outputs <- ask(model, "hidden_outputs", ready_inputs(plane$inputs))[[1]]
  layers <- ask(model, "layers")
  count <- ncol(outputs)
  seen <- plane_of(sprintf("output of h%d", seq_len(count)), model$classes, outputs, plane$labels)
  lines <- list()
  caption <- character(0)
  if (count > 2) {
    caption <- sprintf("These are the two of its %d inputs whose class means differ most.", count)
  } else if (length(layers) == 2 && length(plane$classes) == 2) {
    last <- layers[[2]]
    weights <- if (ncol(last) == 1) last[, 1] else last[, 2] - last[, 1]
    line <- score_line(weights, seen, plot_style("ink"), "the output's line", "solid")
    lines <- list(line$layer)
    caption <- as_sentence(line$remark)
  }
  plane_chart(seen, "What the next layer sees", lines, list(), caption)
}

plotted_scores <- (-500:500) / 100
rival_scores <- c(0, 2) # softmax needs other classes to share with

#' Plot activation functions from -5 to 5
#'
#' @param names One or several of the names that [activation()] takes; by default step, sigmoid,
#'   ReLU and tanh together.
#' @param slopes Also show the derivatives, by which backpropagation multiplies an error.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_activations()
#' plot_activations("sigmoid", slopes = TRUE)
#' @export
plot_activations <- function(names = NULL, title = NULL, file = NULL, slopes = FALSE, ...) {
  names <- names %||% plot_style("usual_activations")
  show_charts(activation_panels(names, slopes), title, file, ...)
}

# The output, or its slope, at each score.
activation_curve <- function(scores, name, slope = FALSE) {
  if (name != "softmax") return(activation(scores, name, slope))
  activation(cbind(scores, rival_scores[1], rival_scores[2]), name, slope)[, 1]
}

# One function has its slope on the same axes, and several have theirs on a second panel.
activation_panels <- function(names, slopes) {
  if (!slopes) return(list(activations_chart(names)))
  if (length(unique(names)) > 1) {
    return(list(activations_chart(names), activations_chart(names, slope = TRUE)))
  }
  curves <- lapply(c(output = FALSE, slope = TRUE), function(slope) {
    list(x = plotted_scores, y = activation_curve(plotted_scores, names[1], slope))
  })
  list(with_guides(titled_chart(curves_chart("", curves, "score", "output and slope"), names[1])))
}

# Together, the view stops short of the top of ReLU, so that the others keep their shape.
activations_chart <- function(names, slope = FALSE) {
  outputs <- lapply(unique(names), activation_curve, scores = plotted_scores, slope = slope)
  curves <- lapply(outputs, function(y) list(x = plotted_scores, y = y))
  names(curves) <- vapply(plot_style("activations")[unique(names)], `[[`, "", "title")
  words <- if (slope) c("Their slopes", "slope") else c("Activation functions", "output")
  chart <- curves_chart(words[1], curves, "score", words[2])
  if (length(curves) == 1) return(with_guides(titled_chart(chart, names[1])))
  with_guides(chart_with(chart, y_limits = padded_limits(pmax(-2, pmin(2, unlist(outputs))))))
}

titled_chart <- function(chart, name) {
  words <- plot_style("activations")[[name]]
  chart_with(chart, title = words$title, caption = words$caption)
}

with_guides <- function(chart) {
  guides <- list(line_layer(chart$x_limits, c(0, 0), plot_style("faint"), width = 0.5),
                 line_layer(c(0, 0), chart$y_limits, plot_style("faint"), width = 0.5))
  chart_with(chart, layers = c(guides, chart$layers))
}

# A figure for each function, and one of them all.
activation_figures <- function(names, slopes = FALSE) {
  figures <- lapply(c(as.list(names), list(names)), activation_panels, slopes)
  stats::setNames(figures, paste0(c(names, "activations"), ".png"))
}

most_listed_inputs <- 24 # whose names fit down the side

#' Plot a linear model's weights as pixels
#'
#' The inputs fill the picture row by row. With more than two classes there is a panel for each.
#'
#' @param model A perceptron or a logistic regression.
#' @param shape The picture's rows and columns. By default it is square if the number of inputs
#'   allows, and otherwise a column with the inputs' names.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_weights(perceptron(rbind(c(1, 1, 0, 0), c(1, 0, 1, 0)), c("flat", "upright")))
#' @export
plot_weights <- function(model, shape = NULL, title = NULL, file = NULL, ...) {
  show_charts(weights_charts(model, shape), title, file, ...)
}

# The weights are in the data's own units, and all panels share one scale.
weights_charts <- function(model, shape = NULL) {
  check_classifier(model)
  if (!has_plot(model, "weights")) {
    input_error("only a perceptron or logistic regression has a weight for each input")
  }
  slopes <- ask(model, "lines")[, -1, drop = FALSE]
  shape <- picture_shape(shape, ncol(slopes))
  classes <- utils::tail(short_labels(model$classes), nrow(slopes))
  lapply(seq_len(min(nrow(slopes), plot_style("most_classes"))), function(unit) {
    weights_chart(paste("Weights for", classes[unit]), slopes[unit, ], nonzero(max(abs(slopes))),
                  shape, short_labels(model$input_names))
  })
}

picture_shape <- function(shape, count) {
  side <- floor(sqrt(count))
  shape <- shape %||% if (side * side == count) c(side, side) else c(count, 1)
  if (!is.numeric(shape) || length(shape) != 2 || min(shape) < 1 || prod(shape) != count) {
    input_error("shape must be the rows and columns of a picture of ", count, " pixels")
  }
  shape
}

weights_chart <- function(title, weights, largest, shape, names) {
  x_limits <- c(0.5, shape[2] + 0.5)
  y_limits <- c(0.5, shape[1] + 0.5)
  listed <- shape[2] == 1 && shape[1] <= most_listed_inputs
  shares <- matrix(weights / largest, shape[1], byrow = TRUE)
  layers <- list(signed_layer(x_limits, y_limits, shares))
  if (listed || max(shape) <= 6) {
    layers[[2]] <- cell_text_layer(shape, weight_text(weights, largest))
  }
  chart <- new_chart(title, layers, x_limits, rev(y_limits), x_label = "pixel column",
                     y_label = "pixel row", square = shape[2] > 1, whole_x = TRUE, whole_y = TRUE,
                     key = list(label = "weight", limits = c(-largest, largest)))
  if (shape[2] > 1) return(chart)
  chart_with(chart, x_label = "in the data's own units", y_label = "input", x_ticks = "weight",
             y_ticks = if (listed) names)
}

# Three digits. What is only rounding error beside the largest weight is shown as 0.
weight_text <- function(weights, largest) {
  ifelse(abs(weights) <= largest * 2^-40, "0", decimal_text("%.3g", weights))
}

# Square pictures, one a row of `pixels`, three abreast in the colour of class `number`.
glyphs_chart <- function(pixels, names, number) {
  layers <- lapply(seq_along(names), function(row) {
    x <- 0:1 + 1.4 * ((row - 1) %% 3)
    y <- 0:1 + 1.5 * ((row - 1) %/% 3)
    ink <- matrix(pixels[row, ], sqrt(ncol(pixels)), byrow = TRUE)
    list(image_layer(x, y, 0 * ink + number, 0.08 + 0.92 * ink),
         line_layer(x[c(1, 2, 2, 1, 1)], y[c(1, 1, 2, 2, 1)], plot_style("faint"), width = 0.5),
         text_layer(x[1] + 0.5, y[2] + 0.18, names[row]))
  })
  height <- 1.5 * ceiling(length(names) / 3)
  new_chart("Glyphs", do.call(c, layers), c(-0.1, 3.9), c(height, -0.1), square = TRUE)
}

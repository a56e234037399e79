most_numbered_weights <- 6 # in a layer; with more, the numbers would overlap

#' Plot a network as a diagram
#'
#' There is a circle for each unit and a line for each weight: the thicker, the larger. A small
#' network also has its numbers written in, and a wide layer shows only its first units.
#'
#' @param model A network, a perceptron or a logistic regression.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_network(train_gate("AND"))
#' @export
plot_network <- function(model, title = NULL, file = NULL, ...) {
  show_charts(list(network_chart(model)), title, file, ...)
}

network_chart <- function(model) {
  check_model(model)
  whole <- ask(model, "layers") %||% input_error("this model has no weights to draw")
  most <- plot_style("most_units")
  sizes <- c(nrow(whole[[1]]) - 1, vapply(whole, ncol, 0))
  matrices <- lapply(whole, utils::head, c(most + 1, most))
  heights <- lapply(pmin(sizes, most), function(count) 1 - (seq_len(count) - 0.5) / count)
  largest <- nonzero(max(vapply(matrices, function(matrix) max(abs(matrix[-1, ])), 0)))
  counts <- vapply(matrices, function(matrix) length(matrix[-1, ]), 0)
  numbered <- all(counts <= most_numbered_weights)
  wiring <- Map(layer_wiring, matrices, seq_along(matrices), MoreArgs = list(heights, largest))
  part <- function(name) do.call(c, lapply(wiring, `[[`, name))

  outputs <- if (is.null(model$classes)) "output" else short_labels(model$classes)
  outputs <- ifelse(nchar(outputs) > 2, outputs, paste("class", outputs))
  ends <- list(short_labels(model$input_names), utils::tail(outputs, sizes[length(sizes)]))
  ends <- names_beside(utils::head(ends[[1]], most), utils::head(ends[[2]], most), heights)
  legend <- list(weight_line(numeric(0), numeric(0), -1, "negative weight"),
                 weight_line(numeric(0), numeric(0), 1, "positive weight"))
  layers <- c(legend, part("lines"), unit_circles(heights, numbered), if (numbered) part("numbers"),
              ends$layers)
  caption <- c(
    if (numbered) "The number in a unit is its bias." else "Thicker is larger.",
    if (max(sizes) > most) paste("Only the first", most, "units of a layer are drawn."),
    if (!is.null(model$plan$center)) "The weights meet standardised inputs."
  )
  title <- paste0(sub(" classifier$", "", declared(model$kind)$title), ": ",
                  paste(as.integer(sizes), collapse = "-"))
  new_chart(title, layers, ends$x_limits, c(0, 1), caption = caption)
}

# The `lines` that lead into the units at `depth`, and the `numbers` to write on them and in them.
layer_wiring <- function(matrix, depth, heights, largest) {
  right <- heights[[depth + 1]]
  weights <- c(t(matrix[-1, , drop = FALSE]))
  starts <- rep(heights[[depth]], each = length(right))
  ends <- rep(right, length(heights[[depth]]))
  list(
    lines = Map(function(start, end, share) weight_line(depth - 1:0, c(start, end), share),
                starts, ends, weights / largest),
    numbers = list(
      text_layer(rep(depth - 1 + 0.35, length(weights)), starts + 0.35 * (ends - starts),
                 weight_text(weights, largest), boxed = TRUE),
      text_layer(rep(depth, length(right)), right, weight_text(matrix[1, ], largest))
    )
  )
}

weight_line <- function(x, y, share, label = "") {
  line_layer(x, y, nth_style("colors", share > 0), label, if (share > 0) "solid" else "dashed",
             0.3 + 2 * abs(share))
}

unit_circles <- function(heights, numbered) {
  do.call(c, Map(function(height, depth) {
    across <- rep(depth, length(height))
    size <- if (numbered && depth > 0) 38 else 16
    list(points_layer(across, height, "#EEEEEE", "circle", size = size),
         points_layer(across, height, plot_style("ink"), "ring", size = size))
  }, heights, seq_along(heights) - 1))
}

# The names at both ends, and limits that leave room for them.
names_beside <- function(inputs, outputs, heights) {
  left <- 0.09 + 0.015 * min(22, max(nchar(inputs)))
  right <- 0.09 + 0.015 * min(22, max(nchar(outputs)))
  depth <- length(heights) - 1
  width <- depth / (1 - left - right)
  layers <- list(
    text_layer(rep(-0.04 * width, length(inputs)), heights[[1]], inputs, align = 1),
    text_layer(rep(depth + 0.08 * width, length(outputs)), heights[[depth + 1]], outputs, align = 0)
  )
  list(layers = layers, x_limits = c(-left * width, depth + right * width))
}

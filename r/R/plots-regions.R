most_mesh_numbers <- 2e7 # a model of very many inputs gets a coarser mesh

#' Plot the data, and a classifier's decision regions
#'
#' Each class has its own colour and marker. A plot is drawn on the current device, as one panel of
#' any `par(mfrow)` layout, and leaves the device's settings as they were.
#'
#' @param model A fitted classifier.
#' @param x,y Rows, as a data frame or matrix, and their labels.
#' @param shade Colour each region by its `"class"`, or more deeply with its `"score"` or `"prob"`.
#' @param columns The two inputs to show, by name or by number. Any others are held at their
#'   medians. By default, the two whose class means differ most.
#' @param title Replaces the usual one.
#' @param file Draw into this `.png`, `.pdf` or `.svg` file, and not on the current device.
#' @param ... `main`, `sub`, `xlab`, `ylab`, `xlim` and `ylim`, as for [plot()].
#' @return What was drawn, as a list of plain data, invisibly.
#' @examples
#' plot_data(iris[3:4], iris$Species)
#' plot_regions(knn_classifier(iris[3:4], iris$Species), iris, iris$Species, shade = "prob")
#' @export
plot_regions <- function(model, x, y, shade = "class", columns = NULL, title = NULL, file = NULL,
                         ...) {
  show_charts(list(regions_chart(model, x, y, shade, columns)), title, file, ...)
}

#' @rdname plot_regions
#' @export
plot_data <- function(x, y, columns = NULL, title = NULL, file = NULL, ...) {
  show_charts(list(data_chart(x, y, columns)), title, file, ...)
}

data_chart <- function(x, y, columns = NULL) {
  rows <- make_plan(x, y, plan_settings(takes_codes = TRUE))
  plane <- plane_of(rows$plan$input_names, rows$plan$classes, rows$x, rows$y, columns)
  plane_chart(plane, "The data", list(), list(), character(0))
}

# The mesh has the same number of cells whatever the data's range.
regions_chart <- function(model, x, y, shade = "class", columns = NULL) {
  plane <- new_plane(model, x, y, columns)
  possible <- declared(model$kind)$outputs
  if (!isTRUE(shade %in% possible)) {
    input_error("for this model, shade must be ", paste(possible, collapse = " or "))
  }
  mesh <- plane_mesh(plane)
  values <- model_output(model, mesh$inputs, shade)
  shading <- if (shade == "class") {
    list(image = class_image(plane, values))
  } else {
    graded_shading(plane, mesh, values, shade)
  }
  borders <- NULL
  if ("score" %in% possible && length(plane$classes) <= plot_style("most_classes")) {
    scores <- if (shade == "score") values else model_output(model, mesh$inputs, "score")
    borders <- region_borders(scores - least_score(model), mesh)
  }
  plane_chart(plane, declared(model$kind)$title, c(list(shading$image), borders), list(),
              c(held_caption(plane$names, plane$shown), shading$caption), key = shading$key)
}

# The centres of the cells along each axis, and a row of inputs for each cell.
plane_mesh <- function(plane) {
  side <- min(plot_style("mesh"), floor(sqrt(most_mesh_numbers / length(plane$plan$input_names))))
  shares <- (seq_len(side) - 0.5) / side
  across <- plane$x_limits[1] + shares * diff(plane$x_limits)
  up <- plane$y_limits[1] + shares * diff(plane$y_limits)
  inputs <- matrix(plane$medians, side * side, length(plane$medians), byrow = TRUE)
  inputs[, plane$shown] <- cbind(rep(across, each = side), up)[, seq_along(plane$shown)]
  list(across = across, up = up, inputs = encoded_rows(plane$plan, inputs))
}

# The classes predicted for the mesh, each in a pale shade of its points' colour.
class_image <- function(plane, numbers) {
  cells <- matrix(numbers, sqrt(length(numbers)))
  image_layer(plane$x_limits, plane$y_limits, cells, 0.22)
}

# An image of scores or probabilities, and the caption or the colour bar that explains it.
graded_shading <- function(plane, mesh, values, shade) {
  cells <- function(values) matrix(values, length(mesh$up))
  if (length(plane$classes) > 2) {
    best <- row_max(values)
    strength <- 0.05 + 0.45 * (best - min(best)) / nonzero(max(best) - min(best))
    measure <- if (shade == "score") "score" else "probability"
    winners <- cells(max.col(values, "first") - 1)
    return(list(image = image_layer(plane$x_limits, plane$y_limits, winners, strength),
                caption = paste0("The deeper the colour, the higher the winner's ", measure, ".")))
  }
  if (shade == "prob") {
    shares <- 2 * values[, 2] - 1
    key <- list(label = paste("probability of", plane$classes[2]), limits = c(0, 1))
  } else {
    largest <- nonzero(max(abs(values)))
    shares <- values / largest
    key <- list(label = paste("score for", plane$classes[2]), limits = c(-largest, largest))
  }
  list(image = signed_layer(plane$x_limits, plane$y_limits, cells(shares)), key = key)
}

# Lines where a class's lead over the best of the others is zero.
region_borders <- function(scores, mesh) {
  leads <- list(scores)
  if (is.matrix(scores)) {
    # Each of the first class's borders is also another's.
    leads <- lapply(2:ncol(scores), function(own) {
      scores[, own] - row_max(scores[, -own, drop = FALSE])
    })
  }
  lapply(Filter(function(lead) min(lead) < 0 && max(lead) > 0, leads), function(lead) {
    contour_layer(mesh$across, mesh$up, matrix(lead, length(mesh$up)), 0, plot_style("ink"))
  })
}

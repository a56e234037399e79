#' Plot a regression's line or curve through some rows
#'
#' @param model A fitted regression, of either kind.
#' @param x,y Rows, and their true numbers.
#' @param column The input to show, by name or by number. Any others are held at their medians. By
#'   default, the one that differs most between low targets and high ones.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_fit(linear_regression(dist ~ speed, cars), cars, cars$dist)
#' @export
plot_fit <- function(model, x, y, column = NULL, title = NULL, file = NULL, ...) {
  show_charts(list(fit_chart(model, x, y, column)), title, file, ...)
}

# The view is that of the rows, so it stays still as a model learns.
fit_chart <- function(model, x, y, column = NULL) {
  check_model(model)
  if (!has_plot(model, "fit")) {
    input_error("this plot is for a regression; plot a classifier's regions")
  }
  inputs <- encoded_matrix(model$plan, x)
  if (ncol(inputs) == 0) input_error("an intercept alone has no column to plot")
  truth <- as_numbers(y, nrow(inputs))
  shown <- if (is.null(column)) {
    telling_inputs(inputs, (truth > stats::median(truth)) + 0, 1)
  } else {
    named_inputs(column, model$plan$encoded_names)
  }
  if (length(shown) > 1) input_error("column must be one input")
  values <- input_of(inputs, shown)
  limits <- padded_limits(values)
  side <- plot_style("mesh")
  mesh <- matrix(medians_of(inputs), side, ncol(inputs), byrow = TRUE)
  across <- mesh[, shown] <- limits[1] + (seq_len(side) - 1) / (side - 1) * diff(limits)
  rows <- evenly_chosen(length(truth), plot_style("most_points"))
  names <- short_labels(model$plan$encoded_names)
  curve <- model_output(model, encoded_rows(model$plan, mesh), "number")
  view <- padded_limits(truth, 0.15)
  is_seen <- max(curve) > view[1] && min(curve) < view[2]
  layers <- list(
    points_layer(values[rows], truth[rows], nth_style("colors", 0), "circle",
                 paste(length(rows), "rows")),
    line_layer(across, curve, plot_style("ink"),
               if (is_seen) "predicted" else "predicted (out of view)")
  )
  new_chart(declared(model$kind)$title, layers, limits, view,
            x_label = names[shown], y_label = "target", caption = held_caption(names, shown))
}

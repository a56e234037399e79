#' Plot predictions against the truth
#'
#' `plot_confusion()` shows how often each true label is predicted as each class.
#' `plot_predictions()` shows a regression's predictions against the true numbers.
#'
#' @param model A fitted model.
#' @param x,y Rows, and their true labels or numbers.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_confusion(perceptron(Species ~ ., iris), iris, iris$Species)
#' plot_predictions(mlp_regressor(mpg ~ wt, mtcars, hidden = 8), mtcars, mtcars$mpg)
#' @export
plot_confusion <- function(model, x, y, title = NULL, file = NULL, ...) {
  show_charts(list(confusion_chart(model, x, y)), title, file, ...)
}

#' @rdname plot_confusion
#' @export
plot_predictions <- function(model, x, y, title = NULL, file = NULL, ...) {
  show_charts(list(predictions_chart(model, x, y)), title, file, ...)
}

# With many classes the cells are only shaded, and the classes numbered.
confusion_chart <- function(model, x, y) {
  check_classifier(model)
  guesses <- without_notes(model_output(model, x, "class"))
  truth <- class_numbers(y, length(guesses), model$classes)
  count <- length(model$classes)
  counts <- matrix(tabulate(truth + count * guesses + 1, count * count), count)
  limits <- c(0.5, count + 0.5)
  layers <- list(image_layer(limits, limits, 0 * counts, 0.6 * (counts / pmax(1, rowSums(counts)))))
  names <- NULL
  if (count <= plot_style("most_classes")) {
    layers[[2]] <- cell_text_layer(dim(counts), sprintf("%d", t(counts)))
    names <- short_labels(model$classes)
  }
  new_chart(sprintf("Confusion matrix: %d of %d right", sum(diag(counts)), length(truth)), layers,
            limits, rev(limits), x_label = "predicted class", y_label = "true class",
            x_ticks = names, y_ticks = names,
            caption = c("Shaded by the share of each true class.", weights_caption(model)))
}

# A perfect regression has every point on the diagonal.
predictions_chart <- function(model, x, y) {
  check_model(model)
  if (!has_output(model, "number")) {
    input_error("this plot is for a regression; plot a classifier's confusion matrix")
  }
  guesses <- without_notes(model_output(model, x, "number"))
  truth <- as_numbers(y, length(guesses))
  limits <- padded_limits(c(truth, guesses))
  rows <- evenly_chosen(length(truth), plot_style("most_points"))
  layers <- list(
    line_layer(limits, limits, plot_style("faint"), "perfect", "dashed", 1),
    points_layer(truth[rows], guesses[rows], nth_style("colors", 0), "circle",
                 paste(length(rows), "rows"))
  )
  new_chart(declared(model$kind)$title, layers, limits, limits, x_label = "true",
            y_label = "predicted")
}

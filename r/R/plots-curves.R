history_measures <- c("mistakes", "cost", "loss")
usual_max_k <- 40

#' Plot how training went
#'
#' @param models A fitted model, or a named list of them. The error of a run that diverged may stand
#'   for a model.
#' @param measure `"mistakes"`, `"cost"` or `"loss"`; by default the first that the models have.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' plot_history(list(AND = train_gate("AND"), NOR = train_gate("NOR")))
#' @export
plot_history <- function(models, measure = NULL, title = NULL, file = NULL, ...) {
  show_charts(list(history_chart(models, measure)), title, file, ...)
}

#' Plot accuracy against the number of neighbours
#'
#' @param model A model from [knn_classifier()].
#' @param x,y Any test rows and their labels, for a curve beside that of the training rows.
#' @param max_k The largest k; by default 40.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' odd <- seq(1, 150, 2)
#' plot_accuracy_by_k(knn_classifier(Species ~ ., iris[odd, ]), iris[-odd, ], iris$Species[-odd])
#' @export
plot_accuracy_by_k <- function(model, x = NULL, y = NULL, max_k = NULL, title = NULL, file = NULL,
                               ...) {
  show_charts(list(accuracy_by_k_chart(model, x, y, max_k)), title, file, ...)
}

# A run's colour goes by its place, or by that `among` the runs of neighbouring panels.
history_chart <- function(models, measure = NULL, among = NULL) {
  models <- named_models(models)
  measure <- checked_measure(models, measure)
  curves <- list()
  for (place in seq_along(models)) {
    name <- names(models)[place]
    history <- models[[place]]$history
    # Some histories begin with the start, as step 0.
    steps <- seq(to = models[[place]]$n_iter, length.out = length(history[[measure]]))
    look <- if (nzchar(name)) run_look(match(name, among %||% names(models)) - 1)
    label <- if (nzchar(name)) name else "training rows"
    curves[[label]] <- list(x = steps, y = history[[measure]], look = look)
    if (!is.null(history$validation_loss)) {
      look <- if (nzchar(name)) list(color = look$color, dash = "dotted", marker = "ring")
      label <- trimws(paste(name, "validation rows"))
      curves[[label]] <- list(x = steps, y = history$validation_loss, look = look)
    }
  }
  words <- unique(vapply(models, function(model) declared(model$kind)$step, ""))
  step <- if (length(words) == 1) words else "epoch"
  title <- paste(capitalized(measure), "by", step)
  values <- unlist(lapply(curves, `[[`, "y"))
  if (length(values) == 0) {
    input_error("there is no history to plot: training diverged in its first epoch")
  }
  with_history_scale(curves_chart(title, curves, step, measure), measure, values)
}

checked_measure <- function(models, measure) {
  kept <- lapply(models, function(model) names(model$history))
  possible <- Reduce(intersect, kept, history_measures)
  if (length(possible) == 0 || length(models) == 0) {
    input_error("there is no history to plot: no measure is kept by all of these models")
  }
  if (!is.null(measure) && !isTRUE(measure %in% possible)) {
    input_error("here the measure must be ", paste(possible, collapse = " or "))
  }
  measure %||% possible[1]
}

with_history_scale <- function(chart, measure, values) {
  if (measure != "mistakes" && min(values) > 0 && max(values) > 100 * min(values)) {
    return(chart_with(chart, log_y = TRUE, y_limits = c(min(values) / 1.5, max(values) * 1.5),
                      y_label = paste(measure, "(log scale)")))
  }
  chart_with(chart, y_limits = padded_limits(c(values, 0)), whole_y = measure == "mistakes")
}

# A training row counts itself among its neighbours.
accuracy_by_k_chart <- function(model, x = NULL, y = NULL, max_k = NULL) {
  check_model(model)
  if (!has_plot(model, "accuracy_by_k")) {
    input_error("accuracy against k needs a nearest neighbours model")
  }
  max_k <- max_k %||% min(usual_max_k, model$n_rows)
  curve <- function(x, y) {
    list(y = without_notes(ask(model, "accuracy_by_k", x, y, max_k)), x = seq_len(max_k))
  }
  rows <- evenly_chosen(model$n_rows, plot_style("most_points"))
  curves <- list(`training rows` = curve(ready_inputs(model$rows[rows, , drop = FALSE]),
                                         model$classes[model$labels[rows] + 1]))
  if (!is.null(x)) curves[["test rows"]] <- curve(x, y)
  chart <- curves_chart("Accuracy against k", curves, "k, the number of neighbours", "accuracy")
  if (length(rows) < model$n_rows) {
    chart$caption <- sprintf("%d of the %d training rows are scored.", length(rows), model$n_rows)
  }
  chart
}

# Named curves, told apart by dashes as well as by colour. Short ones show their points.
curves_chart <- function(title, curves, x_label, y_label) {
  layers <- Map(function(name, curve, number) {
    look <- curve$look %||% run_look(number, skipped = 0)
    line <- line_layer(curve$x, curve$y, look$color, name, look$dash, 1.6)
    points <- points_layer(curve$x, curve$y, look$color, look$marker, size = 6)
    if (length(curve$x) <= usual_max_k) list(line, points) else list(line)
  }, names(curves), curves, seq_along(curves) - 1)
  along <- function(side) unlist(lapply(curves, `[[`, side))
  new_chart(title, do.call(c, unname(layers)), padded_limits(along("x"), 0.04),
            padded_limits(along("y")), x_label = x_label, y_label = y_label, whole_x = TRUE)
}

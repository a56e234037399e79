# How well a classifier of two classes ranks some rows, and whether its probabilities hold.

calibration_bins <- 10

#' Plot ROC, precision-recall and calibration curves
#'
#' `plot_roc()` and `plot_precision_recall()` show every threshold. `plot_calibration()` shows how
#' often rows are positive against their predicted probability, in ten bins.
#'
#' @param models A fitted classifier of two classes, or a named list of them.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' model <- logistic_regression(am ~ wt, mtcars)
#' plot_roc(model, mtcars, mtcars$am)
#' plot_precision_recall(model, mtcars, mtcars$am)
#' plot_calibration(model, mtcars, mtcars$am)
#' @export
plot_roc <- function(models, x, y, title = NULL, file = NULL, ...) {
  show_charts(list(roc_chart(models, x, y)), title, file, ...)
}

#' @rdname plot_roc
#' @export
plot_precision_recall <- function(models, x, y, title = NULL, file = NULL, ...) {
  show_charts(list(precision_recall_chart(models, x, y)), title, file, ...)
}

#' @rdname plot_roc
#' @export
plot_calibration <- function(models, x, y, title = NULL, file = NULL, ...) {
  show_charts(list(calibration_chart(models, x, y)), title, file, ...)
}

# Tied rows make a slope.
roc_chart <- function(models, x, y) {
  curves <- lapply(ranked_runs(models, x, y, "score"), function(run) {
    cuts <- above_each_cut(run$truth == 1, run$scores, 1)
    area <- decimal_text("AUC %.3f", roc_area(run$truth, cbind(run$scores, run$scores), 1))
    run$name <- trimws(paste(run$name, area))
    ranking_curve(cuts$alarms / max(cuts$alarms), cuts$hits / max(cuts$hits), run)
  })
  ranking_chart("ROC curve", c(list(guide_line(c(0, 1), "guessing")), curves),
                "false positive rate", "true positive rate", models)
}

# It goes in steps, as no threshold gives what lies between two points.
precision_recall_chart <- function(models, x, y) {
  runs <- ranked_runs(models, x, y, "score")
  curves <- lapply(runs, function(run) {
    cuts <- above_each_cut(run$truth == 1, run$scores, 1)
    recall <- rep(cuts$hits / max(cuts$hits), each = 2)
    precision <- (cuts$hits / (cuts$hits + cuts$alarms))[-1]
    ranking_curve(recall[-c(1, length(recall))], rep(precision, each = 2), run)
  })
  share <- sum(runs[[1]]$truth) / length(runs[[1]]$truth)
  ranking_chart("Precision and recall", c(list(guide_line(c(share, share), "guessing")), curves),
                "recall", "precision", models)
}

# The bins are of equal width, and an empty one has no point.
calibration_chart <- function(models, x, y) {
  layers <- lapply(ranked_runs(models, x, y, "prob"), function(run) {
    edges <- seq_len(calibration_bins - 1) / calibration_bins
    bins <- findInterval(run$scores, edges, left.open = TRUE)
    means <- function(values) {
      vapply(sort(unique(bins)), function(bin) weighted_mean(values, (bins == bin) + 0), 0)
    }
    said <- means(run$scores)
    seen <- means(run$truth)
    list(ranking_curve(said, seen, run), points_layer(said, seen, run$look$color, run$look$marker))
  })
  ranking_chart("Calibration", c(list(guide_line(c(0, 1), "perfect")), do.call(c, layers)),
                "predicted probability", "share that is positive", models)
}

# Each model's `name` and `look`, the `truth`, and as `scores` its probabilities if it has any.
ranked_runs <- function(models, x, y, least) {
  models <- named_models(models)
  if (length(unique(lapply(models, function(model) label_text(model$classes)))) != 1) {
    input_error("these plots need models that all have the same two classes")
  }
  unname(Map(function(model, name, place) {
    kind <- if (has_output(model, "prob")) "prob" else least
    if (length(model$classes) != 2 || !has_output(model, kind)) {
      input_error("this plot is for two classes, and calibration needs probabilities")
    }
    values <- without_notes(model_output(model, x, kind))
    truth <- class_numbers(y, NROW(values), model$classes)
    if (min(truth) == max(truth)) input_error("this plot needs rows of both classes")
    list(name = name, look = run_look(place - 1), truth = truth,
         scores = if (kind == "prob") values[, 2] else values)
  }, models, names(models), seq_along(models)))
}

guide_line <- function(y, label) line_layer(c(0, 1), y, plot_style("faint"), label, "dotted", 1)

ranking_curve <- function(x, y, run) {
  kept <- evenly_chosen(length(x), plot_style("most_points"))
  label <- if (nzchar(run$name)) run$name else "the model"
  line_layer(x[kept], y[kept], run$look$color, label, run$look$dash, 1.6)
}

ranking_chart <- function(title, layers, x_label, y_label, models) {
  positive <- short_labels(named_models(models)[[1]]$classes)[2]
  new_chart(title, layers, c(-0.03, 1.03), c(-0.03, 1.03), x_label = x_label, y_label = y_label,
            caption = c(paste0("The positive class is ", positive, "."), weights_caption(models)))
}

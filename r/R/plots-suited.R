#' Plot a fitted model
#'
#' @param x A fitted model.
#' @param newdata,targets Rows and their labels or numbers, for the kinds of plot that show them.
#' @param kind `"regions"`, `"boundaries"`, `"confusion"`, `"predictions"`, `"fit"`, `"cost"`,
#'   `"hidden"`, `"roc"`, `"precision_recall"`, `"calibration"`,
#'   `"history"`, `"weights"`, `"network"` or `"accuracy_by_k"`. Given rows, the default
#'   is a classifier's regions, a linear regression's line or a network regression's predictions.
#'   Otherwise it is the history (for neighbours, accuracy against k).
#' @param ... Further arguments of that kind's function, such as [plot_regions()], and `main`,
#'   `sub`, `xlab`, `ylab`, `xlim` and `ylim`.
#' @inherit plot_regions return
#' @examples
#' model <- perceptron(Species ~ Petal.Length + Petal.Width, iris)
#' plot(model)
#' plot(model, iris, iris$Species)
#' plot(model, iris, iris$Species, kind = "confusion")
#' @export
plot.twinceptron_model <- function(x, newdata = NULL, targets = NULL, kind = NULL, ...) {
  of_rows <- list(regions = plot_regions, boundaries = plot_boundaries, confusion = plot_confusion,
                  predictions = plot_predictions, fit = plot_fit, cost = plot_cost,
                  hidden = plot_hidden, roc = plot_roc, precision_recall = plot_precision_recall,
                  calibration = plot_calibration)
  plots <- c(of_rows, history = plot_history, weights = plot_weights, network = plot_network,
             accuracy_by_k = plot_accuracy_by_k)
  suited <- declared(x$kind)$plots # by default the first that takes rows, or that needs none
  kind <- kind %||% suited[suited %in% names(of_rows) == !is.null(newdata)][1]
  if (!isTRUE(kind %in% names(plots))) input_error("kind must be one of ", toString(names(plots)))
  if (kind %in% names(of_rows) && is.null(newdata)) {
    input_error("a plot of the ", kind, " needs rows and their targets")
  }
  if (!kind %in% c(names(of_rows), "accuracy_by_k")) return(plots[[kind]](x, ...))
  plots[[kind]](x, newdata, targets, ...)
}

# Every figure that suits the model, given the `x` and `y` of its training and any test rows.
model_figures <- function(model, training, test) {
  judged <- test %||% training
  outcome <- function(chart_of) {
    chart <- chart_of(model, judged$x, judged$y)
    which <- if (is.null(test)) "The training rows." else "The test rows."
    list(chart_with(chart, caption = c(which, chart$caption)))
  }
  ranking <- function(chart_of) {
    if (length(model$classes) == 2 && length(unique(judged$y)) == 2) outcome(chart_of)
  }
  shade <- if (has_output(model, "prob")) "prob" else "class"
  count <- length(model$input_names) # a table of 4 or 9 columns is seldom a picture
  descends <- has_cost_chart(model) && model$options$optimizer == "gd"
  suited <- if (count > 0) declared(model$kind)$plots else "history"
  figures <- lapply(stats::setNames(suited, paste0(suited, ".png")), function(name) {
    switch(name,
      regions = list(regions_chart(model, training$x, training$y, shade)),
      confusion = outcome(confusion_chart),
      predictions = outcome(predictions_chart),
      accuracy_by_k = list(accuracy_by_k_chart(model, test$x, test$y)),
      history = list(history_chart(model)),
      network = list(network_chart(model)),
      boundaries = if (is_linear(model)) list(boundaries_chart(model, training$x, training$y)),
      roc = ranking(roc_chart),
      precision_recall = ranking(precision_recall_chart),
      calibration = ranking(calibration_chart),
      fit = list(fit_chart(model, training$x, training$y)),
      cost = if (descends) list(cost_chart(model, training$x, training$y)),
      hidden = if (shows_every_unit(model)) hidden_charts(model, training$x, training$y),
      weights = weights_charts(model, if (count <= most_listed_inputs) c(count, 1))
    )
  })
  Filter(Negate(is.null), figures)
}

#' Plot the straight lines that divide two classes
#'
#' @param models A perceptron or logistic regression, for its line at the start and at the end of
#'   training; or a named list of them, for their lines together.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' gate <- gate_data("AND")
#' models <- list(fire = train_gate("AND"), hold = train_gate("AND", tie = "hold"))
#' plot_boundaries(models, gate$x, gate$y)
#' @export
plot_boundaries <- function(models, x, y, columns = NULL, title = NULL, file = NULL, ...) {
  show_charts(list(boundaries_chart(models, x, y, columns)), title, file, ...)
}

# One model's start is faint and its end dark. Several have the colours of their histories.
boundaries_chart <- function(models, x, y, columns = NULL) {
  looks <- lapply(seq_along(models) - 1, run_look)
  if (inherits(models, "twinceptron_model")) {
    models <- list(start = at_start(models), end = models)
    looks <- list(list(color = plot_style("faint"), dash = "dashed"),
                  list(color = plot_style("ink"), dash = "solid"))
  }
  models <- named_models(models)
  for (model in models) check_linear(model)
  if (length(unique(lapply(models, `[[`, "input_names"))) != 1) {
    input_error("boundaries need one or more models, all with the same inputs")
  }
  plane <- new_plane(models[[1]], x, y, columns)
  lines <- unname(Map(function(name, model, look) {
    boundary_layer(model, plane, look$color, name, look$dash)
  }, names(models), models, looks))
  remarks <- lapply(lines, function(line) sprintf("%s: %s.", line$layer$label, line$remark))
  plane_chart(plane, "Decision boundaries", lapply(lines, `[[`, "layer"), list(),
              c(held_caption(plane$names, plane$shown), unlist(remarks)))
}

# A gate's regions, with the line that training started from.
gate_chart <- function(name, model, gate) {
  chart <- regions_chart(model, gate$x, gate$y)
  plane <- new_plane(model, gate$x, gate$y)
  start <- boundary_layer(at_start(model), plane, plot_style("faint"), "start", "dashed")
  end <- boundary_layer(model, plane, plot_style("ink"), "end", "solid")
  outcome <- if (model$converged) "solved in" else "unsolved after"
  tie <- sprintf("A point on the line gives %d.", model$options$tie == "fire")
  chart_with(
    chart,
    title = paste0(name, ": ", outcome, " ", counted(model$n_iter, "epoch")),
    layers = c(chart$layers[1], list(start$layer, end$layer), utils::tail(chart$layers, 2)),
    caption = c(paste0("Weights, bias first: ", vector_text(model$weights), "."),
                if (is.null(end$remark)) tie else paste0("end: ", end$remark, "."))
  )
}

# Whether a single straight line is the model's whole boundary.
is_linear <- function(model) {
  has_plot(model, "boundaries") && is.null(model$plan$terms) && length(model$classes) == 2
}

check_linear <- function(model) {
  check_classifier(model)
  if (!is_linear(model)) {
    input_error("only a perceptron or logistic regression of two classes and plain columns ",
                "has one line; plot the regions")
  }
}

# The model as it was before training.
at_start <- function(model) {
  check_linear(model)
  with_weights(model, ask(model, "weight_path")[1, ])
}

# The score_line() of a model that has one.
boundary_layer <- function(model, plane, ...) {
  weights <- ask(model, "lines")[1, ]
  score_line(replace(weights, 1, weights[1] - least_score(model)), plane, ...)
}

# The `layer` where an intercept and slopes score zero, and a `remark` if there is no line to see.
score_line <- function(weights, plane, color, label, dash, width = 2) {
  slopes <- weights[-1]
  offset <- weights[1] + total(c(0, (slopes * plane$medians)[-plane$shown]))
  across <- slopes[plane$shown[1]]
  up <- c(slopes[plane$shown], 0)[2]
  x <- plane$x_limits
  y <- plane$y_limits
  corners <- outer(offset + across * x, up * y, `+`)
  remark <- NULL
  if (across == 0 && up == 0) {
    remark <- "no line, as the weights of these inputs are 0"
  } else if (min(corners) > 0 || max(corners) < 0) {
    remark <- "the line is out of view"
  } else if (abs(up) * diff(y) >= abs(across) * diff(x)) {
    y <- -(offset + across * x) / up
  } else { # steep, or vertical
    x <- -(offset + up * y) / across
  }
  if (!is.null(remark)) x <- y <- numeric(0)
  list(layer = line_layer(x, y, color, label, dash, width), remark = remark)
}

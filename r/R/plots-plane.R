# Rows seen in the plane of two of a model's inputs, with any others held at their medians.

few_values <- 10

check_classifier <- function(model) {
  check_model(model)
  if (!has_output(model, "class")) input_error("this plot needs a fitted twinceptron classifier")
}

has_plot <- function(model, name) name %in% declared(model$kind)$plots

# The score from which the positive class is predicted: the log odds of any threshold.
least_score <- function(model) {
  threshold <- model$options[["threshold"]]
  if (is.null(threshold)) 0 else twin_log(threshold / (1 - threshold))
}

# One model, or a list of them, as a list with names. The error of a run that diverged stands for
# that run.
named_models <- function(models) {
  if (inherits(models, c("twinceptron_model", "condition")) || !is.list(models)) {
    models <- stats::setNames(list(models), "")
  }
  models <- lapply(models, function(each) {
    if (inherits(each, "twinceptron_divergence")) each$run else each
  })
  for (model in models) check_model(model)
  stats::setNames(models, short_labels(names(models) %||% sprintf("model %d", seq_along(models))))
}

# `columns` are two inputs, by name or by number. With a single input, each class gets a height of
# its own in place of the second. `inputs` are all of them, in the data's own units.
new_plane <- function(model, x, y, columns = NULL) {
  check_classifier(model)
  inputs <- encoded_matrix(model$plan, x)
  labels <- class_numbers(y, nrow(inputs), model$classes)
  c(plane_of(model$plan$encoded_names, model$classes, inputs, labels, columns), model["plan"])
}

# A plot is given no weights, so it says so of a model whose rows had their own.
weights_caption <- function(models) {
  had_own <- function(fit) !is.null(fit$plan$mean_weight) && is.null(fit$options$class_weight)
  if (any(vapply(named_models(models), had_own, NA))) {
    "Each row counts once here, whatever its weight."
  }
}

# The plane of rows to which a plan has been applied.
plane_of <- function(names, classes, inputs, labels, columns = NULL) {
  if (length(names) == 0) input_error("an intercept alone has no column to plot")
  shown <- if (is.null(columns)) {
    telling_inputs(inputs, labels, 2)
  } else {
    named_inputs(columns, names)
  }
  across <- input_of(inputs, shown[1])
  if (length(shown) == 2) {
    up <- input_of(inputs, shown[2])
    limits <- lapply(list(across, up), padded_limits, if (nrow(inputs) > 8) 0.08 else 0.4)
  } else {
    up <- labels + 1
    limits <- list(padded_limits(across), c(0.5, length(classes) + 0.5))
  }
  list(inputs = inputs, labels = labels, shown = shown,
       medians = medians_of(inputs),
       across = across, up = up, x_limits = limits[[1]], y_limits = limits[[2]],
       names = short_labels(names),
       classes = short_labels(classes, plot_style("class_letters")))
}

# That of a category's input is 1 if most rows have it.
medians_of <- function(inputs) {
  medians <- apply(cells_of(inputs), 2, stats::median)
  if (!is_coded(inputs)) return(medians)
  counts <- tabulate(inputs$places[inputs$cells != 0], ncol(inputs))
  of_levels <- (sign(2 * counts - nrow(inputs)) + 1) / 2
  ifelse(are_numbers(inputs), for_inputs(inputs, medians), of_levels)
}

# Those whose class means differ most. Inputs with few values, which pile up, come last.
telling_inputs <- function(inputs, labels, count) {
  rows <- evenly_chosen(length(labels), plot_style("most_points"))
  inputs <- scale(dense(inputs[rows, , drop = FALSE]), scale = FALSE)
  between <- colSums(rowsum(inputs, labels[rows])^2 / c(table(labels[rows])))
  shares <- round(between / pmax(colSums(inputs * inputs), 1e-300), 9)
  few <- apply(inputs, 2, function(values) length(unique(values))) < few_values
  sort(utils::head(order(few, -shares), count))
}

named_inputs <- function(columns, names) {
  shown <- match(columns, if (is.character(columns)) names else seq_along(names))
  if (anyNA(shown) || anyDuplicated(shown) || !length(shown) %in% 1:2) {
    input_error("columns must be one or two of ", toString(utils::head(names, 20)),
                ", by name or by number from 1")
  }
  shown
}

# Says so if the picture is only a slice through the inputs.
held_caption <- function(names, shown) {
  others <- names[-shown]
  if (length(others) == 0) return(character(0))
  count <- length(others)
  which <- if (count <= 3) toString(others) else paste("the other", count, "inputs")
  c(paste0("Held at their medians: ", which, "."), "A point can lie off this slice.")
}

# The rows as points, between the layers `below` and `above`.
plane_chart <- function(plane, title, below, above, caption, ...) {
  rows <- evenly_chosen(length(plane$labels), plot_style("most_points"))
  most <- plot_style("most_classes")
  if (length(rows) < length(plane$labels)) {
    caption <- c(caption, paste(length(rows), "of the", length(plane$labels), "rows are drawn."))
  }
  if (length(plane$classes) > most) {
    caption <- c(caption, paste("The legend has the first", most, "classes."))
  }
  size <- if (length(rows) <= 8) 11 else if (length(rows) <= 300) 7 else 5
  opacity <- if (length(rows) > 300) "99" # so that no class hides another in a crowd
  points <- lapply(seq_along(plane$classes) - 1, function(number) {
    own <- rows[plane$labels[rows] == number]
    points_layer(plane$across[own], plane$up[own], paste0(nth_style("colors", number), opacity),
                 nth_style("markers", number), if (number < most) plane$classes[number + 1] else "",
                 size)
  })
  flat <- length(plane$shown) == 1
  new_chart(title, c(below, points, above), plane$x_limits, plane$y_limits,
            x_label = plane$names[plane$shown[1]],
            y_label = if (flat) "class" else plane$names[plane$shown[2]],
            y_ticks = if (flat) plane$classes, caption = caption, ...)
}

# The frames of a training animation.
#
# A classifier with one line has that line before and after a step, the regions after it, and the
# rows at fault. A network has its probabilities, and a regression its curve, from the start on.

needs_trace <- "to animate by update, fit with trace on, and give the training rows"

# A long run is thinned, with the first and the last.
training_frames <- function(model, x, y, by = "epoch", columns = NULL) {
  if (!isTRUE(by %in% c("epoch", "update"))) input_error("by must be epoch or update")
  check_model(model)
  if (any(has_plot(model, c("hidden", "fit")))) return(stage_frames(model, x, y, by, columns))
  if (!is_linear(model)) {
    input_error("only a network, a regression or a line between two classes is animated")
  }
  plane <- new_plane(model, x, y, columns)
  if (by == "epoch" || identical(model$options$update, "batch")) { # which updates once an epoch
    return(path_frames(model, plane, ask(model, "weight_path"), declared(model$kind)$step))
  }
  if (!is.null(model$options$update)) return(update_frames(model, plane))
  path_frames(model, plane, ask(model, "update_path") %||% input_error(needs_trace), by)
}

stage_frames <- function(model, x, y, by, columns) {
  path <- if (by == "update") ask(model, "update_path") %||% input_error(needs_trace)
  count <- if (is.null(path)) model$n_iter else nrow(path) - 1
  step <- capitalized(if (is.null(path)) declared(model$kind)$step else by)
  # Most of the change comes early, so the frames start close together.
  most <- plot_style("most_frames") - 1
  done <- unique(pmin(count, 0:most + ((0:most)^2 * max(0, count - most)) %/% most^2))
  stages <- if (!is.null(path)) asplit(path, 1)[done + 1]
  stages <- stages %||% ask(model, "weights_after", done, x, y)
  Map(function(at, weights) {
    title <- sprintf("%s %d of %d", step, at, count)
    stage_frame(with_weights(model, c(weights)), x, y, columns, title)
  }, done, stages)
}

stage_frame <- function(model, x, y, columns, title) {
  if (has_plot(model, "fit")) return(chart_with(fit_chart(model, x, y, columns), title = title))
  chart <- regions_chart(model, x, y, "prob", columns)
  plane <- new_plane(model, x, y, columns)
  wrong <- sum(model_output(model, encoded_rows(model$plan, plane$inputs), "class") != plane$labels)
  if (shows_every_unit(model)) {
    chart$layers <- append(chart$layers, lapply(unit_lines(model, plane), `[[`, "layer"), 1)
    chart$caption <- c("A hidden unit's sum is 0 on a dashed line.", chart$caption)
  }
  chart_with(chart, title = sprintf("%s: %d wrong", title, wrong))
}

path_frames <- function(model, plane, path, step) {
  count <- nrow(path) - 1
  lapply(evenly_chosen(max(1, count), plot_style("most_frames")), function(place) {
    guesses <- model_output(with_weights(model, path[place, ]), ready_inputs(plane$inputs), "class")
    wrong <- which(guesses != plane$labels)
    done <- min(place, count)
    title <- sprintf("%s %d of %d: %d wrong before it", capitalized(step), done, count,
                     length(wrong))
    training_frame(model, plane, title, path[place, ], path[done + 1, ], wrong)
  })
}

update_frames <- function(model, plane) {
  trace <- model$trace
  if (is.null(trace) || length(plane$labels) != model$n_rows) input_error(needs_trace)
  updates <- which(trace$error != 0)
  if (length(updates) == 0) { # the start may be right already
    return(path_frames(model, plane, ask(model, "weight_path"), "epoch"))
  }
  lapply(evenly_chosen(length(updates), plot_style("most_frames")), function(place) {
    at <- updates[place]
    title <- sprintf("Update %d of %d: epoch %d, row %d", place, length(updates), trace$epoch[at],
                     trace$row[at])
    training_frame(model, plane, title, trace$before[at, ], trace$after[at, ], trace$row[at])
  })
}

training_frame <- function(model, plane, title, before, after, wrong) {
  moment <- function(name, weights, color, dash) {
    line <- boundary_layer(with_weights(model, weights), plane, plot_style(color), name, dash)
    numbers <- paste0("weights ", vector_text(utils::head(weights, 3)),
                      if (length(weights) > 3) ", ...")
    list(layer = line$layer, caption = paste0(name, ": ", line$remark %||% numbers))
  }
  moments <- list(moment("before", before, "faint", "dashed"),
                  moment("after", after, "ink", "solid"))
  wrong <- wrong[evenly_chosen(length(wrong), plot_style("most_points"))]
  rings <- points_layer(plane$across[wrong], plane$up[wrong], plot_style("ink"), "ring",
                        "at fault", 15)
  regions <- model_output(with_weights(model, after), plane_mesh(plane)$inputs, "class")
  below <- c(list(class_image(plane, regions)), lapply(moments, `[[`, "layer"))
  plane_chart(plane, title, below, list(rings),
              c(held_caption(plane$names, plane$shown), vapply(moments, `[[`, "", "caption")))
}

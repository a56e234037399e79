# The frames of a training animation: the line before and after a step, and the rows at fault. The
# regions are those after the step.

# A long run is thinned to evenly spaced steps, with the first and the last.
training_frames <- function(model, x, y, by = "epoch", columns = NULL) {
  if (!isTRUE(by %in% c("epoch", "update"))) input_error("by must be epoch or update")
  check_linear(model)
  plane <- new_plane(model, x, y, columns)
  # A batch learner makes one update in each epoch.
  online <- identical(model$options$update, "online")
  if (by == "update" && online) update_frames(model, plane) else epoch_frames(model, plane)
}

epoch_frames <- function(model, plane) {
  path <- ask(model, "weight_path")
  step <- capitalized(declared(model$kind)$step)
  count <- nrow(path) - 1
  lapply(evenly_chosen(max(1, count), plot_style("most_frames")), function(place) {
    guesses <- model_output(with_weights(model, path[place, ]), ready_inputs(plane$inputs), "class")
    wrong <- which(guesses != plane$labels)
    done <- min(place, count)
    title <- sprintf("%s %d of %d: %d wrong before it", step, done, count, length(wrong))
    training_frame(model, plane, title, path[place, ], path[done + 1, ], wrong)
  })
}

update_frames <- function(model, plane) {
  trace <- model$trace
  if (is.null(trace) || length(plane$labels) != model$n_rows) {
    input_error("to animate by update, fit with trace on, and give the training rows")
  }
  updates <- which(trace$error != 0)
  if (length(updates) == 0) return(epoch_frames(model, plane)) # the start may be right already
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
              c(held_caption(plane), vapply(moments, `[[`, "", "caption")))
}

# The cost as a landscape over two weights, and the paths that training takes down it.

cost_mesh <- 100
cost_contours <- 11
most_marked <- 60

#' Plot the cost's contours, with the path that each fit took
#'
#' @param models A linear regression, or a logistic one of two classes; or a named list of them. The
#'   error of a run that diverged may stand for a model. The axes are the first one's weights, and
#'   the others' paths are put in its terms.
#' @param x,y The rows, and their labels or numbers.
#' @param weights The two to show: `"intercept"` or 0, or an input's name or number from 1. By
#'   default the first two slopes, or the intercept and an only slope. Any others are held where the
#'   best fit ended.
#' @inheritParams plot_regions
#' @inherit plot_regions return
#' @examples
#' fits <- list(descent = linear_regression(mpg ~ wt + hp, mtcars, optimizer = "gd"),
#'              Newton = linear_regression(mpg ~ wt + hp, mtcars))
#' plot_cost(fits, mtcars, mtcars$mpg)
#' @export
plot_cost <- function(models, x, y, weights = NULL, title = NULL, file = NULL, ...) {
  show_charts(list(cost_chart(models, x, y, weights)), title, file, ...)
}

# Whether the model has one score, whose cost is smooth, and counted each row once.
has_cost_chart <- function(model) {
  has_plot(model, "cost") && length(model$classes) <= 2 && is.null(model$plan$mean_weight)
}

# A path is followed while its cost is near that of the start. Colours go as in a history.
cost_chart <- function(models, x, y, weights = NULL, among = NULL) {
  fits <- named_models(models)
  kinds <- lapply(fits, function(fit) c(fit$kind, fit$input_names, label_text(fit$classes)))
  if (length(unique(kinds)) != 1 || !has_cost_chart(fits[[1]])) {
    input_error("contours need linear regressions, or logistic ones of two classes, ",
                "all with the same inputs and classes, and no row or class weights")
  }
  plan <- fits[[1]]$plan
  names <- c("intercept", plan$input_names)
  shown <- chosen_weights(weights, names)
  paths <- lapply(unname(fits), path_of, plan)
  every <- without_notes(as_examples(fits[[1]], x, y))
  rows <- evenly_chosen(nrow(every$x), plot_style("most_points"))
  some <- if_worth_codes(plan, every$x[rows, , drop = FALSE])
  costs_at <- function(candidates) ask(fits[[1]], "costs_at", some, every$y[rows], candidates)
  costs <- lapply(paths, costs_at)
  are_near <- lapply(costs, `<=`, 2 * max(vapply(costs, `[`, 0, 1)))
  view <- cost_view(do.call(rbind, paths)[which(unlist(are_near)), shown, drop = FALSE])
  best <- paths[[which.min(vapply(costs, utils::tail, 0, 1))]]
  contours <- cost_contour_layer(costs_at, best[nrow(best), ], shown, view$limits)
  paths <- Map(function(path, is_near) {
    utils::head(path[, shown, drop = FALSE], max(which(is_near)) + 2)
  }, paths, are_near)
  places <- match(names(fits), among %||% names(fits)) - 1
  starts <- vapply(paths, function(path) path[1, ], numeric(2))
  layers <- c(list(contours), do.call(c, Map(path_layers, paths, names(fits), places)),
              list(points_layer(starts[1, ], starts[2, ], plot_style("ink"), "ring", "start", 12)))
  ends <- number_text(range(contours$levels), digits = 3)
  caption <- c(
    paste0("Contours from ", ends[1], " to ", ends[2],
           if (is.null(plan$center)) "." else "; the inputs are standardised."),
    "The other weights are held where the best fit ended."[length(names) > 2],
    sprintf("The cost is of %d of the %d rows.", length(rows), nrow(every$x))[
      length(rows) < nrow(every$x)
    ]
  )
  labels <- c("intercept", paste("weight of", short_labels(names[-1])))[shown]
  new_chart("The cost, and the way down", layers, view$limits[[1]], view$limits[[2]],
            x_label = labels[1], y_label = labels[2], caption = caption, square = view$is_square)
}

cost_contour_layer <- function(costs_at, held, shown, limits) {
  along <- (seq_len(cost_mesh) - 1) / (cost_mesh - 1)
  sides <- lapply(limits, function(ends) ends[1] + along * diff(ends))
  mesh <- matrix(held, cost_mesh^2, length(held), byrow = TRUE)
  mesh[, shown] <- cbind(rep(sides[[1]], each = cost_mesh), sides[[2]])
  heights <- costs_at(mesh)
  # The area within a contour grows with the square of its number, so a bowl has even rings.
  shares <- (seq_len(cost_contours)^2 * length(heights)) %/% (cost_contours + 1)^2
  contour_layer(sides[[1]], sides[[2]], matrix(heights, cost_mesh),
                unique(sort(heights)[shares + 1]), "#BBBBBB")
}

chosen_weights <- function(weights, names) {
  if (is.null(weights)) return(if (length(names) == 2) 1:2 else 2:3)
  shown <- match(weights, if (is.character(weights)) names else seq_along(names) - 1)
  if (length(shown) != 2 || anyNA(shown) || anyDuplicated(shown)) {
    input_error("weights must be two of ", toString(utils::head(names, 20)),
                ", by name or by number from 0")
  }
  shown
}

# Every step if those were kept, or else every pass; thinned after the first thousand.
path_of <- function(model, plan) {
  path <- ask(model, if (is.null(model$trace)) "weight_path" else "update_path")
  first <- min(1000, nrow(path))
  path <- path[c(seq_len(first), first + evenly_chosen(nrow(path) - first, 1000)), , drop = FALSE]
  from_data_units(plan, weight_lines(model, path))
}

# Equal scales if the shape allows: only then does a step cross its contour squarely.
cost_view <- function(points) {
  limits <- lapply(1:2, function(side) padded_limits(points[, side], 0.2))
  spans <- vapply(limits, diff, 0)
  if (max(spans) > 3 * min(spans)) return(list(limits = limits, is_square = FALSE))
  list(limits = lapply(limits, function(ends) (ends[1] + ends[2]) / 2 + c(-0.5, 0.5) * max(spans)),
       is_square = TRUE)
}

path_layers <- function(path, name, place) {
  look <- run_look(place)
  marked <- seq_len(min(most_marked, nrow(path)))[-1]
  label <- if (nzchar(name)) name else "path"
  list(line_layer(path[, 1], path[, 2], look$color, label, width = 1.4),
       points_layer(path[marked, 1], path[marked, 2], look$color, look$marker, size = 5))
}

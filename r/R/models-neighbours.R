neighbours_at_a_time <- 2^21

#' Nearest neighbours
#'
#' A vote of the k training rows that are nearest by Euclidean distance. Rows tied for the last
#' places share them equally. A tied vote goes to the class with the nearer neighbour, and then to
#' the first class.
#'
#' @inheritParams perceptron
#' @param k How many neighbours vote. By default 5, but under half of the rows.
#' @param weights `"uniform"` for equal votes, or `"distance"` for votes of 1 / distance.
#' @param standardize Measure each column in its standard deviations.
#' @param threshold Of two classes, predict the positive one from this probability up.
#' @return A model for [predict()][model-methods], [kneighbors()] and the other methods.
#' @examples
#' predict(knn_classifier(c(0, 3), c("a", "b"), k = 2), 2)
#' @export
knn_classifier <- function(x, y = NULL, k = NULL, weights = "uniform", standardize = TRUE,
                           formula = NULL, data = NULL, positive = NULL, threshold = NULL,
                           sample_weight = NULL, class_weight = NULL, ...) {
  fit_model("knn_classifier", environment())
}

#' The neighbours themselves, and the accuracy for every k
#'
#' @param model A model from [knn_classifier()].
#' @param x,y New rows and their labels.
#' @param k,max_k How many neighbours to find; by default the model's `k`.
#' @return `kneighbors()` gives matrices of the `distances` to each row's nearest training rows,
#'   and of those `rows`' numbers. `accuracy_by_k()` gives the accuracy for k = 1, 2, ... `max_k`,
#'   from a single search.
#' @examples
#' model <- knn_classifier(Species ~ ., iris)
#' kneighbors(model, iris[1:2, ], k = 3)
#' accuracy_by_k(model, iris, iris$Species, max_k = 10)
#' @export
kneighbors <- function(model, x, k = model$options$k) {
  check_model(model, "knn_classifier")
  found <- neighbours_of(model, search_of(model, k), input_matrix(model$plan, x), k)
  if (!is.null(model$weighing$places)) found$rows[] <- model$weighing$places[found$rows] + 1L
  list(distances = sqrt(found$distances), rows = found$rows)
}

#' @rdname kneighbors
#' @export
accuracy_by_k <- function(model, x, y, max_k = model$options$k) {
  check_model(model, "knn_classifier")
  x <- input_matrix(model$plan, x)
  truth <- class_numbers(y, nrow(x), model$classes, strict = FALSE)
  right <- by_neighbours(model, x, checked_k(model, max_k), function(found, rows) {
    vapply(seq_len(max_k), function(k) sum(vote_of(model, found, k)$winners - 1L == truth[rows]), 0)
  })
  Reduce(`+`, right) / nrow(x)
}

fit_neighbours <- function(model, rows) {
  model$rows <- rows$x # in their own units
  model$labels <- rows$y
  model$weighing$weights <- rows$row_weights
  model$weighing$places <- if (!is.null(rows$places)) rows$places - 1L
  model$options$k <- checked_k(model, model$options$k %||% min(5, max(1, (model$n_rows - 1) %/% 2)))
  model$n_iter <- 1
  model$converged <- TRUE
  model$stop_reason <- sprintf(
    "there is nothing to train: the rows are kept, and the nearest %d vote", model$options$k
  )
  model
}

checked_k <- function(model, k) {
  if (checked_option("k", k) > model$n_rows) {
    input_error(sprintf("k is %d, but there are only %d training rows", k, model$n_rows))
  }
  k
}

voters_of <- function(model) {
  list(labels = model$labels, classes = length(model$classes), row_weights = model$weighing$weights)
}

search_of <- function(model, k) {
  repeats <- without_repeats(model$rows, voters_of(model), checked_k(model, k))
  rows <- if (is.null(repeats)) model$rows else model$rows[repeats$places, , drop = FALSE]
  c(new_search(rows, model$plan$scale %||% rep(1, ncol(rows))), list(repeats = repeats))
}

# A list of `f(neighbours, rows)`, for runs of queries few enough to hold all their neighbours.
by_neighbours <- function(model, x, k, f) {
  search <- search_of(model, k)
  size <- max(1, neighbours_at_a_time %/% (k + length(model$classes)))
  lapply(runs_of(nrow(x), size), function(rows) {
    f(neighbours_of(model, search, x[rows, , drop = FALSE], k), rows)
  })
}

neighbours_of <- function(model, search, x, k) {
  with_blas(find_neighbours(search, voters_of(model), x, checked_k(model, k)))
}

vote_of <- function(model, found, k) {
  result <- vote(found, voters_of(model), k, by_distance = model$options$weights == "distance")
  threshold <- model$options$threshold
  if (!is.null(threshold)) result$winners <- (result$probabilities[, 2] >= threshold) + 1L
  result
}

neighbours_output <- function(model, x, kind) {
  parts <- by_neighbours(model, x, model$options$k, function(found, rows) {
    vote_of(model, found, model$options$k)[[if (kind == "class") "winners" else "probabilities"]]
  })
  if (kind == "class") unlist(parts) - 1L else stack_rows(parts)
}

# For each of some `ks`, each row's class number and probabilities, all from one search.
votes_for_each <- function(model, x, ks) {
  parts <- by_neighbours(model, x, max(ks), function(found, rows) {
    lapply(ks, function(k) {
      result <- vote_of(model, found, k)
      cbind(result$winners - 1, result$probabilities)
    })
  })
  do.call(Map, c(rbind, parts))
}

knn_classifier_parts <- function() {
  list(
    fit = fit_neighbours,
    output = neighbours_output,
    class_and_scores = function(model, x) votes_for_each(model, x, model$options$k)[[1]],
    for_each_value = function(model, x, values) {
      votes_for_each(model, input_matrix(model$plan, x), values)
    },
    learned = function(model) {
      list(model$rows, model$labels, model$options$k, model$weighing$weights)
    },
    tidy = function(model) {
      data.frame(term = model$input_names, center = model$plan$center %||% 0,
                 scale = model$plan$scale %||% 1)
    },
    accuracy_by_k = accuracy_by_k,
    restore = function(model, arrays) {
      require_sound(all(model$labels %in% (seq_along(model$classes) - 1)), "array labels")
      require_sound(all(model$weighing$weights > 0), "array weighing.weights")
      require_sound(model$options$k <= model$n_rows, "k")
      model$labels <- as.integer(model$labels)
      model
    }
  )
}

last_bits <- 2^-30 # of the largest weight: nine digits agree

#' Say how two models differ
#'
#' In their data, their plan, their options or only the last bits of their numbers, and by how much.
#'
#' @param first,second Fitted models, or the paths of model files from either language.
#' @return A list that prints as a report. It says whether they are `identical`; lists the
#'   `differences`, each with its `part`, `what` it is and both values; and has the
#'   `largest_difference` between the numbers learned, the `relative_difference`, whether that is
#'   `only_last_bits`, and whether there were `data_compared`.
#' @examples
#' changed <- transform(cars, speed = speed * 0.1 * 10)
#' compare_models(linear_regression(dist ~ speed, cars), linear_regression(dist ~ speed, changed))
#' @export
compare_models <- function(first, second) {
  models <- lapply(list(first, second), function(each) {
    if (inherits(each, "twinceptron_model")) each else load_model(each)
  })
  facts <- merge(model_facts(models[[1]], models[[2]]), model_facts(models[[2]], models[[1]]),
                 c("part", "what"))
  facts <- facts[order(facts$place.x), ]
  facts <- facts[facts$value.x != facts$value.y, ]
  short <- function(text) if (nchar(text) <= 40) text else paste0(substr(text, 1, 37), "...")
  differences <- unname(Map(function(part, what, first, second) {
    list(part = part, what = what, first = short(first), second = short(second))
  }, facts$part, facts$what, facts$value.x, facts$value.y))
  gaps <- learned_gaps(models[[1]], models[[2]])
  structure(class = "twinceptron_comparison", list(
    identical = fingerprint(models[[1]]) == fingerprint(models[[2]]) && nrow(facts) == 0,
    differences = differences, largest_difference = gaps[1], relative_difference = gaps[2],
    only_last_bits = isTRUE(gaps[2] > 0 && gaps[2] <= last_bits),
    data_compared = all(vapply(models, function(model) length(model$plan$digests) > 0, NA))
  ))
}

# What can be compared with the other's. A digest means nothing beside another plan's.
model_facts <- function(model, other) {
  plan <- model$plan
  classes <- lapply(list(model$classes, other$classes), label_text)
  digests <- stats::setNames(substr(plan$digests[1:2], 1, 12),
                             paste("digest of the", c("inputs", "targets and weights")))
  are_alike <- c(identical(model$input_names, other$input_names), do.call(identical, classes))
  fills <- vapply(plan$columns, function(column) option_text(column$fill), "")
  names(fills) <- sprintf("fill of %s", vapply(planned_names(plan), quoted, ""))
  options <- model$options[names(model$options) != "formula"] # whose meaning is in the plan
  parts <- list(
    data = c(rows = sprintf("%d", model$n_rows), digests[are_alike & !is.na(digests)]),
    plan = c(classes = do.call(further_names, classes),
             inputs = further_names(model$input_names, other$input_names),
             fills),
    options = c(model = model$kind, vapply(options, option_text, ""))
  )
  values <- do.call(c, unname(parts))
  data.frame(part = rep(names(parts), lengths(parts)), what = names(values),
             value = unname(values), place = seq_along(values))
}

# From the first that the other list lacks, or has in another place.
further_names <- function(own, others) {
  same <- own == others[seq_along(own)]
  rest <- own[cumsum(is.na(same) | !same) > 0]
  if (length(rest) > 0) listed(rest) else "no more"
}

learned_gaps <- function(first, second) {
  ours <- learned_numbers(first)
  theirs <- learned_numbers(second)
  shapes <- function(arrays) unname(lapply(arrays, function(array) c(NROW(array), NCOL(array))))
  if (first$kind != second$kind || !identical(shapes(ours), shapes(theirs))) {
    return(c(NA_real_, NA_real_))
  }
  gaps <- mapply(function(p, q) max(abs(p - q)), ours, theirs)
  sizes <- mapply(function(p, q) max(abs(p), abs(q)), ours, theirs)
  # A centre near 0 is to be judged by its column's scale.
  if (!is.null(first$plan$center)) sizes[1] <- max(sizes[1:2])
  c(max(gaps), max(gaps / ifelse(gaps > 0, sizes, 1)))
}

#' @export
print.twinceptron_comparison <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(comparison_report(x))
  invisible(x)
}

comparison_report <- function(result) {
  header <- c("part", "what", "first", "second")
  columns <- lapply(header, function(name) vapply(result$differences, `[[`, "", name))
  parts <- if (length(columns[[1]]) > 0) toString(unique(columns[[1]])) else "numbers alone"
  verdict <- c(paste0("The two models differ in their ", parts, "."), gap_line(result))
  printable(c(
    if (result$identical) "The two models are identical, to the last bit." else verdict,
    if (!result$data_compared) "One holds no record of its data, so those were not compared.",
    if (length(columns[[1]]) > 0) c("", table_lines(header, columns))
  ))
}

gap_line <- function(result) {
  gaps <- c(result$largest_difference, result$relative_difference)
  paste("The numbers that they learned", if (anyNA(gaps)) {
    "do not line up."
  } else if (gaps[1] == 0) {
    "are the same, to the last bit."
  } else {
    paste0("differ ", if (result$only_last_bits) "only in the last bits, ", "by up to ",
           number_text(gaps[1], 0, 3), ", or ", number_text(gaps[2], 0, 3), " of the largest.")
  })
}

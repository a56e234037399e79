# Learning a plan from the training rows, for a model's own function and for train() alike.

# What a model asks of its plan, and where train() differs on purpose.
#
#   baseline       the first of any number of levels has no input
#   scales_target  a regression's, if it standardises
#   classes        every label that there is, if the training rows may lack some
#   reference      the level to put first, by column
#   takes_codes    in place of a large one-hot matrix
#   fills_gaps     and leaves out columns that are all gaps
plan_settings <- function(task = "classification", baseline = FALSE, standardize = FALSE,
                          positive = NULL, classes = NULL, reference = list(), fills_gaps = FALSE,
                          drops_constants = FALSE, most_cells = Inf, table_widths = integer(),
                          scales_target = FALSE, class_weight = NULL, terms = NULL,
                          takes_codes = FALSE) {
  as.list(environment())
}

# Learns the columns of `x` and the classes of `y`, and applies what was learned to both. Returns
# the `plan`; `x` in the data's own units; `y` as class numbers, or a regression's standardised
# targets; the `row_weights`, with those of the classes; the rows' `places` among those given, if
# any of weight 0 were left out; and the `choices` made for the user.
make_plan <- function(x, y, settings, sample_weight = NULL) {
  table <- named_columns(x)
  x <- if (is.null(table)) as_plain_matrix(x) else Map(as_values, table, names(table))
  if (is.list(x)) check_shape(c(if (length(x) == 0) 1 else row_count(x), length(x)))
  count <- if (is.list(x)) length(x[[1]]) else nrow(x)
  rows <- list(x = x, y = y, row_weights = as_row_weights(sample_weight, count))
  if (any(rows$row_weights == 0)) rows <- without_idle_rows(rows, count, settings)
  rows[c("plan", "x", "choices")] <- learn_inputs(rows$x, settings)
  if (settings$task == "regression") {
    rows$y <- as_numbers(rows$y, nrow(rows$x))
  } else {
    labels <- learn_classes(rows$y, nrow(rows$x), settings)
    rows$plan[c("classes", "factor")] <- unclass(labels)[c("classes", "factor")]
    rows$y <- labels$numbers
  }
  weights <- with_class_weights(rows$row_weights, settings$class_weight, rows$y, rows$plan$classes)
  rows$row_weights <- if (any(weights != 1)) weights
  plan <- rows$plan <- with_moments(rows, settings)
  if (is.null(plan$classes)) rows$y <- (rows$y - plan$target_center) / plan$target_scale
  rows
}

# Rows of weight 0 have no say, even in which classes and levels there are.
without_idle_rows <- function(rows, count, settings) {
  places <- which(rows$row_weights > 0)
  if (settings$task == "regression") {
    y <- as_numbers(rows$y, count)[places]
  } else {
    y <- learn_classes(rows$y, count, settings)
    y$numbers <- y$numbers[places]
  }
  x <- if (is.list(rows$x)) lapply(rows$x, `[`, places) else rows$x[places, , drop = FALSE]
  list(x = x, y = y, row_weights = rows$row_weights[places], places = places)
}

# A plan, the inputs and the choices.
learn_inputs <- function(x, settings) {
  if (is.matrix(x)) {
    plan <- new_plan(lapply(paste0("x", seq_len(ncol(x))), new_column), named = FALSE)
    return(list(plan, check_values(x, plan$input_names), NULL))
  }
  if (identical(settings$terms, list())) {
    if (!settings$baseline) {
      input_error("only a linear or logistic regression can be an intercept alone")
    }
    return(list(new_plan(list(), named = TRUE), matrix(0, length(x[[1]]), 0), NULL))
  }
  learned <- learn_columns(x, settings)
  plan <- new_plan(learned$columns, named = TRUE, settings$table_widths,
                   terms_of(learned$columns, settings$terms))
  list(plan, training_inputs(plan, x, settings), learned$choices)
}

# The terms whose columns are all left, unless those are just the columns.
terms_of <- function(columns, terms) {
  if (all(lengths(terms) == 1) && all(unlist(terms)[c(FALSE, TRUE)] == "")) return(NULL)
  names <- column_names_of(columns)
  terms <- Filter(function(term) all(part_columns(term) %in% names), terms)
  if (any(lengths(terms) > 1) || any(unlist(terms)[c(FALSE, TRUE)] != "")) terms
}

most_digested <- 2^15

# The plan with the digests, and the mean weight, centres and scales.
with_moments <- function(rows, settings) {
  plan <- rows$plan
  # Of a large table only evenly spaced rows are digested, or that would outlast the fit.
  spaced <- function(size) seq.int(1, nrow(rows$x), by = max(1, ceiling(size / most_digested)))
  some <- spaced(nrow(rows$x))
  inputs <- dense(rows$x[spaced(prod(dim(rows$x))), , drop = FALSE])
  plan$digests <- c(digest_numbers("", list(inputs)),
                    digest_numbers("", list(rows$y[some], rows$row_weights[some])))
  if (!is.null(rows$row_weights)) plan$mean_weight <- total(rows$row_weights) / nrow(rows$x)
  weights <- relative_weights(plan, rows$row_weights)
  if (settings$standardize && ncol(rows$x) > 0) {
    plan[c("center", "scale")] <- center_and_scale(rows$x, weights)
  }
  if (settings$task == "regression") {
    is_scaled <- settings$standardize && settings$scales_target
    plan[c("target_center", "target_scale")] <-
      if (is_scaled) center_and_scale(matrix(rows$y), weights) else list(0, 1)
  }
  plan
}

learn_columns <- function(table, settings) {
  learned <- unname(Map(learn_or_leave_out, names(table), table, list(settings)))
  columns <- Filter(Negate(is.null), lapply(learned, `[[`, "column"))
  choices <- unlist(lapply(learned, `[[`, "remarks"))
  if (length(columns) == 0) {
    input_error(paste(c("No column is left to learn from.", choices), collapse = " "))
  }
  list(columns = columns, choices = choices)
}

learn_or_leave_out <- function(name, values, settings) {
  left_out <- function(why) list(remarks = paste0("Left out ", quoted(name), ": ", why, "."))
  gaps <- if (settings$fills_gaps) sum(is.na(values)) else 0
  if (gaps == length(values)) return(left_out("it is empty"))
  reference <- settings$reference[[name]]
  column <- learn_column(name, values, settings$baseline, settings$fills_gaps, reference)
  if (settings$drops_constants && is_constant(column, values)) {
    return(left_out("it has only one value"))
  }
  list(column = column, remarks = if (settings$fills_gaps) remarks_on(column, gaps, reference))
}

is_constant <- function(column, values) {
  if (is.factor(values)) return(length(column$levels) == 1)
  min(values, na.rm = TRUE) == max(values, na.rm = TRUE)
}

remarks_on <- function(column, gaps, reference) {
  name <- quoted(column$name)
  shown <- if (is.character(column$fill)) quoted(column$fill) else number_text(column$fill)
  c(
    if (gaps > 0) paste0("Filled ", counted(gaps, "gap"), " in ", name, " with ", shown, "."),
    if (!is.null(column$levels)) paste0("One-hot encoded ", name, ": ", listed(column$levels), "."),
    if (!is.null(reference) && is.na(match_levels(label_text(reference), column$levels))) {
      paste0("No training row has the reference of ", name, ".")
    }
  )
}

training_inputs <- function(plan, table, settings) {
  columns <- table[match(planned_names(plan), names(table))]
  columns <- without_notes(fill_gaps(plan, match_values(plan, columns)))
  shape <- c(length(columns[[1]]), length(plan$input_names))
  check_shape(shape)
  as_codes <- settings$takes_codes && is_worth_codes(plan, shape[1])
  most_cells <- settings$most_cells
  if (prod(shape[1], if (as_codes) cells_in_a_row(plan) else shape[2]) > most_cells) {
    input_error(sprintf("%d rows of %d inputs are over the limit of %d numbers. %s", shape[1],
                        shape[2], most_cells, "Choose fewer columns with --features."))
  }
  inputs <- planned_inputs(plan, encode(plan$columns, columns))
  if (as_codes) inputs else dense(inputs)
}

learn_classes <- function(y, rows, settings) {
  if (is.null(settings$classes)) return(learn_labels(y, rows, positive = settings$positive))
  every <- with_order_of(as_labels(y, rows), settings$classes)
  labels <- learn_labels(every, length(every$numbers), "classes", settings$positive)
  labels$numbers <- class_numbers(y, rows, labels$classes)
  labels
}

# A plain vector of classes takes the order of labels that are a factor.
with_order_of <- function(labels, classes) {
  every <- as_labels(classes, NROW(classes))
  places <- match(label_text(every$classes), labels$factor$levels)
  if (!is.null(every$factor) || anyNA(places)) return(every)
  every$factor <- labels$factor
  with_classes(every, order(places))
}

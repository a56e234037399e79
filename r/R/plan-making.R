# Learning a plan from the training rows, for a model's own function and for train() alike.

# What a model asks of its plan, and where train() differs on purpose.
#
#   baseline       the first of any number of levels has no input
#   scales_target  a regression's, if it standardises
#   classes        every label that there is, if the training rows may lack some
#   reference      the level to put first, by column
#   fills_gaps     and leaves out columns that are all gaps
plan_settings <- function(task = "classification", baseline = FALSE, standardize = FALSE,
                          positive = NULL, classes = NULL, reference = list(), fills_gaps = FALSE,
                          drops_constants = FALSE, most_cells = Inf, table_widths = integer(),
                          scales_target = FALSE) {
  as.list(environment())
}

# Learns the columns of `x` and the classes of `y`, and applies what was learned to both. Returns
# the `plan`; `x` in the data's own units; `y` as class numbers, or a regression's standardised
# targets; and the `choices` made for the user.
make_plan <- function(x, y, settings) {
  table <- named_columns(x)
  if (is.null(table)) {
    x <- as_plain_matrix(x)
    learned <- list(columns = lapply(paste0("x", seq_len(ncol(x))), new_column))
    plan <- new_plan(learned$columns, named = FALSE)
    check_values(x, plan$input_names)
  } else {
    table <- Map(as_values, table, names(table))
    learned <- learn_columns(table, settings)
    plan <- new_plan(learned$columns, named = TRUE, settings$table_widths)
    x <- training_inputs(plan, table, settings$most_cells)
  }
  if (settings$standardize) plan[c("center", "scale")] <- center_and_scale(x)
  learn <- if (settings$task == "regression") learn_numbers else learn_classes
  targets <- learn(y, nrow(x), settings)
  plan[names(targets$fields)] <- targets$fields
  list(plan = plan, x = x, y = targets$y, choices = learned$choices)
}

learn_columns <- function(table, settings) {
  check_shape(c(if (length(table) == 0) 1 else row_count(table), length(table)))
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

training_inputs <- function(plan, table, most_cells) {
  columns <- table[match(planned_names(plan), names(table))]
  columns <- without_notes(fill_gaps(plan, match_values(plan, columns)))
  shape <- c(length(columns[[1]]), length(plan$input_names))
  check_shape(shape)
  if (prod(shape) > most_cells) {
    input_error(sprintf("%d rows of %d inputs are over the limit of %d numbers. %s", shape[1],
                        shape[2], most_cells, "Choose fewer columns with --features."))
  }
  encode(plan$columns, columns)
}

learn_classes <- function(y, rows, settings) {
  if (is.null(settings$classes)) {
    labels <- learn_labels(y, rows, positive = settings$positive)
  } else {
    every <- with_order_of(as_labels(y, rows), settings$classes)
    labels <- learn_labels(every, length(every$numbers), "classes", settings$positive)
    labels$numbers <- class_numbers(y, rows, labels$classes)
  }
  list(y = labels$numbers, fields = unclass(labels)[c("classes", "factor")])
}

# A plain vector of classes takes the order of labels that are a factor.
with_order_of <- function(labels, classes) {
  every <- as_labels(classes, NROW(classes))
  places <- match(label_text(every$classes), labels$factor$levels)
  if (!is.null(every$factor) || anyNA(places)) return(every)
  every$factor <- labels$factor
  with_classes(every, order(places))
}

learn_numbers <- function(y, rows, settings) {
  y <- as_numbers(y, rows)
  is_scaled <- settings$standardize && settings$scales_target
  moments <- if (is_scaled) center_and_scale(matrix(y)) else list(center = 0, scale = 1)
  list(y = (y - moments$center) / moments$scale,
       fields = list(target_center = moments$center, target_scale = moments$scale))
}

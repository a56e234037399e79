# The rows and columns of a table that a model can learn from: `features` beside `targets`,
# which are class numbers from 0 unless `classes` is NULL, and the `settings` of a plan for them.

# Picks the columns and rows, and says each choice that was made for the user.
choose_examples <- function(table, wishes) {
  check_word("missing", wishes$missing, c("fill", "drop"))
  chosen <- choose_columns(table, wishes)
  target <- chosen$outcome[1]
  columns <- c(chosen$columns, table_columns(table, target))
  choices <- chosen$choices
  for (at in which(vapply(columns, is.factor, NA) & !wishes$keep_case)) {
    merged <- merge_spellings(names(columns)[at], columns[[at]])
    columns[[at]] <- merged$words
    choices <- c(choices, merged$choice)
  }
  weights <- if (!is.null(chosen$weights)) {
    as_row_weights(table_columns(table, chosen$weights)[[1]], length(table$row_numbers))
  }
  usable <- usable_rows(columns, target, weights, wishes$missing == "drop")
  if (!all(usable$rows)) columns <- lapply(columns, `[`, usable$rows)
  features <- columns[-length(columns)]

  reference <- references(table, wishes$reference)
  values <- outcome_values(chosen$outcome, columns[[length(columns)]])
  y <- learn_target(target, values, wishes, reference[[target]])
  reference[[target]] <- NULL
  check_references(features, reference)
  settings <- plan_settings(
    reference = reference, fills_gaps = TRUE, terms = chosen$terms,
    drops_constants = is.null(wishes$features) && is.null(chosen$terms),
    most_cells = table_limit("prepared_cells"),
    table_widths = if (table$has_header) integer() else safe_widths(table, target, names(features))
  )
  if (length(features) == 0) features <- list(rows = y$numbers) # an intercept alone still has rows
  list(features = features, target = target, targets = y$numbers, classes = y$classes,
       factor = y$factor, sample_weight = weights[usable$rows], settings = settings,
       choices = c(choices, usable$choices))
}

# How much each of some rows counts.
example_weights <- function(examples, rows) {
  spelled_out(examples$sample_weight[rows], length(examples$targets[rows]))
}

# Some of the examples, with all the classes.
only_examples <- function(examples, rows) {
  examples$features <- lapply(examples$features, `[`, rows)
  examples$targets <- examples$targets[rows]
  examples$sample_weight <- examples$sample_weight[rows]
  examples
}

# Reads `Yes` and `yes` as one, under whichever spelling is the most common.
merge_spellings <- function(name, words) {
  common_first <- levels(words)[order(-level_counts(words))]
  usual <- common_first[match(fold_text(levels(words)), fold_text(common_first))]
  others <- levels(words)[levels(words) != usual]
  if (length(others) == 0) return(list(words = words))
  list(words = rename_levels(words, usual), choice = paste0(
    "Merged ", listed(others), " in ", quoted(name), " with the more common spelling; ",
    "--keep-case keeps them apart."
  ))
}

# Which `rows` have a target and some weight, and with `drops_gaps` every other value.
usable_rows <- function(columns, target, weights, drops_gaps) {
  labelled <- !is.na(columns[[target]])
  if (!any(labelled)) input_error("The target ", quoted(target), " is empty.")
  complete <- if (drops_gaps) !Reduce(`|`, lapply(columns, is.na)) else labelled
  usable <- complete & (weights %||% 1) > 0
  if (!any(usable)) input_error("No rows are left once those with missing values are dropped.")
  dropped <- c(sum(!labelled), sum(labelled & !complete), sum(complete & !usable))
  why <- c(paste0("with no ", quoted(target), "."), "with missing values.", "of weight 0.")
  list(rows = usable, choices = paste("Dropped", counted(dropped, "row"), why)[dropped > 0])
}

# The level to put first, by the table's own name for each column.
references <- function(table, reference) {
  reference <- as.list(reference)
  if (sum(nzchar(names(reference)) & lengths(reference) == 1) < length(reference)) {
    input_error("reference must give a level for each column that it names.")
  }
  names <- find_columns(names(reference), names(table$columns))
  if (anyDuplicated(names)) input_error("reference names a column twice.")
  stats::setNames(reference, names)
}

# Refuses a reference that would do nothing.
check_references <- function(features, reference) {
  for (name in names(reference)) {
    if (!is.factor(features[[name]])) {
      cure <- if (name %in% names(features)) "--categorical" else "--features"
      input_error("To give ", quoted(name), " a reference, name it in ", cure, ".")
    }
    levels <- levels_in_order(features[[name]])
    if (length(levels) == 1) levels <- c(levels, spelling_rule("empty_category"))
    find_level(paste("The reference of", quoted(name)), reference[[name]], levels)
  }
}

# The whole table's labels, so that every fold has its classes in one order.
learn_target <- function(name, values, wishes, reference) {
  is_measured <- is.null(wishes$task) && is.numeric(values) &&
    are_too_many(unique(values), length(values))
  if (identical(wishes$task, "regression") || is_measured) {
    if (!is.null(c(reference, wishes$positive))) {
      input_error("A regression's target has no reference, and no positive class.")
    }
    return(list(numbers = as_numbers(values, length(values), quoted(name))))
  }
  learn_labels(values, length(values), quoted(name), wishes$positive, reference)
}

# The training file's width, and one less if leaving the target out moves no feature.
safe_widths <- function(table, target, features) {
  names <- names(table$columns)
  comes_last <- match(target, names) > max(0, match(features, names))
  length(names) - c(0L, if (comes_last) 1L)
}

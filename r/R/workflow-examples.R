# The rows and columns of a table that a model can learn from: `features` beside `targets`,
# which are class numbers from 0 unless `classes` is NULL, and the `settings` of a plan for them.

# What a user says of a table's columns and rows: see train(). With no `task`, the target decides.
new_wishes <- function(target, features = NULL, task = NULL, missing = "fill", keep_case = FALSE,
                       positive = NULL, reference = NULL) {
  as.list(environment())
}

# Picks the columns and rows, and says each choice that was made for the user.
choose_examples <- function(table, wishes) {
  check_word("missing", wishes$missing, c("fill", "drop"))
  if (length(wishes$target) != 1) input_error("--target must name one column.")
  target <- find_columns(wishes$target, names(table$columns))
  chosen <- if (is.null(wishes$features)) {
    default_features(table, target)
  } else {
    list(names = named_features(table, target, wishes$features))
  }
  columns <- table_columns(table, c(target, chosen$names))
  choices <- as.character(chosen$choices)
  for (at in which(vapply(columns, is.factor, NA) & !wishes$keep_case)) {
    merged <- merge_spellings(names(columns)[at], columns[[at]])
    columns[[at]] <- merged$words
    choices <- c(choices, merged$choice)
  }
  usable <- usable_rows(columns, wishes$missing == "drop")
  features <- usable$columns[-1]

  reference <- references(table, wishes$reference)
  y <- learn_target(target, usable$columns[[1]], wishes, reference[[target]])
  reference[[target]] <- NULL
  check_references(features, reference)
  settings <- plan_settings(
    reference = reference, fills_gaps = TRUE, drops_constants = is.null(wishes$features),
    most_cells = table_limit("prepared_cells"),
    table_widths = if (table$has_header) integer() else safe_widths(table, target, chosen$names)
  )
  list(features = features, target = target, targets = y$numbers, classes = y$classes,
       factor = y$factor, settings = settings, choices = c(choices, usable$choices))
}

# How much each of some rows counts.
example_weights <- function(examples, rows) rep(1, length(examples$targets[rows]))

# Some of the examples, with all the classes.
only_examples <- function(examples, rows) {
  examples$features <- lapply(examples$features, `[`, rows)
  examples$targets <- examples$targets[rows]
  examples
}

# The columns that the user asked for, whatever they hold.
named_features <- function(table, target, features) {
  names <- unique(find_columns(features, names(table$columns)))
  if (target %in% names || length(names) == 0) {
    input_error("--features must name columns other than the target, ", quoted(target), ".")
  }
  names
}

# Every other column, less those that only name or date a row.
default_features <- function(table, target) {
  names <- names(table$columns)
  is_faulty <- names %in% names(table$faults)
  others <- which(names != target)
  reasons <- vapply(others, function(at) {
    reason_to_leave_out(names[at], table$columns[[at]], at == 1, is_faulty[at])
  }, "")
  # In a classroom table, x = 1, 2, 3 may be all there is to learn from.
  kept <- if (anyNA(reasons)) is.na(reasons) else reasons == counter_reason
  left_out <- paste0("Left out ", quoted(names[others]), ": ", reasons, ".")[!kept]
  if (!any(kept)) {
    input_error(paste(c("No column is left to learn from; see --features.", left_out),
                      collapse = " "))
  }
  list(names = names[others][kept], choices = left_out)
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

# The rows that have a target, which is the first column, and with `drops_gaps` every other value.
usable_rows <- function(columns, drops_gaps) {
  labelled <- !is.na(columns[[1]])
  usable <- if (drops_gaps) !Reduce(`|`, lapply(columns, is.na)) else labelled
  if (!any(usable)) input_error("No rows are left once those with missing values are dropped.")
  dropped <- c(sum(!labelled), sum(labelled & !usable))
  why <- c(paste0("with no ", quoted(names(columns)[1]), "."), "with missing values.")
  list(columns = if (all(usable)) columns else lapply(columns, `[`, usable),
       choices = paste("Dropped", counted(dropped, "row"), why)[dropped > 0])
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
  comes_last <- match(target, names) > max(match(features, names))
  length(names) - c(0L, if (comes_last) 1L)
}

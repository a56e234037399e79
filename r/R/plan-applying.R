# Applying a plan to rows: find its columns, match their categories, fill their gaps, encode.

cells_at_a_time <- 2^22
# A column with so many values or rows, and none that training saw, is not the same column.
many_unseen <- c(values = 3, rows = 5)

# Rows to which the plan has been applied already, but for standardising.
ready_inputs <- function(matrix) structure(list(matrix = matrix), class = "twinceptron_inputs")

# A plot's points: one-hot encoded columns, of which any terms are yet to be made.
encoded_rows <- function(plan, matrix) ready_inputs(planned_inputs(plan, matrix, NULL))

# A list of `f` of the checked inputs of rows `x`, some rows at a time.
apply_plan <- function(plan, x, f, as_codes = FALSE) {
  if (inherits(x, "twinceptron_inputs")) {
    inputs <- if (as_codes) x$matrix else dense(x$matrix)
    return(list(f(if (is_coded(inputs)) inputs else check_values(inputs, plan$input_names))))
  }
  found <- find_planned(plan, x)
  if (is.matrix(found)) {
    return(list(f(planned_inputs(plan, check_values(found, plan$encoded_names)))))
  }
  table <- fill_gaps(plan, match_values(plan, found))
  rows <- row_count(table)
  check_shape(c(rows, length(table)))
  width <- if (as_codes) cells_in_a_row(plan) else length(plan$input_names)
  size <- max(2048, cells_at_a_time %/% width)
  lapply(runs_of(rows, size), function(run) {
    some <- if (rows <= size) table else lapply(table, `[`, run)
    inputs <- planned_inputs(plan, encode(plan$columns, some, run[1] - 1L), run[1] - 1L)
    f(if (as_codes) inputs else dense(inputs))
  })
}

# The checked inputs of all the rows at once: coded, if they may be and are worth it.
input_matrix <- function(plan, x, takes_codes = FALSE) {
  if_worth_codes(plan, stacked(apply_plan(plan, x, identity, takes_codes)))
}

if_worth_codes <- function(plan, x) if (is_worth_codes(plan, nrow(x))) x else dense(x)

# The same without any terms, so that a plot's axes are the columns.
encoded_matrix <- function(plan, x) {
  without_notes(input_matrix(replace(plan, "terms", list(NULL)), x, takes_codes = TRUE))
}

# The plan's columns of `x`, or else a matrix that holds them encoded.
find_planned <- function(plan, x) {
  if (length(plan$columns) == 0) { # an intercept alone
    return(matrix(0, NROW(if (is.list(x) && !is.data.frame(x)) x[[1]] else x), 0))
  }
  table <- if (plan$named || is.list(x)) named_columns(x)
  if (!is.null(table)) return(columns_by_name(plan, table))
  levels <- unlist(lapply(plan$columns, `[[`, "levels"))
  if (length(levels) > 0 && is.atomic(x) && (is.character(x) || !anyNA(number_in(levels)))) {
    cells <- as_rows(x, length(plan$columns))
    if (ncol(cells) == length(plan$columns)) return(split(cells, col(cells)))
  }
  width <- length(plan$encoded_names)
  x <- as_plain_matrix(x, width)
  if (ncol(x) != width) input_error("x has ", ncol(x), " columns, but the model expects ", width)
  x
}

columns_by_name <- function(plan, table) {
  wanted <- planned_names(plan)
  if (!plan$named && length(table) == length(wanted)) {
    if (any(names(table) != wanted) && setequal(names(table), wanted)) {
      input_error("the model takes its columns by position: order them as ", listed(wanted))
    }
    return(table)
  }
  absent <- setdiff(wanted, names(table))
  if (length(absent) > 0) input_error("the data has no column ", toString(absent))
  table[match(wanted, names(table))]
}

# Each column as the kind that it was in training, and with the same levels. A category that
# training never saw becomes a gap: with a note, unless it is a word for `missing`.
match_values <- function(plan, table, missing = character()) {
  Map(function(column, values) {
    if (is.null(column$levels)) return(as_planned_numbers(column, as_values(values, column$name)))
    with_planned_levels(column, as_categories(values), missing)
  }, plan$columns, table)
}

as_planned_numbers <- function(column, values) {
  if (!is.factor(values)) return(values)
  numbers <- number_in(levels(values))
  if (anyNA(numbers[level_counts(values) > 0])) {
    input_error("The model needs numbers in ", quoted(column$name), ", but it holds text.")
  }
  numbers[as.integer(values)]
}

with_planned_levels <- function(column, values, missing) {
  known <- match_levels(levels(values), column$levels)
  counts <- level_counts(values) * (is.na(known) & !levels(values) %in% missing)
  if (any(counts > 0)) {
    unseen <- levels(values)[counts > 0]
    message <- paste("Training never saw", listed(unseen), "in", quoted(column$name))
    are_many <- any(c(length(unseen), sum(counts)) >= many_unseen)
    if (is.null(column$fill) || (are_many && all(is.na(known)))) {
      input_error(message, ". It saw ", listed(column$levels), ".")
    }
    signal_note(paste0(message, "; each counts as a gap."))
  }
  recoded(values, column$levels, known)
}

# The columns with their gaps filled, if the plan has fills. `row_numbers` are a file's.
fill_gaps <- function(plan, table, row_numbers = NULL) {
  force(table)
  Map(function(column, values) {
    is_checked_later <- is.null(c(column$fill, column$levels, row_numbers[1])) # in encoding
    if (is_checked_later || !anyNA(unclass(values))) return(values)
    gaps <- which(is.na(values))
    if (is.null(column$fill)) {
      input_error("There is a missing value (NA or NaN) in row ", row_numbers[gaps[1]] %||% gaps[1],
                  ", column ", quoted(column$name), ", and only a model from train can fill it.")
    }
    signal_note(paste0("Filled ", counted(length(gaps), "gap"), " in ", quoted(column$name), "."))
    replace(values, gaps, column$fill)
  }, plan$columns, table)
}

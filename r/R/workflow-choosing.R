# Which of a table's columns are the target, the weights and the features.

# What a user says of a table's columns and rows: see train(). With no `task`, the target decides.
new_wishes <- function(target, features = NULL, task = NULL, missing = "fill", keep_case = FALSE,
                       positive = NULL, reference = NULL, sample_weight = NULL, formula = NULL) {
  if (!is.null(formula)) formula <- checked_option("formula", formula)
  as.list(environment())
}

# The column that is named as the target, or else on the left of the formula.
wished_target <- function(target, formula) {
  target %||% read_outcome(formula %||% "~")[1] %||%
    input_error("Name the column to predict with --target.")
}

# The target as an `outcome`, the name of any `weights`, the `columns` of features, any formula's
# `terms`, and the `choices` made.
choose_columns <- function(table, wishes) {
  find <- function(name) find_columns(name, names(table$columns))
  target <- wished_target(wishes$target, wishes$formula)
  if (length(target) != 1) input_error("--target must name one column.")
  if (length(wishes$sample_weight) > 1) input_error("--sample-weight must name one column.")
  target <- find(target)
  chosen <- list(outcome = c(target, ""), choices = character(),
                 weights = if (!is.null(wishes$sample_weight)) find(wishes$sample_weight))
  others <- function() {
    usual <- default_features(table, c(target, chosen$weights))
    chosen$choices <<- usual$choices
    usual$names
  }
  if (is.null(wishes$formula)) {
    features <- wishes$features
    names <- if (is.null(features)) others() else named_features(table, target, features)
    return(c(chosen, list(columns = table_columns(table, names))))
  }
  outcome <- read_outcome(wishes$formula) %||% chosen$outcome
  if (!is.null(wishes$features) || find(outcome[1]) != target) {
    input_error("A formula names the columns: give no --features, and no other --target.")
  }
  terms <- read_terms(wishes$formula, find, others)
  chosen$outcome[2] <- outcome[2]
  columns <- table_columns(table, unique(part_columns(do.call(c, terms))))
  c(chosen, term_columns(columns, terms, target))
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
default_features <- function(table, taken) {
  names <- names(table$columns)
  is_faulty <- names %in% names(table$faults)
  others <- which(!names %in% taken)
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

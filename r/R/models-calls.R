# What a user gave a model's function: `x` and `y`, or a formula and its data, and any weights.

# All that the left of R's own formula may use beside columns. A formula's text has less.
outcome_functions <- c("(", "I", "==", "!=", "<", "<=", ">", ">=", "%in%", "!", "&", "|", "+", "-",
                       "*", "/", "$", "c", "cbind", "factor", "as.factor", "ifelse")

# The rows that picked() takes, and the text of any `formula`. `frame` is that of the function.
given_rows <- function(frame, caller) {
  has_x <- !eval(quote(missing(x)), frame)
  formula <- frame$formula %||% if (has_x && inherits(frame$x, "formula")) frame$x
  if (is.null(formula)) {
    if (!is.null(frame$data)) input_error("data goes with a formula, such as label ~ .")
    return(list(x = frame$x, y = frame$y, sample_weight = frame$sample_weight))
  }
  # What follows the formula by position is the data.
  data <- list(if (has_x && !is.null(frame$formula)) frame$x, frame$y, frame$data)
  data <- Filter(Negate(is.null), data)
  if (length(data) != 1 || !is.list(data[[1]]) || (is.call(formula) && length(formula) != 3)) {
    input_error("a formula needs the form label ~ columns, and one data frame beside it")
  }
  # As in glm(), the weights may be a column, unquoted.
  weights <- substitute(sample_weight, frame)
  is_of_data <- any(all.vars(weights) %in% names(data[[1]]))
  weights <- if (is_of_data) eval(weights, data[[1]], caller) else frame$sample_weight
  rows <- list(x = data[[1]], formula = checked_option("formula", formula), written = formula,
               sample_weight = weights)
  is_shared <- !is.null(tryCatch(read_outcome(rows$formula), error = function(error) NULL))
  if (is_shared || is.character(formula)) rows else with_outcome(rows, formula)
}

# The left side is worked out here, so the text that is kept has only the right.
with_outcome <- function(rows, formula) {
  left <- formula[[2]]
  for (name in setdiff(all.names(left), c(all.vars(left), outcome_functions))) {
    input_error("a formula cannot have ", quoted(paste0(name, "(")), " on its left. ",
                "Add the outcome to the data as a column.")
  }
  absent <- setdiff(all.vars(left), names(rows$x))
  if (length(absent) > 0) input_error("the data has no column ", toString(absent))
  y <- eval(left, rows$x, list2env(mget(outcome_functions, baseenv()), parent = emptyenv()))
  replace(rows, c("y", "formula", "taken"),
          list(y, checked_option("formula", formula[-2]), all.vars(left)))
}

# The call as update() needs it, with a formula and its data by those names.
named_call <- function(call, rows) {
  if (is.null(rows$formula)) return(call)
  names(call)[names(call) == "x"] <- if ("formula" %in% names(call)) "data" else "formula"
  names(call)[names(call) == "y"] <- "data"
  call
}

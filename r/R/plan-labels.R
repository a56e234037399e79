# What is to be predicted: labels of any kind as class numbers, or a regression's numbers.

# Each row's place, from 0, among `classes`. Of two classes, the second is the positive one.
# `factor` has the `levels` that a user gave, with any that no row had, and whether `ordered`.
new_labels <- function(numbers, classes, factor = NULL) {
  structure(list(numbers = numbers, classes = classes, factor = factor),
            class = "twinceptron_labels")
}

is_labels <- function(y) inherits(y, "twinceptron_labels")

# The same labels, with only the classes at these places, in this order.
with_classes <- function(labels, places) {
  if (identical(places, seq_along(labels$classes))) return(labels)
  numbers <- match(seq_along(labels$classes), places) - 1L
  new_labels(numbers[labels$numbers + 1L], labels$classes[places], labels$factor)
}

# The labels that class numbers stand for, by a plan or other labels: a factor if those were one.
label_values <- function(like, numbers) {
  classes <- like$classes
  if (!is.null(like$factor)) {
    classes <- factor(label_text(classes), like$factor$levels, ordered = like$factor$ordered)
  }
  classes[numbers + 1L]
}

# The labels to train on, with the classes in the model's order.
learn_labels <- function(y, rows, name = "y", positive = NULL, reference = NULL) {
  labels <- as_labels(y, rows)
  check_classes(labels$classes, rows, name, are_meant = is_labels(y) || !is.null(labels$factor))
  places <- seq_along(labels$classes)
  if (!is.null(reference)) {
    places <- union(find_level("reference", reference, label_text(labels$classes)), places)
  }
  if (!is.null(positive)) {
    last <- find_level("positive", positive, label_text(labels$classes))
    if (length(places) > 2) {
      input_error("positive is for two classes, but ", name, " has ", length(places), ".")
    }
    if (!is.null(reference) && last == places[1]) {
      input_error("One class cannot be both the reference and the positive one.")
    }
    places <- c(3L - last, last)
  }
  with_classes(labels, places)
}

check_classes <- function(classes, rows, name, are_meant) {
  if (length(classes) < 2) {
    input_error(name, " has only one class (", quoted(label_text(classes)), "); ",
                "a classifier needs two or more.")
  }
  if (!are_meant && are_too_many(classes, rows)) {
    cure <- if (is.numeric(classes)) {
      paste("It looks continuous: to predict a number, use a regression (--task regression).",
            "If they are classes, give them as text (--categorical) or as a factor.")
    } else {
      "If they are classes, give them as a factor or a pandas category."
    }
    input_error(name, " has ", length(classes), " different values in ", rows, " rows. ", cure)
  }
  check_limit(length(classes), "classes", "classes")
}

# Whether they look like measurements or names. Grades such as 3.5 may be classes, if they recur.
are_too_many <- function(classes, rows) {
  most <- 100 # for words, and for numbers that count up
  if (is.numeric(classes)) {
    if (length(classes) > 20 && any(2 * classes != floor(2 * classes))) return(TRUE)
    skips <- diff(as.double(range(classes))) >= length(classes)
    most <- if (any(classes != floor(classes))) 10 else if (skips) 20 else most
  }
  length(classes) > max(most, rows / 2)
}

# The place among `levels` of the one that a user named in an option.
find_level <- function(option, value, levels) {
  found <- match_levels(label_text(value), levels)
  if (is.na(found)) {
    input_error(option, " is ", quoted(label_text(value)), ", not one of ", listed(levels), ".")
  }
  match(found, levels)
}

# The classes that occur: in a factor's own order, or else in that of numbers or of text.
as_labels <- function(y, rows) {
  if (is_labels(y)) return(with_classes(y, which(tabulate(y$numbers + 1L) > 0)))
  y <- as_targets(y, rows)
  if (!is.factor(y)) {
    classes <- unique(y)
    classes <- if (is.character(y)) text_order(classes) else classes[order(classes)]
    return(new_labels(match(y, classes) - 1L, classes))
  }
  levels <- levels_in_order(y)
  new_labels(
    as.integer(recoded(y, levels, levels(y))) - 1L,
    if (setequal(levels, c("FALSE", "TRUE"))) levels == "TRUE" else levels,
    if (is_users_factor(y)) list(levels = levels(y), ordered = is.ordered(y))
  )
}

# Each label's place among a model's `classes`, from 0. Unless `strict`, a new class gets -1.
class_numbers <- function(y, rows, classes, strict = TRUE) {
  labels <- as_labels(y, rows)
  places <- match(labels$classes, classes, nomatch = 0L) - 1L
  of_another_type <- is.character(labels$classes) != is.character(classes)
  all_are_new <- max(places) < 0 && length(places) > 1
  if (min(places) < 0 && (strict || of_another_type || all_are_new)) {
    input_error("the label ", label_literals(labels$classes[which.min(places)]), " is not one of ",
                "the model's classes: ", toString(label_literals(utils::head(classes, 12))))
  }
  places[labels$numbers + 1L]
}

# With quotes if they are text, so that 1 and '1' are told apart.
label_literals <- function(labels) if (is.character(labels)) quoted(labels) else label_text(labels)

# A regression's targets.
as_numbers <- function(y, rows, name = "y") {
  y <- as_targets(y, rows)
  if (is.character(y) || is.factor(y)) {
    input_error("Regression needs numbers, but ", name, " holds text.")
  }
  as.double(y)
}

# `y` as a factor or a plain vector, with one value for each of `rows` rows and none missing.
as_targets <- function(y, rows) {
  if (is.null(y)) input_error("the model requires y to be passed")
  if (NCOL(y) != 1) input_error("y must hold one label for each row, but has ", NCOL(y), " columns")
  if (is.data.frame(y)) y <- y[[1]]
  y <- if (is.factor(y)) as_categories(y) else unname(as.vector(y))
  if (length(y) != rows) {
    input_error("x has ", rows, " rows but y has ", length(y), ": the lengths must match")
  }
  if (!mode(y) %in% c("numeric", "character", "logical")) {
    input_error("y must hold numbers, text or true and false, not ", mode(y))
  }
  unusable <- if (is.double(y)) is.na(y) | abs(y) > limit("value") else is.na(y)
  if (any(unusable)) {
    input_error("y has a missing (NA or NaN), infinite or huge value in row ", which.max(unusable))
  }
  y
}

# The models' options and limits, which both languages read from options.json.
#
# An option's entry has what it allows, what it "must" be in words, its "help", and its "default" in
# each model that takes it. It may have the names that it is "also_called" in other libraries, and
# the value that stands for it in a file saved "before" it existed. What differs "for" a model is
# under that model's name for train().

# One of the stated limits on size, such as "classes".
limit <- function(name) packaged_json("options.json")$limits[[name]]

# Refuses a `count` of `what` that is over the named limit.
check_limit <- function(count, name, what) {
  if (count > limit(name)) {
    shown <- formatC(c(count, limit(name)), format = "f", digits = 0, big.mark = ",",
                     decimal.mark = ".")
    input_error(shown[1], " ", what, " are more than the limit of ", shown[2])
  }
}

declared_options <- function() packaged_json("options.json")$options

# An option's entry, as it stands for a kind of model.
option_entry <- function(name, kind = NULL) {
  entry <- declared_options()[[name]]
  own <- if (!is.null(kind)) entry[["for"]][[packaged_json("models.json")[[kind]]$name]]
  replace(entry, names(own), own)
}

# The options that a kind of model takes, with their defaults.
option_defaults <- function(kind) {
  defaults <- lapply(declared_options(), `[[`, "default")
  lapply(defaults[vapply(defaults, function(by_kind) kind %in% names(by_kind), NA)], `[[`, kind)
}

# A model's options as plain values. NULL may stand where it is the default.
checked_options <- function(kind, options) {
  Map(function(name, value) {
    is_unset <- is.null(value) && is.null(declared_options()[[name]]$default[[kind]])
    if (!is_unset) checked_option(name, value, kind)
  }, as.character(names(options)), options)
}

# Gives values to those of these options that were left unset.
filled_options <- function(options, ...) {
  values <- list(...)[vapply(options[...names()], is.null, NA)]
  replace(options, names(values), values)
}

# Refuses an option that `owner` does not take, and says which may be meant.
check_option_names <- function(owner, given, known) {
  if (!all(nzchar(given))) input_error(owner, " got an argument too many, or one without a name.")
  if (anyDuplicated(given)) input_error(given[anyDuplicated(given)], " is given twice.")
  for (name in setdiff(given, known)) {
    meant <- option_meant(name, known)
    cure <- if (!is.na(meant)) {
      paste0("; use ", meant, " (", declared_options()[[meant]]$help, ")")
    } else if (length(known) > 0) {
      paste("; it has", toString(sort(known, method = "radix")))
    }
    input_error(owner, " has no option ", quoted(name), cure, ".")
  }
}

# The option among `known` that has this name in another library, or NA.
option_meant <- function(name, known) {
  meant <- names(Filter(function(entry) name %in% entry$also_called, declared_options()))
  c(intersect(meant, known), NA)[1]
}

dots_names <- function(...) ...names() %||% character(...length())

# A method must take `...`, as its generic does, but never lets an argument in them pass unused.
refuse_dots <- function(owner, ..., known = character()) {
  if (...length() > 0) check_option_names(owner, dots_names(...), known)
}

# Refuses a value that is none of an option's words.
check_word <- function(option, value, words) {
  if (!isTRUE(value %in% words)) input_error("--", option, " must be one of ", toString(words), ".")
}

# The value as a plain word, label, flag, number or vector of numbers, if the option allows it.
checked_option <- function(name, value, kind = NULL) {
  allowed <- option_entry(name, kind)
  plain <- if (isTRUE(allowed$matrices) && is.list(value)) {
    plain_matrices(value, allowed$vector)
  } else if (!is.null(allowed$by_label) && !is.character(value)) {
    plain_by_label(value, allowed$by_label)
  } else if (isTRUE(allowed$text)) {
    plain_text(value)
  } else {
    plain_value(value, allowed)
  }
  plain %||% input_error(name, " must be ", allowed$must, ", not ", substr(deparse1(value), 1, 60))
}

# A checked value, as `tune` takes it.
option_text <- function(value) {
  if (is.null(value)) return("none")
  texts <- label_text(unlist(value, use.names = FALSE))
  if (is.null(names(value))) return(paste(texts, collapse = "x"))
  paste0(names(value), "=", texts, collapse = ",")
}

plain_value <- function(value, allowed) {
  single <- is.atomic(value) && length(value) == 1 && !is.na(value)
  if (isTRUE(allowed$label)) {
    if (single) label_text(unname(value))
  } else if (is.numeric(value)) {
    limits <- if (single) allowed$number %||% allowed$vector else allowed$vector
    if (within_limits(value, limits)) as.double(t(value)) + 0
  } else if (single) {
    if (if (is.logical(value)) isTRUE(allowed$flag) else value %in% allowed$words) as.vector(value)
  }
}

plain_text <- function(value) {
  if (inherits(value, "formula")) value <- deparse1(value)
  if (is.character(value) && length(value) == 1 && !is.na(value)) as_utf8(value)
}

plain_by_label <- function(value, limits) {
  numbers <- unlist(value, use.names = FALSE)
  is_named <- sum(nzchar(unique(names(value)))) == max(1, length(numbers))
  if (is_named && is.numeric(numbers) && within_limits(numbers, limits)) {
    stats::setNames(as.list(as.double(numbers)), as_utf8(names(value)))
  }
}

plain_matrices <- function(value, limits) {
  is_fit <- function(each) is.matrix(each) && is.numeric(each) && within_limits(each, limits)
  if (all(vapply(value, is_fit, NA))) lapply(unname(value), function(each) unname(each) + 0)
}

within_limits <- function(values, limits) {
  !is.null(limits) && !anyNA(values) &&
    all(values >= limits$from, values <= limits$to, !values %in% limits$not) &&
    (is.null(limits$whole) || all(values == floor(values)))
}

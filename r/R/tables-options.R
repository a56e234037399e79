# What a user may say about a table, to settle what its text leaves open.

read_options <- function(encoding = "utf-8", separator = NULL, decimal = NULL, header = NULL,
                         na = character(), categorical = character()) {
  if (!is.null(header) && !isTRUE(header) && !isFALSE(header)) {
    input_error("header must be true or false.")
  }
  name <- lower_ascii(encoding) # as either language spells it
  known <- unname(table_rule("encodings")[gsub("[-_ ]", "", name)])
  list(
    encoding = if (is.na(known)) chartr("_", "-", name) else known,
    separator = named_mark("separator", separator, table_rule("separators")),
    decimal = named_mark("decimal", decimal, c(point = ".", comma = ",")),
    header = header, na = as_utf8(na), categorical = categorical
  )
}

# The further options of a function that takes only those of read_table().
only_read_options <- function(owner, ...) {
  check_option_names(owner, dots_names(...), names(formals(read_options)))
  read_options(...)
}

# A data frame has been read already.
refuse_those_of_files <- function(options) {
  if (options$encoding != "utf-8" || !is.null(options$separator) || !is.null(options$header)) {
    input_error("encoding, separator and header are for a file, not a data frame.")
  }
}

# The columns to keep as written, however much they look like numbers. `needed` is named by
# the columns that a fitted model asks for, and tells whether each holds categories.
text_columns <- function(options, names, has_header, needed) {
  found <- match_model_columns(names(needed), names, has_header)
  c(found[needed], find_columns(options$categorical, names))
}

# Columns are matched by name; by position only if they have none and are just enough.
match_model_columns <- function(wanted, names, has_header) {
  if (!has_header && length(names) == length(wanted)) return(names)
  found <- match_names(wanted, names)
  # x must not stand for both x and X.
  replace(found, found %in% found[duplicated(found)] & !(found == wanted) %in% TRUE, NA)
}

# A mark given as itself or by its name.
named_mark <- function(option, value, marks) {
  if (is.null(value) || value %in% marks) {
    return(value)
  }
  if (!value %in% names(marks)) {
    input_error("--", option, " must be one of ", paste(names(marks), collapse = ", "), ".")
  }
  marks[[value]]
}

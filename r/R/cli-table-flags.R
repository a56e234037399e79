# The flags that `train`, `predict` and `compare` share, as arguments of their functions.

# The flags and model options that were given, as values.
table_arguments <- function(request, needs_target) {
  if (needs_target && is.null(request$flags[["target"]])) {
    input_error("Name the column to predict with --target.")
  }
  given <- request$flags[!names(request$flags) %in% c("json", "help", "save", "out")]
  c(Map(flag_value, names(given), given), request$options)
}

flag_value <- function(name, text) {
  if (name %in% c("test_size", "folds")) return(parse_number(name, text))
  if (name %in% c("features", "categorical", "na")) {
    return(trimws(strsplit(paste0(text, ","), ",", fixed = TRUE)[[1]]))
  }
  if (name == "reference") return(reference_pairs(text))
  if (name == "header") {
    check_word(name, lower_ascii(text), c("yes", "no"))
    return(lower_ascii(text) == "yes")
  }
  is_word <- name %in% c("model", "metric", "task", "missing", "separator", "decimal")
  if (is_word) lower_ascii(text) else text
}

# COL=LEVEL, once or with commas between. A level may have commas too.
reference_pairs <- function(text) {
  pairs <- strsplit(text, ",(?=[^,=]*=)", perl = TRUE)[[1]]
  columns <- trimws(sub("=.*", "", pairs))
  if (length(pairs) == 0 || !all(grepl("=", pairs, fixed = TRUE)) || anyDuplicated(columns)) {
    input_error("--reference must be COL=LEVEL, once for each column.")
  }
  stats::setNames(trimws(sub("[^=]*=", "", pairs)), columns)
}

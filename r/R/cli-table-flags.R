# The flags that `train`, `predict` and `compare` share, as arguments of their functions.

# The flags and model options that were given, as values.
table_arguments <- function(request, needs_target) {
  if (needs_target && is.null(c(request$flags[["target"]], request$options$formula))) {
    input_error("Name the column to predict with --target.")
  }
  given <- request$flags[!names(request$flags) %in% c("json", "help", "save", "out")]
  c(Map(flag_value, names(given), given), request$options)
}

flag_value <- function(name, text) {
  if (name %in% c("test_size", "folds")) return(parse_number(name, text))
  if (name %in% c("features", "categorical", "na", "keep")) {
    return(trimws(strsplit(paste0(text, ","), ",", fixed = TRUE)[[1]]))
  }
  if (name == "reference") return(parse_pairs(name, text, "COL=LEVEL"))
  if (name == "header") {
    check_word(name, lower_ascii(text), c("yes", "no"))
    return(lower_ascii(text) == "yes")
  }
  is_word <- name %in% c("model", "metric", "task", "missing", "separator", "decimal")
  if (is_word) lower_ascii(text) else text
}

# The `tune` command: searches, saves the winner and reports.

flag_words <- c(true = TRUE, yes = TRUE, on = TRUE, false = FALSE, no = FALSE, off = FALSE)

run_tune <- function(request) {
  arguments <- table_arguments(request, needs_target = TRUE)
  if (is.null(arguments[["model"]])) input_error("Name the model to tune with --model.")
  path <- request$flags[["save"]]
  if (!is.null(path)) checked_destination(path) # before a long search, not after
  grid <- grid_of(arguments[["try"]] %||% "")
  arguments$try <- NULL
  result <- do.call(tune_model, c(list(request$arguments, grid = grid), arguments))
  if (!is.null(path)) save_model(result$model, path)
  if (isTRUE(request$flags[["json"]])) return(new_answer("", tuning_record(result)))
  new_answer(tuning_report(result), NULL)
}

# NAME=A,B once or more. A value of several numbers has an x between them.
grid_of <- function(text) {
  items <- strsplit(text, ",(?=[^,=]*=)", perl = TRUE)[[1]]
  names <- chartr("-", "_", trimws(sub("=.*", "", items)))
  if (!all(grepl("=", items, fixed = TRUE)) || anyDuplicated(names)) {
    input_error("--try must be OPTION=A,B,C, once for each option.")
  }
  check_option_names("--try", names, names(declared_options()))
  Map(function(name, values) lapply(trimws(values), value_to_try, name = name),
      names, strsplit(sprintf("%s,", sub("[^=]*=", "", items)), ",", fixed = TRUE))
}

value_to_try <- function(name, text) {
  if (!isTRUE(declared_options()[[name]]$flag)) {
    return(option_value(name, gsub("([0-9])x", "\\1,", text)))
  }
  if (lower_ascii(text) %in% names(flag_words)) flag_words[[lower_ascii(text)]] else text
}

# Writing a model file.

#' Save a model for either language, and open one
#'
#' The file is JSON, and opening it runs no code. Saving writes the whole file or nothing, and
#' replaces only another model file.
#'
#' @param model A fitted model.
#' @param path The file.
#' @return `save_model()` returns `path`, invisibly, and `load_model()` the model.
#' @examples
#' path <- tempfile(fileext = ".json")
#' save_model(perceptron(Species ~ ., iris), path)
#' predict(load_model(path), iris[c(1, 150), ])
#' @export
save_model <- function(model, path) {
  checked_destination(path)
  document <- document_of(model)
  fields <- paste0('  "', names(document), '": ', vapply(document, function(value) {
    if (is.null(value)) "null" else json_text(value)
  }, ""))
  write_whole(c("{", paste(fields, collapse = ",\n"), "}"), path)
  invisible(path)
}

# A model replaces only another model, so never the data it came from.
checked_destination <- function(path) {
  destination <- writable_path(path)
  if (file.exists(destination) && !is_replaceable(destination)) {
    input_error(as_utf8(path), " exists and is not a model file. Choose another name.")
  }
}

# Whether a file is empty or begins like a model file.
is_replaceable <- function(path) {
  if (is_no_file(path)) return(FALSE)
  start <- readBin(path, "raw", 64)
  length(start) == 0 || length(grepRaw(json_text(file_format()$format), start, fixed = TRUE)) > 0
}

# Everything that a fitted model knows, as the values of its file.
document_of <- function(model) {
  check_model(model)
  state <- model_state(model)
  state$arrays <- Filter(Negate(is.null), c(plan_arrays(model$plan), state$arrays))
  fields <- c(file_format(), state, plan_fields(model$plan))
  document <- fields[setdiff(file_format()$fields, "checksum")]
  c(document, checksum = checksum(document))
}

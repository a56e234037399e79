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
  destination <- checked_destination(path)
  document <- document_of(model)
  fields <- paste0('  "', names(document), '": ', vapply(document, function(value) {
    if (is.null(value)) "null" else json_text(value)
  }, ""))
  text <- charToRaw(enc2utf8(paste0("{\n", paste(fields, collapse = ",\n"), "\n}\n")))
  # A draft beside the file takes its name in one step.
  draft <- tempfile(".", dirname(destination), ".draft")
  on.exit(unlink(draft))
  replaces <- file.exists(destination)
  # It is no more open than the file, even for a moment.
  if (replaces && file.create(draft, showWarnings = FALSE)) Sys.chmod(draft, "600")
  write_bytes(text, draft, shown = path)
  if (replaces) Sys.chmod(draft, file.mode(destination), use_umask = FALSE)
  if (!suppressWarnings(file.rename(draft, destination))) {
    input_error("Cannot write ", as_utf8(path), ". Is it open in another program?")
  }
  invisible(path)
}

# Where a model may go. It replaces only another model, so never the data it came from.
checked_destination <- function(path) {
  destination <- normalizePath(native_path(path), mustWork = FALSE)
  shown <- printable(as_utf8(path))
  if (!dir.exists(dirname(destination)) || file.access(dirname(destination), 2) != 0) {
    input_error("Cannot write ", shown, ": no such folder, or no permission.")
  }
  if (file.exists(destination) && !is_replaceable(destination)) {
    input_error(shown, " exists and is not a model file. Choose another name.")
  }
  destination
}

# Whether a file is empty or begins like a model file. R cannot tell a device but by its folder.
is_replaceable <- function(path) {
  if (dir.exists(path) || dirname(path) == "/dev") return(FALSE)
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

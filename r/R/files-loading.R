# Reading a model file. It is data only, and checked throughout.

# What `rebuild` makes of a file's state and plan. Any fault in either is the file's.
read_model <- function(path, rebuild) {
  shown <- printable(as_utf8(path))
  bytes <- read_bytes(path)
  document <- tryCatch(
    parse_json(sub("^\ufeff", "", as_utf8(rawToChar(bytes)), perl = TRUE)),
    error = function(error) NULL, warning = function(warning) NULL
  )
  if (!is.list(document) || !identical(document[["format"]], file_format()$format)) {
    input_error(shown, " is not a twinceptron model file, or was cut short.")
  }
  if (is.integer(document[["version"]]) && document$version > file_format()$version) {
    input_error(shown, " is of the newer format ", document$version, ". Upgrade twinceptron.")
  }
  outcome <- tryCatch(do.call(rebuild, state_and_plan(document)),
                      error = identity, warning = identity)
  if (inherits(outcome, "condition")) refuse_file(shown, outcome) else outcome
}

refuse_file <- function(shown, problem) {
  if (inherits(problem, "from_later_version")) {
    input_error(shown, " has ", quoted(conditionMessage(problem)),
                ", which this version does not know. Upgrade twinceptron.")
  }
  part <- if (inherits(problem, "damage")) conditionMessage(problem) else "structure"
  input_error(shown, " is damaged: its ", part, " is wrong.")
}

# The file's fields with the model's own arrays, and the plan.
state_and_plan <- function(document) {
  document$arrays <- lapply(document[["arrays"]], function(array) {
    list(shape = as.double(unlist(array[["shape"]])), values = as.double(unlist(array[["values"]])))
  })
  require_sound(document[["checksum"]] == checksum(document), "checksum")
  document <- migrated(document)
  require_known(document, file_format()$fields)
  for (name in names(document$arrays)) {
    values <- document$arrays[[name]]$values
    is_full <- length(values) == prod(document$arrays[[name]]$shape) && length(values) > 0
    require_sound(is_full && all(is.finite(values)), paste("array", name))
  }
  plan <- plan_of(document)
  document$arrays[names(plan_arrays(plan))] <- NULL
  list(document, plan)
}

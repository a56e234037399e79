# Checks on what a model file holds, for the floors that each read a part of it.

# Refuses the file, naming the part at fault, unless something `holds`.
require_sound <- function(holds, part) {
  if (!isTRUE(holds)) stop(errorCondition(part, class = "damage"))
}

# Refuses a file that sets a part which is not `known`: it may change the predictions.
require_known <- function(parts, known) {
  unknown <- setdiff(names(Filter(Negate(is.null), parts)), known)
  if (length(unknown) > 0) {
    stop(errorCondition(sort(unknown, method = "radix")[1], class = "from_later_version"))
  }
}

# Whether `values` is a list of single values of only this mode.
are_all <- function(values, mode) is.list(values) && all(vapply(values, base::mode, "") == mode)

# One of a file's arrays, if it has this shape.
shaped_array <- function(arrays, name, shape) {
  require_sound(identical(arrays[[name]]$shape, as.double(shape)), paste("array", name))
  values <- arrays[[name]]$values
  if (length(shape) > 1) aperm(array(values, rev(shape))) else values
}

# An array as a file holds it, with the last index running fastest.
flat_array <- function(array, is_number = FALSE) {
  if (is.null(array)) return(NULL)
  list(shape = I(as.double(if (!is_number) dim(array) %||% length(array))),
       values = I(as.double(if (is.null(dim(array))) array else aperm(array)) + 0))
}

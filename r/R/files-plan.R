# A model's plan as the fields and arrays of its file, and back. I() marks a JSON array.

plan_fields <- function(plan) {
  with_array <- function(entry) {
    if (!is.null(entry$levels)) entry$levels <- I(entry$levels)
    entry
  }
  list(columns = lapply(plan$columns, with_array), terms = plan$terms, classes = plan$classes,
       digests = I(plan$digests),
       factor = with_array(plan$factor), named = plan$named, table_widths = I(plan$table_widths))
}

plan_arrays <- function(plan) {
  c(lapply(plan[c("center", "scale")], flat_array),
    lapply(plan[c("target_center", "target_scale", "mean_weight")], flat_array, is_number = TRUE))
}

# The plan that a file describes.
plan_of <- function(document) {
  require_sound(is.logical(document[["named"]]), "named")
  require_sound(are_all(document[["table_widths"]], "numeric"), "list of widths")
  digests <- document[["digests"]]
  require_sound(are_all(digests, "character") && length(digests) %in% c(0, 2), "digests")
  columns <- lapply(document[["columns"]], column_of)
  plan <- new_plan(columns, document$named, as.integer(document$table_widths),
                   if (!is.null(document[["terms"]])) saved_terms(document$terms, columns))
  plan$digests <- as.character(digests)
  with_arrays <- function(plan, names, shape) {
    replace(plan, names, lapply(names, shaped_array, arrays = document$arrays, shape = shape))
  }
  if (!is.null(document$arrays[["scale"]])) {
    plan <- with_arrays(plan, c("center", "scale"), length(plan$input_names))
    require_sound(all(plan$scale > 0), "array scale")
  }
  if (!is.null(document$arrays[["mean_weight"]])) plan <- with_arrays(plan, "mean_weight", NULL)
  if (is.null(document[["classes"]])) {
    return(with_arrays(plan, c("target_center", "target_scale"), NULL))
  }
  plan$classes <- classes_of(document$classes)
  if (!is.null(document[["factor"]])) plan$factor <- factor_of(document$factor, plan$classes)
  plan
}

column_of <- function(entry) {
  require_known(entry, names(formals(new_column)))
  levels <- unlist(entry[["levels"]])
  fill <- entry[["fill"]]
  is_sound <- is.character(entry[["name"]]) && is.logical(entry[["baseline"]])
  if (is.null(entry[["levels"]])) {
    require_sound(is_sound && (is.null(fill) || is.numeric(fill)), "list of columns")
    return(new_column(entry$name, NULL, entry$baseline, if (!is.null(fill)) as.double(fill)))
  }
  is_sound <- is_sound && are_distinct(entry$levels, "character")
  require_sound(is_sound && length(levels) > entry$baseline && all(fill %in% levels),
                "list of columns")
  new_column(entry$name, levels, entry$baseline, fill)
}

saved_terms <- function(entries, columns) {
  terms <- lapply(entries, lapply, unlist)
  require_sound(length(terms) > 0 && all(lengths(terms) > 0), "list of terms")
  for (part in do.call(c, terms)) {
    require_sound(is.character(part) && length(part) == 2, "list of terms")
    if (part[2] != "") require_known(stats::setNames(list(TRUE), part[2]), term_functions)
    at <- match(part[1], column_names_of(columns))
    require_sound(!is.na(at) && (part[2] == "" || is.null(columns[[at]]$levels)), "list of terms")
  }
  terms
}

classes_of <- function(labels) {
  classes <- unlist(labels)
  require_sound(length(classes) >= 2 && are_distinct(labels, mode(classes)), "list of classes")
  if (is.numeric(classes)) as.double(classes) else classes
}

factor_of <- function(entry, classes) {
  levels <- unlist(entry[["levels"]])
  is_sound <- are_distinct(entry[["levels"]], "character") && is.logical(entry[["ordered"]])
  require_sound(is_sound && all(label_text(classes) %in% levels), "factor")
  list(levels = levels, ordered = entry$ordered)
}

are_distinct <- function(values, mode) are_all(values, mode) && !anyDuplicated(unlist(values))

# From a data frame to a table. Text in a frame goes by the same rules as text in a file.

read_frame <- function(frame, options, needed) {
  if (!is.list(frame) || is.null(names(frame))) {
    input_error("The data must be a file's path, a data frame or a named list of columns.")
  }
  names <- column_names(as_utf8(names(frame)))
  refuse_those_of_files(options)
  as_written <- names %in% text_columns(options, names, TRUE, needed) | vapply(frame, is.factor, NA)
  columns <- Map(function(name, column, as_text) {
    if (as_text) as_categories(column) else as_values(column, name, dates_as_text = TRUE)
  }, names, frame, as_written | length(options$na) > 0)
  if (row_count(columns) == 0) input_error("The table has no rows of data.")

  table <- new_table(seq_along(columns[[1]]))
  spelling <- list(na = options$na, decimal = options$decimal, usual_mark = ".")
  set_columns(table, Map(function(name, values, is_written) {
    if (is_written) return(list(column = tidied(values, "")))
    cells <- if (is.factor(values)) replace(as.vector(values), is.na(values), "") else values + 0
    read_column(cells, name, table$row_numbers, spelling)
  }, names, columns, as_written))
}

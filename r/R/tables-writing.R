# Writing CSV that a spreadsheet or a terminal shows as it is.

#' Write a table whose numbers read back exactly
#'
#' [read_table()] reads the same bits from it, in either language. A gap is an empty cell. Text that
#' a spreadsheet would run as a formula gets an apostrophe.
#'
#' @param data A data frame, or a named list of columns.
#' @param path The CSV file, which is written whole or not at all.
#' @return `path`, invisibly.
#' @examples
#' readLines(write_table(data.frame(x = c(0.1, 0.1 + 0.2)), tempfile()))
#' @export
write_table <- function(data, path) {
  columns <- named_columns(data)
  if (length(columns) == 0) input_error("The data must be a data frame or a named list of columns.")
  for (column in columns) check_flat(column)
  row_count(columns)
  write_whole(csv_lines(stats::setNames(columns, as_utf8(names(columns)))), path)
  invisible(path)
}

# Text cells. An apostrophe keeps a spreadsheet from running one as a formula.
csv_cell <- function(text) {
  lines <- strsplit(text, "\n", fixed = TRUE)
  text <- vapply(lines, function(line) paste(printable(line), collapse = "\n"), "")
  is_formula <- grepl("(?s)^[-+=@].", text, perl = TRUE) & !matches("point_number", text)
  text[is_formula] <- paste0("'", text[is_formula])
  ifelse(grepl('[",;\n]', text), paste0('"', gsub('"', '""', text, fixed = TRUE), '"'), text)
}

# A header and a line for each row. No line is blank, as readers would skip it.
csv_lines <- function(columns) {
  cells <- Map(c, csv_cell(names(columns)), lapply(columns, function(column) {
    replace(character(length(column)), !is.na(column), column_cells(column[!is.na(column)]))
  }))
  lines <- do.call(paste, c(unname(cells), sep = ","))
  replace(lines, lines == "", '""')
}

# Numbers exactly, and each distinct label made safe once.
column_cells <- function(column) {
  if (is.double(column) && !is.object(column)) return(exact_text(c(column)))
  labels <- unique(column)
  csv_cell(label_text(labels))[match(column, labels)]
}

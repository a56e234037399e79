# Writing CSV that a spreadsheet or a terminal shows as it is.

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
  if (is.double(column)) return(exact_text(column))
  labels <- unique(column)
  csv_cell(label_text(labels))[match(column, labels)]
}

# A table in memory: named columns of numbers or of categories.

# `row_numbers` is what a message needs to point at a cell. A column that could not be read
# has an entry in `faults`, and stops only those who use it.
new_table <- function(row_numbers, has_header = TRUE) {
  list(
    columns = list(), row_numbers = row_numbers, has_header = has_header,
    empty_rows = integer(), notes = character(), faults = list()
  )
}

# The columns of exactly these names, unless one could not be read.
table_columns <- function(table, names) {
  faulty <- intersect(names, names(table$faults))
  if (length(faulty) > 0) input_error(table$faults[[faulty[1]]])
  table$columns[match(names, names(table$columns))]
}

# Gives every column a name, and refuses two of one name.
column_names <- function(header) {
  if (length(header) > table_limit("columns")) {
    input_error(sprintf(
      "The table has %d columns; the limit is %d.", length(header), table_limit("columns")
    ))
  }
  names <- tidy_text(header)
  unnamed <- c(table_rule("row_names"), paste0("column", seq_along(names))[-1])
  names[names == ""] <- unnamed[names == ""]
  repeated <- unique(names[names %in% names[duplicated(names)]])
  if (length(repeated) > 0) {
    input_error("More than one column is named ", listed(repeated), ". Rename them.")
  }
  names
}

# The column among `names` for each wanted name, or NA.
match_names <- function(wanted, names) match_spellings(tidy_text(as_utf8(wanted)), names, fold_name)

# The names of columns that a user gave by name or by number, from 1.
find_columns <- function(wanted, names) {
  if (length(wanted) == 0) {
    return(character())
  }
  found <- match_names(wanted, names)
  position <- match(as.character(wanted), seq_along(names))
  by_position <- !is.na(position) & (is.na(found) | is.numeric(wanted))
  found[by_position] <- names[position[by_position]]
  if (anyNA(found)) {
    unknown <- as_utf8(wanted[is.na(found)][1])
    input_error("There is no column ", quoted(unknown), ". The columns are ", listed(names), ".")
  }
  found
}

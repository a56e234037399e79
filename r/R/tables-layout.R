# Where the table is in a file's text: its separator, its header and its decimal mark.
# Everything here is decided from the first rows, by rules that Python shares, so that neither
# language's reader is left to guess.

quoted_cell <- '"[^"]*+(?:""[^"]*+)*+"'

# Works on bytes, as finding a character's place in a long UTF-8 text takes a pass over it.
all_matches <- function(pattern, text) {
  found <- regmatches(text, gregexpr(pattern, text, perl = TRUE, useBytes = TRUE))[[1]]
  `Encoding<-`(found, "UTF-8")
}

# The rows that the layout is decided from, each with its line break.
first_rows <- function(text) {
  # A quote that opens a cell hides line breaks; a quote elsewhere (5" disk) is only a character.
  row <- sprintf('(?:(?<![^\n\t;|, ])%s(?=[\n\t;|, ])|[^\n"]++|")*+\n', quoted_cell)
  rows <- sprintf("^(?:%s){1,%d}", row, table_rule("sample_rows"))
  all_matches(row, regmatches(text, regexpr(rows, text, perl = TRUE, useBytes = TRUE)))
}

bytes_after <- function(text, count) {
  substr(`Encoding<-`(text, "bytes"), count + 1, nchar(text, "bytes"))
}

# Names what a file is, if it would only seem to be a table.
refuse_other_formats <- function(rows) {
  messages <- table_rule("other_formats")
  for (name in names(messages)) {
    if (matches(name, paste(rows, collapse = ""))) input_error(messages[[name]])
  }
}

# The separator that splits the most rows into one same number of cells.
find_separator <- function(rows) {
  bare <- gsub(quoted_cell, "q", rows[grepl("[^ \t\n]", rows)], perl = TRUE)
  bare <- trimws(bare, whitespace = "[ \n]")
  if (!all(matches("remark", bare))) bare <- bare[!matches("remark", bare)]
  agreeing <- function(separator) {
    widths <- vapply(gregexpr(separator, bare, useBytes = TRUE), function(at) sum(at > 0), 0)
    max(0, tabulate(widths))
  }
  marks <- setdiff(table_rule("separators"), " ")
  fits <- vapply(paste0("[", marks, "]"), agreeing, 0)
  best <- marks[which.max(fits)]
  spaced <- agreeing("[ \t]+")
  # Among numbers that spaces keep apart, a tab is only one more space.
  is_mixed <- best == "\t" && max(fits) > 0 && spaced >= max(fits) &&
    2 * sum(matches("numbers_apart", bare)) > max(fits)
  only_spaces <- 2 * max(fits) <= length(bare) && length(bare) < 2 * spaced
  if (is_mixed || (only_spaces && !grepl(",", bare[length(bare)], fixed = TRUE))) " " else best
}

# The cells of one row, without their quotes and padding.
split_row <- function(row, separator) {
  cells <- all_matches(sprintf("(?: *%1$s *|[^%2$s\n]*)[%2$s\n]", quoted_cell, separator), row)
  cells <- substr(cells, 1, nchar(cells) - 1)
  is_quoted <- grepl(sprintf("^ *%s *\\z", quoted_cell), cells, perl = TRUE)
  inside <- gsub('^ *"|" *$', "", cells[is_quoted], perl = TRUE)
  cells[is_quoted] <- gsub('""', '"', inside, fixed = TRUE)
  tidy_text(cells)
}

# Finds the first row of the table, below any title, and tells whether it is a header.
# The data starts `start` bytes into the text.
find_layout <- function(rows, separator, header, expected) {
  cells <- lapply(rows, split_row, separator)
  extents <- vapply(cells, row_extent, 0)
  used <- which(extents > 0)
  if (length(used) == 0) input_error("The file is empty.")
  width <- table_width(cells[used])
  below <- function(top) cell_matrix(cells[used[used > top]], width)
  heads_table <- function(top) is_header(utils::head(cells[[top]], width), below(top), expected)

  # A title fills at most half of a row. An empty corner is the header of row names.
  full <- Filter(function(at) 2 * (1 + sum(cells[[at]][-1] != "")) > width, used)
  top <- c(full[lengths(cells[full]) >= width], used)[1]
  if (!(if (is.null(header)) heads_table(top) else header)) {
    # With no header to go by, rows with gaps or of the wrong length must not pass as titles.
    top <- min(top, full, Filter(function(at) any(is_number_text(cells[[at]])), used))
  }
  has_header <- if (is.null(header)) heads_table(top) else header

  names <- paste0("column", seq_len(width))
  if (has_header) {
    names <- utils::head(cells[[top]], max(width, extents[top]))
    if (length(names) == width - 1 && all(startsWith(rows[used[used >= top]], '"'))) {
      names <- c("", names) # as write.table() does
    }
  }
  above <- top - !has_header
  list(
    header = names, has_header = has_header, title_rows = sum(used < top),
    first_row_number = as.integer(above) + 1L, start = sum(nchar(rows[seq_len(above)], "bytes")),
    sample = below(above)
  )
}

# The number of columns, less any after the last that holds anything.
table_width <- function(rows) {
  counts <- tabulate(lengths(rows))
  max(vapply(rows[lengths(rows) == max(which(counts == max(counts)))], row_extent, 0))
}

# Rows of cells, each cut or padded to the width.
cell_matrix <- function(rows, width) {
  padded <- lapply(rows, function(row) c(row, character(width))[1:width])
  matrix(as.character(unlist(padded)), ncol = width, byrow = TRUE)
}

# The position of the last cell that holds anything.
row_extent <- function(row) max(0, which(row != ""))

# A comma if some numbers can only have a decimal comma and none a decimal point.
usual_decimal_mark <- function(sample) {
  cells <- unique(as.vector(sample))
  point <- matches("point_number", cells)
  comma <- matches("comma_number", cells)
  if (any(comma & !point) && !any(point & !comma)) "," else "."
}

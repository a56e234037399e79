# Rows that begin with #. Each is a comment, unless it could be a row of the table.
# `are_numbers` says what those rows are like: for each column, whether it holds numbers.

blank_row <- " \n" # what a comment becomes, so that the rows keep their numbers

# Whether a row has a cell for each column, and nothing after them.
is_as_wide <- function(cells, are_numbers) {
  row_extent(cells) <= length(are_numbers) && length(are_numbers) <= length(cells)
}

# Whether a row could be data.
fits_table <- function(cells, are_numbers) {
  values <- cells[which(are_numbers)]
  is_as_wide(cells, are_numbers) && any(cells[-1] != "") &&
    all(is_number_text(values) | lower_ascii(values) %in% missing_number_words())
}

# The `text` with blank rows for its comments, and their `count`. One may become the header.
without_comments <- function(text, separator, header) {
  unchanged <- list(text = text, count = 0L)
  if (!contains(text, "(?m)^#")) return(unchanged)
  rows <- first_rows(text)
  cells <- lapply(rows, split_row, separator)
  plain <- Filter(function(row) any(row != "") && !matches("remark", row[1]), cells)
  if (length(plain) == 0) return(unchanged)
  width <- table_width(plain)
  are_numbers <- holds_numbers(cell_matrix(plain[lengths(plain) >= width], width))

  named <- if (!isFALSE(header)) header_comment(cells, are_numbers)
  if (is.null(named)) return(blanked(text, separator, are_numbers))
  above <- blanked(paste(rows[seq_len(named$at - 1)], collapse = ""), separator, are_numbers)
  below <- blanked(bytes_after(text, sum(nchar(rows[1:named$at], "bytes"))), separator, are_numbers)
  line <- paste0('"', gsub('"', '""', named$names, fixed = TRUE), '"', collapse = separator)
  parts <- `Encoding<-`(c(above$text, line, "\n", below$text), "UTF-8")
  list(text = paste(parts, collapse = ""), count = above$count + below$count)
}

blanked <- function(text, separator, are_numbers) {
  # Quoted cells are passed over: a line within one may begin with # too.
  pattern <- sprintf("(?m)(?<![^\n\t;|, ])%s(?=[\n\t;|, ])(*SKIP)(*FAIL)|^#.*\n", quoted_cell)
  found <- gregexpr(pattern, text, perl = TRUE, useBytes = TRUE)
  rows <- regmatches(text, found)[[1]]
  are_comments <- are_comment_rows(`Encoding<-`(rows, "UTF-8"), separator, are_numbers)
  if (any(are_comments)) regmatches(text, found) <- list(replace(rows, are_comments, blank_row))
  list(text = `Encoding<-`(text, "UTF-8"), count = sum(are_comments))
}

# Without a space after the #, as in #ff0000, only a row of one cell is a comment.
are_comment_rows <- function(rows, separator, are_numbers) {
  are_remarks <- matches("remark", tidy_text(sub(sprintf("[%s].*", separator), "", rows)))
  fit <- vapply(rows[are_remarks], function(row) {
    fits_table(split_row(row, separator), are_numbers)
  }, NA)
  replace(!grepl(separator, rows, fixed = TRUE) & length(are_numbers) > 1, are_remarks, !fit)
}

# Where a comment names the columns right above the data, as numpy writes it, and the `names`.
header_comment <- function(cells, are_numbers) {
  filled <- which(vapply(cells, row_extent, 0) > 0)
  are_remarks <- matches("remark", vapply(cells, `[`, "", 1))
  top <- Find(function(at) is_as_wide(cells[[at]], are_numbers) && !are_remarks[at], filled)
  at <- utils::tail(filled[filled < top], 1)
  if (!isTRUE(are_remarks[at]) || !fits_table(cells[[top]], are_numbers)) return(NULL)
  names <- utils::head(cells[[at]], row_extent(cells[[at]]))
  names[1] <- sub("^#+ +", "", names[1])
  if (length(names) > length(are_numbers) && grepl("^#+$", names[1])) names <- names[-1]
  is_data <- any(are_numbers) && fits_table(names, are_numbers)
  if (length(names) == length(are_numbers) && !is_data) list(at = at, names = names)
}

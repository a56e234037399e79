# The rows below the header, checked and put in the one form that both readers agree on.
# A whole file is one string here, and every search of it works on bytes.

replace_all <- function(text, pattern, replacement) {
  gsub(pattern, replacement, text, perl = TRUE, useBytes = TRUE)
}

contains <- function(text, pattern) grepl(pattern, text, perl = TRUE, useBytes = TRUE)

# Turns columns lined up with spaces into tab-separated ones.
spaces_to_tabs <- function(text) {
  text <- replace_all(text, '"[^"\n]*"(*SKIP)(*FAIL)|[ \t]+', "\t")
  replace_all(text, "(?m)^\t|\t$", "")
}

# Refuses ragged rows and broken quotes, which readers repair each in their own way.
# Returns text for the reader, and which of its rows hold data or are empty records: those
# before the last that have all their cells, but nothing in them.
check_body <- function(text, separator, layout) {
  outline <- text
  if (contains(text, '"')) {
    cell <- "(?<![^%1$s\n])%3$s(%2$s)%3$s(?=[%1$s\n])"
    if (contains(text, '" | "')) {
      text <- replace_all(text, sprintf(cell, separator, quoted_cell, " *"), "\\1")
    }
    outline <- replace_all(text, sprintf(cell, separator, quoted_cell, ""), "q")
  }
  is_quoted <- nchar(outline, "bytes") < nchar(text, "bytes")
  bytes <- charToRaw(outline)
  positions <- function(character) grepRaw(character, bytes, fixed = TRUE, all = TRUE)
  ends <- positions("\n")
  row_at <- function(position) findInterval(position - 1L, ends) + 1L
  rows_with <- function(pattern) {
    found <- gregexpr(paste0("(?m)^", pattern), outline, perl = TRUE, useBytes = TRUE)[[1]]
    row_at(found[found > 0])
  }
  row_number <- function(at) layout$first_row_number + at - 1L
  if (is_quoted && contains(outline, '"')) {
    input_error(
      "Row ", row_number(row_at(positions('"')[1])), " has a stray quote. ",
      'Put the whole cell in quotes, and write each quote inside it twice ("").'
    )
  }

  width <- length(layout$header)
  separators <- positions(separator)
  before <- c(0L, findInterval(ends, separators))
  lengths <- diff(before) + 1L
  is_data <- !seq_along(ends) %in% rows_with(sprintf("[%s \t]*+\n", separator))
  long <- which(lengths > width)
  extra <- vapply(long, function(at) rawToChar(bytes[separators[before[at] + width]:ends[at]]), "")
  overfull <- long[contains(extra, sprintf("[^%s \t\n]", separator))]
  ragged <- sort(c(which(is_data & lengths < width), overfull))
  if (length(ragged) > 0) {
    input_error(
      "Row ", row_number(ragged[1]), " has ", counted(lengths[ragged[1]], "cell"), ", but the ",
      "table has ", counted(width, "column"), ". Mend the row, or check --separator",
      if (separator == "\t") "; for runs of tabs and spaces, use --separator space", "."
    )
  }
  if (!any(is_data)) input_error("The file has no rows of data.")

  last <- max(which(is_data))
  last_row <- rawToChar(bytes[(c(0, ends)[last] + 1):ends[last]])
  word <- as_utf8(replace_all(last_row, sprintf("(?s)[%s\n].*", separator), ""))
  has_totals <- sum(is_data) > 1 && matches("totals", word) && length(rows_with(word)) == 1
  is_data[last] <- !has_totals
  is_empty <- !is_data & (if (width > 1) lengths >= width else diff(c(0L, ends)) == 1)
  is_empty[max(which(is_data)):length(is_data)] <- FALSE
  list(
    text = text, is_quoted = is_quoted, widest = max(width, lengths), is_data = is_data,
    is_empty = is_empty, has_totals = has_totals
  )
}

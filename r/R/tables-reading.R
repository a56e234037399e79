# Reading a text file into a table, with data.table::fread().

read_file <- function(path, options, needed, expected) {
  text <- read_text(path, options$encoding)
  separator <- options$separator
  if (is.null(separator)) {
    rows <- first_rows(text)
    refuse_other_formats(rows)
    separator <- find_separator(rows)
  }
  if (separator == " ") {
    text <- spaces_to_tabs(text)
    separator <- "\t"
  }
  comments <- without_comments(text, separator, options$header)
  layout <- find_layout(first_rows(comments$text), separator, options$header, expected)
  names <- column_names(layout$header)
  body <- check_body(bytes_after(comments$text, layout$start), separator, layout)
  table <- table_of_rows(layout, body, comments$count)
  rm(text, comments)

  mark <- if (is.null(options$decimal)) usual_decimal_mark(layout$sample) else options$decimal
  spelling <- list(na = options$na, decimal = options$decimal, usual_mark = mark)
  as_written <- names %in% text_columns(options, names, layout$has_header, needed)
  plain <- !as_written & holds_numbers(layout$sample)[seq_along(names)] %in% TRUE
  if (mark == separator || length(options$na) > 0) plain[] <- FALSE
  results <- read_columns(body, separator, mark, plain, function(cells, at) {
    if (as_written[at]) {
      return(list(column = as_words(cells, "")))
    }
    read_column(cells, names[at], table$row_numbers, spelling)
  })
  table <- set_columns(table, stats::setNames(results, names))
  if (layout$has_header) refuse_repeated_header(table)
  table
}

# A table that knows its rows, and says which were skipped, but has no columns yet.
table_of_rows <- function(layout, body, comments) {
  table <- new_table(layout$first_row_number + which(body$is_data) - 1L, layout$has_header)
  table$empty_rows <- layout$first_row_number + which(body$is_empty) - 1L
  table$notes <- as.character(c(
    if (comments > 0) paste("Skipped", counted(comments, "comment"), "marked with #."),
    if (layout$title_rows > 0) {
      paste("Skipped", counted(layout$title_rows, "row"), "above the table.")
    },
    if (!layout$has_header) {
      "The file has no header, so its columns are column1, column2 and so on."
    },
    if (body$has_totals) "Skipped the last row, which holds totals."
  ))
  table
}

# The file's text, with one kind of line break and one after the last row.
read_text <- function(path, encoding) {
  shown <- printable(as_utf8(path))
  if (lower_ascii(sub(".*[.]", "", shown)) %in% table_rule("workbooks")) {
    input_error(shown, " is a workbook. Save the sheet as CSV and give that file.")
  }
  if (isTRUE(file.size(native_path(path)) > table_limit("file_bytes"))) {
    input_error(sprintf("%s is over the limit of %.0f bytes.", shown, table_limit("file_bytes")))
  }
  bytes <- list(read_bytes(path))
  tryCatch(iconv("", encoding, "UTF-8"), error = function(error) {
    input_error("--encoding ", printable(encoding), " is not a known encoding.")
  })
  text <- tryCatch(iconv(bytes, encoding, "UTF-8"), error = function(nul_in_text) NA)
  if (is.na(text)) {
    input_error(
      shown, " is not ", encoding, " text. If it is text, name its encoding with --encoding, ",
      "such as cp1252, cp949 or utf-16."
    )
  }
  if (contains(text, "\r")) text <- replace_all(text, "\r\n?", "\n")
  if (contains(text, "^\\xef\\xbb\\xbf")) text <- replace_all(text, "^...", "")
  if (contains(text, "\n\\z")) text else paste0(text, "\n")
}

# Calls finish(cells, position) on each column: on numbers if the column is `plain` and
# fread() can parse every cell, otherwise on text.
read_columns <- function(body, separator, mark, plain, finish) {
  source <- tempfile()
  on.exit(unlink(source))
  keys <- paste0("V", seq_len(body$widest), collapse = separator)
  write_bytes(c(keys, "\n", body$text), source)
  read <- function(positions, as_text) {
    frame <- data.table::fread(
      file = source, sep = separator, dec = if (as_text) "." else mark, header = TRUE,
      quote = if (body$is_quoted) '"' else "", select = positions, fill = TRUE,
      colClasses = if (as_text) "character", na.strings = if (!as_text) table_rule("missing"),
      integer64 = "double", encoding = "UTF-8", data.table = FALSE, showProgress = FALSE
    )
    # Dates and 64-bit integers are doubles in disguise, and subsetting may drop their class.
    lapply(frame, function(column) if (!is.object(column)) column[which(body$is_data)])
  }

  results <- vector("list", length(plain))
  if (any(plain) && has_short_numbers(body$text, mark)) {
    # Older versions warn of long integers. Like all that is not plain, those are read again.
    columns <- suppressWarnings(read(which(plain), as_text = FALSE))
    parsed <- vapply(columns, is_plain_numbers, NA)
    results[which(plain)[parsed]] <- Map(
      function(numbers, at) finish(nearest_short_decimal(numbers), at),
      columns[parsed], which(plain)[parsed]
    )
  }
  # Text takes ten times the memory of numbers, so a large file is read a part at a time.
  rest <- which(lengths(results) == 0)
  parts <- min(10, ceiling(length(rest) * (length(body$is_data) / 2e6)))
  for (positions in split(rest, seq_along(rest) %% parts)) {
    results[positions] <- Map(function(cells, at) {
      if (plain[at] && mark == "." && all(contains(cells, json_number))) {
        return(finish(parse_decimal(cells) + 0, at))
      }
      finish(if (body$is_quoted) gsub('""', '"', cells, fixed = TRUE) else cells, at)
    }, read(positions, as_text = TRUE), positions)
  }
  results
}

is_plain_numbers <- function(column) {
  is.numeric(column) && !any(is.nan(column) | is.infinite(column))
}

# Whether no number has over 15 digits, a long exponent, or a form that only fread() accepts.
has_short_numbers <- function(text, mark) {
  # (*SKIP)(*FAIL) passes over a short number as a whole, so that no digit is looked at twice.
  odd_end <- "[eE][-+]?[0-9]{3}|[dDxX][-+]?[0-9]"
  long <- "(?=[0-9%1$s])[0%1$s]*+(?:[0-9]%1$s?){0,15}+(?:[0-9]|%2$s|(*SKIP)(*FAIL))"
  !contains(text, sprintf(long, paste0("\\", mark), odd_end))
}

# fread() can be one bit off. A decimal of up to 15 digits is still plain to see in its result,
# and dividing those digits by an exact power of ten rounds correctly.
nearest_short_decimal <- function(numbers) {
  powers <- cumprod(c(1, rep(10, 22)))
  scale <- c(NA, rev(powers), NA)[findInterval(abs(numbers), c(powers / 1e8, 1e15)) + 1]
  exact <- round(numbers * scale) / scale
  exact[numbers == 0] <- 0
  extreme <- which(is.na(exact) & !is.na(numbers))
  exact[extreme] <- parse_decimal(decimal_text("%.14e", numbers[extreme]))
  exact
}

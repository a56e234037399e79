# The one way in for tables, whether they are files or data frames.

# Finding the `needed` columns of a model, or a `target`, in a first row shows it to be a header.
open_table <- function(data, options, needed = logical(), target = NULL) {
  force(options) # a mistake in these is found before a large file is read
  if (!is.character(data) || length(data) != 1) return(read_frame(data, options, needed))
  is_name <- is.character(target) && !any(is_number_text(target))
  read_file(data, options, needed, if (is_name) target else names(needed))
}

#' Read a text table as people save it
#'
#' Gives the same values, to the last bit, as Python's `read_table()`. The separator, the decimal
#' mark, a title and the header are found from the first rows. What is ambiguous is an error that
#' names the option that settles it.
#'
#' @param path A file with commas, semicolons, tabs, bars or spaces between its cells.
#' @param ... `encoding` (UTF-8 by default); `separator`; `decimal` (`"point"` or `"comma"`);
#'   `header` (`TRUE` or `FALSE`); `na`, more words that mean missing; and `categorical`,
#'   columns to keep as text.
#' @return A data frame of double and character columns.
#' @examples
#' path <- tempfile(fileext = ".csv")
#' writeLines(c("Spring term", "hours;passed", "3,5;yes", ";no"), path)
#' read_table(path)
#' @export
read_table <- function(path, ...) {
  table <- open_table(path, only_read_options("read_table", ...))
  list2DF(lapply(table_columns(table, names(table$columns)), as.vector))
}

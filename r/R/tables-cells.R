# From a column of text cells to numbers or words. `spelling` has the table's `na` words,
# the `decimal` mark if the user named it, and the `usual_mark` of the file.

mark_patterns <- c("." = "point_number", "," = "comma_number")

# A cell that keeps its column from being read.
cell_error <- function(at, ...) stop(errorCondition(paste0(...), at = at, class = "cell_error"))

# A column from text cells or ready numbers, and why it cannot be used, if it cannot.
read_column <- function(cells, name, row_numbers, spelling) {
  tryCatch(
    {
      column <- if (is.character(cells)) parse_cells(cells, spelling) else cells
      if (any(is.infinite(column))) {
        cell_error(which.max(is.infinite(column)), "the number is infinite.")
      }
      list(column = column)
    },
    cell_error = function(error) {
      place <- paste0("Row ", row_numbers[error$at], ", column ", quoted(name), ": ")
      column <- if (is.character(cells)) as_words(cells, "") else cells
      list(column = column, fault = paste0(place, conditionMessage(error)))
    }
  )
}

# Puts named results of read_column() in a table.
set_columns <- function(table, results) {
  table$columns <- lapply(results, `[[`, "column")
  table$faults <- Filter(Negate(is.null), lapply(results, `[[`, "fault"))
  table
}

# The cells as text, whatever they look like.
as_words <- function(cells, missing) tidied(as_categories(cells), missing)

# Without padding, and with gaps for the words that mean `missing`.
tidied <- function(words, missing) {
  names <- tidy_text(levels(words))
  rename_levels(words, replace(names, names %in% missing, NA))
}

# Numbers if every value is one, otherwise words. Each distinct cell is looked at once.
parse_cells <- function(cells, spelling) {
  distinct <- unique(cells)
  values <- strip_padding(distinct)
  marks <- if (is.null(spelling$decimal)) names(mark_patterns) else spelling$decimal
  fits <- lapply(mark_patterns[marks], matches, values)
  is_number <- Reduce(`|`, fits)
  absent <- is.na(values) | values %in% spelling$na
  absent[!is_number] <- absent[!is_number] |
    lower_ascii(values[!is_number]) %in% missing_number_words()
  index <- match(cells, distinct[!absent])
  values <- values[!absent]
  is_number <- is_number[!absent]
  refuse <- function(is_bad, ...) {
    cell_error(match(which.max(is_bad), index), quoted(values[which.max(is_bad)]), ...)
  }

  if (length(values) == 0 || !all(is_number)) {
    if (has_stray_words(values, tabulate(index, length(values)), is_number, spelling$decimal)) {
      refuse(
        !is_number, " is not a number. Mend it, list it in --na if it means ",
        "missing, or name the column in --categorical."
      )
    }
    words <- as_words(cells, c(table_rule("missing"), spelling$na))
    return(if (nlevels(words) > 0) words else rep(NA_real_, length(cells)))
  }

  mark <- decimal_mark(values, lapply(fits, `[`, !absent), spelling$usual_mark, refuse)
  plain <- gsub(sprintf("[^-+0-9eE%s]", mark), "", chartr("\u2212", "-", values), perl = TRUE)
  (parse_decimal(chartr(",", ".", plain)) + 0)[index] # -0 + 0 is 0
}

# Whether a column that is not all numbers was meant to be, rather than being categories.
has_stray_words <- function(values, counts, is_number, decimal) {
  numbers <- sum(counts[is_number])
  words <- sum(counts[!is_number])
  others <- values[!is_number]
  near_misses <- matches("amount", others) | (!is.null(decimal) & is_number_text(others))
  if (2 * sum(counts[!is_number][near_misses]) > words) { # 5 kg, $3, 12%
    return(numbers > words || length(unique(values)) > 10 || !is.null(decimal))
  }
  if (length(unique(others)) <= 3 && length(unique(values[is_number])) > 10) return(TRUE)
  few_words <- words == 1 || 20 * words <= numbers + words
  # Codes, such as ticket numbers, mix with words too, but have no decimals.
  numbers > words && (few_words || any(grepl("[.,]", values[is_number])))
}

# The one mark that fits the whole column. Never guess whether 1,234 is above a thousand.
decimal_mark <- function(values, fits, usual_mark, refuse) {
  fitting <- names(Filter(all, fits))
  if (length(fitting) == 1) {
    return(fitting)
  }
  if (length(fitting) == 0) {
    refuse(!fits[[usual_mark]], " has another decimal mark than the rest.")
  }
  unusual <- grepl(if (usual_mark == ".") "," else ".", values, fixed = TRUE)
  if (any(unusual)) {
    refuse(
      unusual, " could have a decimal mark or a thousands separator. ",
      "Name the decimal mark with --decimal point or --decimal comma."
    )
  }
  usual_mark
}

# Decimal text to the nearest double. R's own parser can be one bit off; jsonlite's is not.

json_number <- "^-?(?:0|[1-9][0-9]{0,17})(?:\\.[0-9]+)?(?:[eE][-+]?[0-9]+)?$"

# `text` holds numbers such as 1, +007, .5, 5. and 1E-3.
parse_decimal <- function(text) {
  loose <- which(!grepl(json_number, text, perl = TRUE))
  parts <- "^(?:\\+|(-))?0*([0-9]*)\\.?([0-9]*)"
  text[loose] <- sub("^(-?)[.]", "\\10.", sub(parts, "\\1\\2.\\30", text[loose], perl = TRUE))
  as.double(unlist(parse_json(paste0("[", paste(text, collapse = ","), "]"))))
}

parse_json <- function(text, ...) with_decimal_point(jsonlite::parse_json(text, ...))

decimal_text <- function(format, numbers) with_decimal_point(sprintf(format, numbers))

# sprintf() and jsonlite follow LC_NUMERIC, which a user or a library may have set.
with_decimal_point <- function(code) {
  users <- Sys.getlocale("LC_NUMERIC")
  if (users != "C") {
    on.exit(suppressWarnings(Sys.setlocale("LC_NUMERIC", users)))
    Sys.setlocale("LC_NUMERIC", "C")
  }
  code
}

# JSON text whose numbers read back to the same bits, which jsonlite's own do not.

# A vector of length 1 is a scalar, unless it is wrapped in I(). A matrix is an array of rows.
json_text <- function(value) {
  exact <- rapply(list(value), exact_numbers, how = "replace")[[1]]
  as.character(jsonlite::toJSON(exact, auto_unbox = TRUE, json_verbatim = TRUE, null = "null",
                                na = "null"))
}

exact_numbers <- function(values) {
  if (!is.double(values)) return(values)
  text <- decimal_text("%.17g", values)
  text[!is.finite(values)] <- "null"
  bracketed <- function(items) paste0("[", paste(items, collapse = ","), "]")
  if (!is.null(dim(values))) {
    dim(text) <- dim(values)
    while (length(dim(text)) > 1) text <- apply(text, seq_len(length(dim(text)) - 1), bracketed)
  }
  scalar <- length(values) == 1 && is.null(dim(values)) && !inherits(values, "AsIs")
  structure(if (scalar) text else bracketed(text), class = "json")
}

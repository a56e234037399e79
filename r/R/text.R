# Numbers, labels and tables as plain text, the same as Python prints them.

# Text from a command line or a script is UTF-8 even where the locale does not say so.
as_utf8 <- function(text) {
  text <- as.character(text)
  unmarked <- Encoding(text) == "unknown" & validUTF8(text)
  Encoding(text[unmarked]) <- "UTF-8"
  enc2utf8(text)
}

# tolower() follows the locale.
lower_ascii <- function(text) chartr("A-Z", "a-z", text)

capitalized <- function(word) paste0(chartr("a-z", "A-Z", substr(word, 1, 1)), substring(word, 2))

# Six digits. What is only rounding error beside `size` is shown as 0.
number_text <- function(values, size = 0, digits = 6) {
  values <- as.double(values)
  ifelse(abs(values) <= size * 2^-40, "0", decimal_text(paste0("%.", digits, "g"), values))
}

# 15 digits where they read back exactly, otherwise 17.
exact_text <- function(numbers) {
  text <- decimal_text("%.15g", numbers + 0)
  finite <- which(is.finite(numbers))
  long <- finite[parse_decimal(text[finite]) != numbers[finite]]
  text[long] <- decimal_text("%.17g", numbers[long])
  text
}

# Labels or categories as both languages spell them.
label_text <- function(labels) {
  if (is.double(labels) && !is.object(labels)) exact_text(labels) else as_utf8(labels)
}

# Numbers with commas between, such as weights.
vector_text <- function(values) toString(number_text(values, max(abs(values))))

# Cells in aligned columns. `columns` is a list of character vectors.
table_lines <- function(header, columns) {
  padded <- Map(function(name, cells) {
    cells <- printable(c(name, cells))
    widths <- nchar(cells, "width") # two for Hangul, say, and none for an accent
    paste0(cells, strrep(" ", max(widths) - widths))
  }, header, columns)
  sub(" +$", "", do.call(paste, c(unname(padded), sep = "  ")))
}

# Spells out control characters, which a terminal would obey.
printable <- function(text) {
  for (at in grep("\\p{Cc}", text, perl = TRUE)) {
    codes <- utf8ToInt(text[at])
    is_control <- codes < 32 | (codes >= 127 & codes < 160)
    shown <- ifelse(is_control, sprintf("\\x%02x", codes), intToUtf8(codes, multiple = TRUE))
    text[at] <- paste(shown, collapse = "")
  }
  text
}

# A user's text as it appears in a message.
quoted <- function(text) {
  paste0("'", printable(ifelse(nchar(text) <= 60, text, paste0(substr(text, 1, 57), "..."))), "'")
}

# The first few of a user's texts, as they appear in a message.
listed <- function(texts) {
  shown <- paste(quoted(utils::head(texts, 12)), collapse = ", ")
  if (length(texts) <= 12) shown else sprintf("%s and %d more", shown, length(texts) - 12L)
}

# `1 row`, `2 rows`.
counted <- function(count, noun) sprintf("%d %s%s", count, noun, ifelse(count == 1, "", "s"))

# The order of words, and when two spellings mean the same. No locale changes either.

spelling_rule <- function(name) unlist(packaged_json("spelling.json")[[name]])

# Sorts by value if all are numbers; else by code point, taking A to Z as a to z.
text_order <- function(texts) {
  texts <- enc2utf8(texts)
  ordered <- texts[order(lower_ascii(texts), texts, method = "radix")]
  numbers <- all(grepl(spelling_rule("sorted_number"), ordered, perl = TRUE))
  if (numbers) ordered[order(as.numeric(ordered))] else ordered
}

normalize_unicode <- function(text, ...) {
  wide <- grepl("[^\\x01-\\x7f]", text, perl = TRUE, useBytes = TRUE)
  if (any(wide)) text[wide] <- utf8::utf8_normalize(text[wide], ...)
  text
}

strip_padding <- function(text) {
  gsub(sprintf("^[%1$s]+|[%1$s]+$", spelling_rule("padding")), "", text, perl = TRUE)
}

# Drops padding and joins accents to their letters, which macOS stores apart.
tidy_text <- function(text) normalize_unicode(strip_padding(text))

# What is left of a word once letter case, letter width and a final full stop are ignored.
fold_text <- function(text) {
  folded <- normalize_unicode(lower_ascii(text), map_case = TRUE, map_compat = TRUE)
  sub("(?<=[^.])\\.\\z", "", folded, perl = TRUE)
}

# Each word's entry in a named vector, or else the word itself.
translated <- function(words, entries) {
  at <- match(words, names(entries))
  replace(words, !is.na(at), entries[at[!is.na(at)]])
}

# The number that each category spells, or NA. TRUE is 1 and FALSE is 0.
number_in <- function(texts) {
  words <- translated(fold_text(tidy_text(texts)), spelling_rule("truths"))
  are_numbers <- grepl(spelling_rule("plain_number"), words, perl = TRUE)
  replace(rep(NA_real_, length(words)), are_numbers, parse_decimal(words[are_numbers]) + 0)
}

# For each wanted text, the same among `known`, or else the only one with the same `key`, or NA.
match_spellings <- function(wanted, known, key) {
  exact <- match(wanted, known)
  if (!anyNA(exact)) return(known[exact])
  keys <- key(known)
  keys[keys %in% keys[duplicated(keys)]] <- NA
  known[as.integer(ifelse(is.na(exact), match(key(wanted), keys), exact))]
}

# For each wanted category, the known one of the same value, or NA.
match_levels <- function(wanted, known) {
  match_spellings(wanted, known, function(texts) {
    # F is false only among answers. Beside M it is something else.
    answers <- spelling_rule("answers")
    are_answers <- fold_text(setdiff(known, spelling_rule("empty_category"))) %in% names(answers)
    words <- translated(fold_text(tidy_text(texts)), if (all(are_answers)) answers)
    numbers <- number_in(texts)
    ifelse(is.na(numbers), words, decimal_text("%.15g", numbers))
  })
}

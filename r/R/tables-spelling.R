# How people spell things in tables. The lists and patterns are shared with Python.

table_rules <- local({
  rules <- NULL
  function() {
    if (is.null(rules)) {
      rules <<- rapply(packaged_json("tables.json"), enc2utf8, "character", how = "replace")
    }
    rules
  }
})

table_rule <- function(name) unlist(table_rules()[[name]])

table_limit <- function(name) table_rules()$limits[[name]]

missing_number_words <- function() {
  c(lower_ascii(table_rule("missing")), table_rule("missing_among_numbers"))
}

# Whether each text fits the shared pattern of that name.
# R takes letter case from the locale, in which I may not be i, unless a pattern is beyond ASCII.
matches <- function(pattern, text) {
  grepl(paste0(table_rules()$patterns[[pattern]], "(?#\u00e9)"), text, perl = TRUE)
}

is_number_text <- function(text) matches("point_number", text) | matches("comma_number", text)

# Like fold_text(), and `Sepal.Length`, `sepal_length` and `sepal length` come out alike.
fold_name <- function(name) gsub("[ _.-]", "", fold_text(name), perl = TRUE)

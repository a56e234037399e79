# Reads the text of a formula, such as "y ~ a * b + log(c)". No part of it is run as code.
#
# While it is read, a term is its parts' places in the order first met. There is a function for each
# level of precedence, from the loosest.

formula_word <- "`[^`]+`|(?:[A-Za-z0-9_.]|[^\\x01-\\x7f])+"

# What stands before the ~, if anything does.
read_outcome <- function(formula) {
  reader <- new_reader(formula, identity)
  outcome <- if (peek(reader) != "~") read_part(reader)
  expect_token(reader, "~")
  outcome
}

# What follows the ~. `find` gives a name's column, and `others` those that a dot means.
read_terms <- function(formula, find, others) {
  reader <- new_reader(formula, find, others)
  reader$at <- match("~", reader$tokens) + 1
  terms <- unique(read_sum(reader))
  expect_token(reader, "")
  terms <- terms[lengths(terms) > 0]
  lapply(terms[order(lengths(terms))], function(places) reader$parts[places])
}

new_reader <- function(formula, find, others = NULL) {
  pattern <- paste0(formula_word, "|%[a-z]+%|\\S")
  tokens <- regmatches(formula, gregexpr(pattern, formula, perl = TRUE))[[1]]
  if (sum(tokens == "~") != 1) input_error("a formula needs the form label ~ columns")
  list2env(list(tokens = c(tokens, "", ""), at = 1, depth = 0, parts = list(), keys = character(),
                find = find, others = others))
}

read_sum <- function(reader) {
  terms <- if (peek(reader) %in% c("+", "-")) list() else read_product(reader)
  while (peek(reader) %in% c("+", "-")) {
    adds <- take_token(reader) == "+"
    more <- read_product(reader)
    if (!adds && any(lengths(more) == 0)) refuse_in_formula("- 1")
    terms <- if (adds) c(terms, more) else terms[!terms %in% more]
  }
  terms
}

read_product <- function(reader) {
  terms <- read_interaction(reader)
  while (takes(reader, "*")) {
    more <- read_interaction(reader)
    terms <- c(terms, more, crossed_terms(terms, more))
  }
  terms
}

read_interaction <- function(reader) {
  terms <- read_atom(reader)
  while (takes(reader, ":")) terms <- crossed_terms(terms, read_atom(reader))
  terms
}

read_atom <- function(reader) {
  if (takes(reader, "1")) return(list(integer()))
  if (takes(reader, "(")) {
    reader$depth <- reader$depth + 1
    check_limit(reader$depth, "brackets", "brackets within brackets")
    terms <- read_sum(reader)
    expect_token(reader, ")")
    reader$depth <- reader$depth - 1
    return(terms)
  }
  parts <- if (takes(reader, ".")) lapply(reader$others(), c, "") else list(read_part(reader))
  keys <- vapply(parts, paste, "", collapse = " ")
  is_new <- !keys %in% reader$keys
  reader$parts <- c(reader$parts, parts[is_new])
  reader$keys <- c(reader$keys, keys[is_new])
  as.list(match(keys, reader$keys))
}

read_part <- function(reader) {
  if (peek(reader, 1) != "(") return(c(read_name(reader), ""))
  name <- take_token(reader)
  if (!name %in% c("factor", "log", "sqrt", "I")) refuse_in_formula(paste0(name, "("))
  expect_token(reader, "(")
  column <- read_name(reader)
  start <- paste0(name, "(... ")
  if (name == "I") {
    expect_token(reader, "^", start)
    name <- paste0("^", take_token(reader))
    if (!name %in% term_powers) refuse_in_formula(paste0(start, name))
  }
  expect_token(reader, ")", start)
  c(column, name)
}

read_name <- function(reader) {
  token <- take_token(reader)
  if (!grepl(paste0("^(?![0-9.]+$)(?:", formula_word, ")$"), token, perl = TRUE)) {
    refuse_in_formula(token)
  }
  reader$find(gsub("`", "", token, fixed = TRUE))
}

peek <- function(reader, ahead = 0) reader$tokens[reader$at + ahead]

take_token <- function(reader) {
  reader$at <- reader$at + 1
  peek(reader, -1)
}

takes <- function(reader, token) peek(reader) == token && take_token(reader) == token

expect_token <- function(reader, token, start = "") {
  if (!takes(reader, token)) refuse_in_formula(paste0(start[peek(reader) != ""], peek(reader)))
}

crossed_terms <- function(left, right) {
  if (min(length(left), length(right), lengths(left), lengths(right)) == 0) {
    input_error("each side of * and : in a formula needs a column, and cannot have 1")
  }
  check_limit(length(left) * length(right), "columns", "terms")
  pairs <- lapply(left, function(first) lapply(right, function(other) sort(union(first, other))))
  unique(do.call(c, pairs))
}

refuse_in_formula <- function(text) {
  if (text == "") input_error("the formula ends too soon")
  input_error("a formula cannot have ", quoted(text), " there. It takes columns, +, -, *, :, ., ",
              "1, factor(a), log(a), sqrt(a) and powers such as I(a^2).")
}

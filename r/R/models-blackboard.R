# A network's trace, which prints each step as it is worked on a blackboard.
#
# Inputs are x1, x2, ..., hidden units h1, h2, ... through all the layers, and outputs o1, o2, ...
# So "delta_h1" is a data frame's column, as is "gradient_h1_x2" for the weight into h1 from x2.

# The `places` of the matrices in the trace of a network of these `sizes`.
blackboard_places <- function(sizes) {
  depth <- length(sizes)
  inputs <- sprintf("x%d", seq_len(sizes[1]))
  outputs <- sprintf("o%d", seq_len(sizes[depth]))
  units <- c(sprintf("h%d", seq_len(sum(sizes[-c(1, depth)]))), outputs)
  layers <- split(c(inputs, units), rep(seq_len(depth), sizes))
  weights <- unlist(Map(function(below, above) outer(above, c("bias", below), paste, sep = "_"),
                        layers[-depth], layers[-1]), use.names = FALSE)
  list(input = inputs, target = outputs, sum = units, output = units, delta = units,
       gradient = weights, before = weights, after = weights)
}

weights_by_unit <- function(places) order(match(sub("_.*", "", places$before), places$sum))

blackboard_sections <- function(trace, shown) {
  about <- attr(trace, "about")
  texts <- function(name, at) number_text(as.matrix(trace[[name]])[at, ], digits = about$digits)
  of_units <- function(at) {
    header <- c("sum", "output", "delta")
    heading <- sprintf("Step %d (epoch %d), row %d: input (%s), target (%s), loss %s",
                       trace$step[at], trace$epoch[at], trace$row[at], toString(texts("input", at)),
                       toString(texts("target", at)), texts("loss", at))
    list(heading = heading, header = c("unit", header),
         columns = c(list(about$places$sum), lapply(header, texts, at)))
  }
  ends <- list(sub("_.*", "", about$places$before), sub(".*_", "", about$places$before))
  by_unit <- weights_by_unit(about$places)
  of_weights <- function(at) {
    header <- c("before", "gradient", "after")
    list(heading = sprintf("Step %d: the weights", trace$step[at]),
         header = c("into", "from", header),
         columns = lapply(c(ends, lapply(header, texts, at)), `[`, by_unit))
  }
  ends_step <- c(diff(trace$step[shown]) != 0, TRUE)
  do.call(c, lapply(shown, function(at) {
    c(list(of_units(at)), if (ends_step[at]) list(of_weights(at)))
  }))
}

# What the numbers are, and how a step departs from the plain rule, if it does.
step_notes <- function(options, is_precise) {
  extras <- c(
    if (options$optimizer == "adam") "Adam's running means",
    if (options$optimizer == "sgd" && options$momentum > 0) {
      paste("a momentum of", number_text(options$momentum))
    },
    if (options$penalty > 0) paste("a penalty of", number_text(options$penalty))
  )
  rule <- paste("after = before -", number_text(options$learning_rate), "* gradient")
  if (length(extras) > 0) {
    rule <- paste0("A step is not just ", rule, ": it also has ", paste(extras, collapse = " and "))
  }
  c("delta is d loss / d sum, and gradient is the mean of delta * input over a step's rows.",
    paste0(rule, "."),
    if (!is_precise) "This network's products keep 20 bits, so only four digits are shown.")
}

# A formula's terms as data, and the inputs that they make of the encoded columns.
#
# A term is a list of parts, and stands for their product. A part is a column's name and then one of
# the `term_functions`.

term_powers <- paste0("^", 2:9)
term_functions <- c("", "log", "sqrt", term_powers)
least_values <- c(log = 2^-1022, sqrt = 0) # that each can take

part_columns <- function(parts) vapply(parts, `[`, "", 1)

# As a formula spells it.
part_name <- function(part) {
  if (part[2] %in% term_powers) return(paste0("I(", part[1], part[2], ")"))
  if (part[2] == "") part[1] else paste0(part[2], "(", part[1], ")")
}

# Its function of some numbers. A plot's mesh has no rows to blame, and is held in range.
part_values <- function(part, values, rows_before = 0) {
  power <- match(part[2], term_powers) + 1
  if (!is.na(power)) return(Reduce(`*`, rep(list(values), power)))
  low <- which(values < least_values[[part[2]]])[1]
  if (!is.null(rows_before) && !is.na(low)) {
    input_error(part_name(part), " has no value in row ", as.integer(rows_before + low),
                ", which holds ", number_text(values[low]))
  }
  values <- pmax(values, least_values[[part[2]]])
  if (part[2] == "sqrt") sqrt(values) else twin_log(values)
}

# What each input is called. The first part's levels change fastest, as in model.matrix().
term_names <- function(columns, terms) {
  names <- Map(function(term, coded) {
    Map(function(part, column) {
      if (is.null(column$levels)) part_name(part) else input_names(list(column))
    }, term, coded)
  }, terms, coded_columns(columns, terms))
  check_limit(sum(vapply(names, function(term) prod(lengths(term)), 0)), "columns", "columns")
  unlist(lapply(names, Reduce, f = function(left, right) outer(left, right, paste, sep = ":")))
}

# The inputs, from a matrix of the encoded columns.
term_inputs <- function(columns, terms, encoded, rows_before) {
  owners <- rep(column_names_of(columns), column_widths(columns))
  inputs_of_part <- function(part, coded) {
    own <- encoded[, owners == part[1], drop = FALSE]
    if (ncol(own) < column_widths(list(coded))) { # the baseline is wanted too
      return(cbind(1 - rowSums(own), own))
    }
    if (part[2] == "") own else matrix(part_values(part, own[, 1], rows_before))
  }
  crossed <- function(left, right) {
    matrix(c(left) * c(right[, down_columns(seq_len(ncol(right)), ncol(left))]), nrow(left))
  }
  do.call(cbind, Map(function(term, coded) Reduce(crossed, Map(inputs_of_part, term, coded)),
                     terms, coded_columns(columns, terms))) + 0
}

# R's rule: a baseline has no input only if an earlier term holds the rest of this one.
coded_columns <- function(columns, terms) {
  names <- column_names_of(columns)
  Map(function(term, place) {
    Map(function(column, at) {
      if (!is.null(column$levels) && term[[at]][2] != "") {
        input_error(part_name(term[[at]]), " needs numbers, but ", quoted(column$name),
                    " holds text")
      }
      holds_rest <- function(earlier) all(term[-at] %in% earlier)
      column$baseline <- column$baseline &&
        (length(term) == 1 || !is.null(Find(holds_rest, terms[seq_len(place - 1)])))
      column
    }, columns[match(part_columns(term), names)], seq_along(term))
  }, terms, seq_along(terms))
}

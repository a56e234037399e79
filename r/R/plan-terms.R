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
  }, terms, with_baselines(columns, terms))
  check_limit(sum(vapply(names, function(term) prod(lengths(term)), 0)), "columns", "columns")
  unlist(lapply(names, Reduce, f = function(left, right) outer(left, right, paste, sep = ":")))
}

# The inputs that the encoded columns make. They are coded if those are.
term_inputs <- function(columns, terms, encoded, rows_before) {
  widths <- column_widths(columns)
  factor_of <- function(part, column) {
    at <- match(part[1], column_names_of(columns))
    own <- encoded_factor(encoded, at, widths, column_widths(list(column)))
    if (part[2] != "") own$values <- matrix(part_values(part, own$values[, 1], rows_before))
    own
  }
  products <- Map(function(term, own) Reduce(crossed, Map(factor_of, term, own)),
                  terms, with_baselines(columns, terms))
  values <- lapply(products, `[[`, "values")
  labels <- vapply(terms, function(term) paste(vapply(term, part_name, ""), collapse = ":"), "")
  cells <- do.call(cbind, values) + 0
  check_values(cells, rep(labels, vapply(values, ncol, 0)), rows_before %||% 0)
  if (!is_coded(encoded)) return(cells)
  sizes <- vapply(products, `[[`, 0, "width")
  places <- Map(function(own, start) own$places + (start + 1), products, cumsum(sizes) - sizes)
  new_coded(cells, unlist(places), sizes)
}

# A factor is a part of a term, or the product of some: the `values` of `width` inputs. There is a
# column for each input; or if they are coded, for the one that is on, with its `places` from 0.
encoded_factor <- function(encoded, at, widths, width) {
  start <- sum(widths[seq_len(at - 1)])
  wants_baseline <- widths[at] < width
  if (!is_coded(encoded)) {
    values <- encoded[, start + seq_len(widths[at]), drop = FALSE]
    if (wants_baseline) values <- cbind(1 - rowSums(values), values)
    return(list(values = values, places = 0, width = width))
  }
  values <- encoded$cells[, at, drop = FALSE]
  places <- encoded$places[, at] - (start + 1)
  if (!wants_baseline) return(list(values = values, places = places, width = width))
  list(values = 0 * values + 1, places = (places + 1) * c(values), width = width)
}

crossed <- function(left, right) {
  spread <- right$values[, down_columns(seq_len(ncol(right$values)), ncol(left$values))]
  list(values = matrix(c(left$values) * c(spread), nrow(left$values)),
       places = left$places + left$width * right$places, width = left$width * right$width)
}

# R's rule: a baseline has no input only if an earlier term holds the rest of this one.
with_baselines <- function(columns, terms) {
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

# A trace as text, and for notebooks. Each of its `sections` has a `heading`, which may be empty, a
# `header` and `columns`.

# The `sections` of the first `lines` lines, and the `notes` below them.
trace_shown <- function(trace, lines = NULL) {
  about <- attr(trace, "about")
  is_worked <- !is.null(about$digits) && all(c(names(about$places), "loss") %in% names(trace)) &&
    all(c("epoch", "step", "row") %in% names(trace))
  shown <- seq_len(min(nrow(trace), lines %||% if (is_worked) 8 else 200))
  hidden <- nrow(trace) - length(shown)
  more <- sprintf("... and %d more %s", hidden, if ("step" %in% names(trace)) "lines" else "steps")
  list(sections = (if (is_worked) blackboard_sections else plain_sections)(trace, shown),
       notes = c(more[hidden > 0], about$notes))
}

plain_sections <- function(trace, shown) {
  names <- setdiff(names(trace), if (ncol(trace) > 1 && !any(trace[["unit"]] > 1)) "unit")
  columns <- lapply(names, function(name) {
    column <- trace[[name]]
    if (name %in% c("epoch", "step", "row", "unit")) return(sprintf("%.0f", column[shown]))
    if (!is.numeric(column)) return(as.character(column[shown]))
    if (!is.matrix(column)) return(as.character(number_text(column[shown])))
    # An epoch's last batch may end in zeros.
    text <- if (name == "rows") function(rows) toString(as.integer(rows[rows > 0])) else vector_text
    vapply(shown, function(line) paste0("(", text(column[line, ]), ")"), "")
  })
  list(list(heading = "", header = names, columns = columns))
}

trace_table <- function(trace, lines = Inf) {
  shown <- trace_shown(trace, lines)
  tables <- lapply(shown$sections, function(section) {
    c("", section$heading[nzchar(section$heading)], table_lines(section$header, section$columns))
  })
  c(unlist(tables)[-1], shown$notes)
}

#' @rdname trace
#' @export
print.twinceptron_trace <- function(x, lines = NULL, ...) {
  refuse_dots("print", ..., known = "lines")
  writeLines(as.character(trace_table(x, lines)))
  invisible(x)
}

section_table <- function(section, ...) {
  knitr::kable(list2DF(stats::setNames(section$columns, section$header)), ...)
}

# nolint start: object_name_linter. The generics are those of Jupyter and of R Markdown.
#' @exportS3Method repr::repr_html
repr_html.twinceptron_trace <- function(obj, ...) {
  tagged <- function(tag, texts) {
    texts <- gsub("<", "&lt;", gsub("&", "&amp;", texts, fixed = TRUE), fixed = TRUE)
    sprintf("<%s>%s</%s>", tag, texts, tag)
  }
  shown <- trace_shown(obj)
  tables <- lapply(shown$sections, function(section) {
    rows <- sprintf("<tr>%s</tr>", do.call(paste0, lapply(section$columns, tagged, tag = "td")))
    c(tagged("p", section$heading[nzchar(section$heading)]), "<table><thead><tr>",
      tagged("th", section$header), "</tr></thead><tbody>", rows, "</tbody></table>")
  })
  paste(c(unlist(tables), tagged("p", shown$notes)), collapse = "")
}

#' @exportS3Method knitr::knit_print
knit_print.twinceptron_trace <- function(x, ...) {
  shown <- trace_shown(x)
  tables <- lapply(shown$sections, function(section) {
    c(section$heading, paste(section_table(section), collapse = "\n"))
  })
  knitr::asis_output(paste(c("", unlist(tables), shown$notes, ""), collapse = "\n\n"))
}
# nolint end

lesson_text_width <- 88

#' Run a classroom experiment
#'
#' @param name `"gates"`, `"rounding"`, `"activations"`, `"points"`, `"letters"`, `"iris"`,
#'   `"descent"`, `"xor"`, `"backprop"`, `"wine"`, `"titanic"`, `"exams"` or `"overfitting"`.
#' @param out A folder to write the figures into.
#' @param data,test For exams, files of training and test rows: two scores, then a label.
#' @return A list that prints as text for people. It has the lesson's `tables`, its models'
#'   `fingerprints`, one `fingerprint` of both, and the `files` written.
#' @examples
#' lesson("gates")
#' @export
lesson <- function(name, out = NULL, data = NULL, test = NULL) {
  words <- lesson_words(name)
  if (is.null(data) != is.null(test) || (!is.null(data) && name != "exams")) {
    input_error("--data and --test go together, and only with the exams lesson")
  }
  run <- get(paste0(name, "_lesson"), mode = "function")
  findings <- run(c(words$settings, data = data, test = test))
  written <- if (!is.null(out)) write_figures(titled_figures(findings, words), out, c(data, test))
  fingerprints <- lapply(findings$models, fingerprint)
  numbers <- Filter(is.numeric, do.call(c, do.call(c, findings$tables)))
  structure(class = "twinceptron_lesson", list(
    lesson = name,
    tables = Map(function(rows, table) lapply(rows, stats::setNames, table$header),
                 findings$tables, words$tables[names(findings$tables)]),
    fingerprints = fingerprints,
    fingerprint = digest_numbers(paste(fingerprints, collapse = ""), numbers),
    files = I(as.character(written))
  ))
}

lesson_names <- function() packaged_json("lessons/index.json")$lessons

# The lesson's file: its text, settings and example code.
lesson_words <- function(name) {
  if (!isTRUE(name %in% lesson_names())) {
    input_error("there is no lesson ", toString(name), "; choose from ", toString(lesson_names()))
  }
  packaged_json(paste0("lessons/", name, ".json"))
}

titled_figures <- function(findings, words) {
  figures <- findings$figures()
  for (name in names(figures)) {
    titles <- words$figures[[name]]$titles
    for (place in seq_along(titles)) figures[[name]][[place]]$title <- titles[place]
  }
  figures
}

#' @export
print.twinceptron_lesson <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(lesson_lines(x))
  invisible(x)
}

lesson_lines <- function(result) {
  words <- lesson_words(result$lesson)
  cell_text <- function(cell) if (is.character(cell)) cell else vector_text(cell)
  tables <- each_named(result$tables, function(name, rows) {
    header <- words$tables[[name]]$header
    columns <- lapply(header, function(column) vapply(lapply(rows, `[[`, column), cell_text, ""))
    c("", paste0(words$tables[[name]]$title, ":"), table_lines(header, columns))
  })
  points <- lapply(words$notice, function(point) {
    lines <- wrapped_lines(point, lesson_text_width - 2)
    paste(ifelse(seq_along(lines) == 1, "-", " "), lines)
  })
  c(words$title, strrep("=", nchar(words$title)), wrapped_lines(words$intro, lesson_text_width),
    unlist(tables), "", "What to notice:", unlist(points), "",
    paste("Fingerprint:", result$fingerprint), sprintf("Wrote %s", result$files))
}

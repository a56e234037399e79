#' Check that this machine gives the published bits
#'
#' Replays stored fits of every model, a table read and a model file. It needs neither a checkout
#' nor Python, whose `selftest()` compares with the same stored bits.
#'
#' @return A list that prints as a report. It says whether all cases `passed`, how many `cases`
#'   did, and the `first_difference` if there is one; and has the `platform`, the `versions` and
#'   the `blas`.
#' @examples
#' \donttest{selftest()}
#' @export
selftest <- function() {
  count <- 0L
  for (case in every_case()) {
    difference <- tryCatch(
      if (!identical(without_notes(case$replay()), case$expected)) case$name,
      error = function(error) printable(paste0(case$name, ", which failed: ", error$message))
    )
    if (!is.null(difference)) break
    count <- count + 1L
  }
  blas <- extSoftVersion()[["BLAS"]]
  structure(class = "twinceptron_selftest", list(
    passed = is.null(difference), cases = count, first_difference = difference,
    platform = paste(c(R.version$platform, utils::osVersion), collapse = ", "),
    versions = list(R = format(getRversion()), twinceptron = package_version_text(),
                    data.table = format(utils::packageVersion("data.table"))),
    blas = if (nzchar(blas)) blas else "R's own"
  ))
}

#' @export
print.twinceptron_selftest <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(selftest_lines(x))
  invisible(x)
}

selftest_lines <- function(result) {
  verdict <- if (result$passed) {
    sprintf("This machine gives the published bits, in all %d cases.", result$cases)
  } else {
    sprintf("This machine differs from the published bits, first in %s.", result$first_difference)
  }
  c(verdict, paste("Platform:", result$platform),
    paste("Versions:", toString(paste(names(result$versions), result$versions))),
    paste("BLAS:", result$blas))
}

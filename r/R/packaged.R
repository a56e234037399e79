# The package's copy of the settings and data sets that both languages read.

packaged <- new.env()

# run.R sets `packaged$checkout`, as a checkout is not an installed package.
packaged_path <- function(...) {
  if (is.null(packaged$checkout)) return(system.file("fixtures", ..., package = "twinceptron"))
  file.path(packaged$checkout, "inst", "fixtures", ...)
}

package_version_text <- function() {
  folder <- packaged$checkout %||% system.file(package = "twinceptron")
  read.dcf(file.path(folder, "DESCRIPTION"), "Version")[[1]]
}

# Parses one packaged JSON file, such as "options.json". Arrays of scalars become vectors.
packaged_json <- function(name) {
  if (is.null(packaged[[name]])) {
    packaged[[name]] <- with_decimal_point(
      jsonlite::read_json(packaged_path(name), simplifyVector = TRUE, simplifyDataFrame = FALSE)
    )
  }
  packaged[[name]]
}

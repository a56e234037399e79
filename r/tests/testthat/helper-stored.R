# The cases stay in the repository, so a check of the built package goes without them.
fixture_path <- function(...) {
  folder <- testthat::test_path("..", "..", "..", "shared_fixtures")
  testthat::skip_if_not(dir.exists(folder), "not in a checkout")
  file.path(folder, ...)
}

read_cases <- function(name) {
  jsonlite::read_json(fixture_path("cases", name), simplifyVector = TRUE, simplifyDataFrame = FALSE)
}

# A copy of one of the package's functions, in which some names mean something else.
imitating <- function(f, ...) `environment<-`(f, list2env(list(...), parent = environment(f)))

test_that("without Cairo there is a figure or an error, and the user's device is untouched", {
  without_cairo <- imitating(save_panels, cairo_devices = list(
    pdf = function(...) warning("failed to load cairo DLL"),
    svg = function(...) warning("failed to load cairo DLL")
  ))
  charts <- list(history_chart(train_gate("AND")))
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  devices <- grDevices::dev.list()
  file <- tempfile(fileext = c(".pdf", ".svg"))
  without_cairo(charts, file[1])
  expect_gt(file.size(file[1]), 2000)
  expect_error(without_cairo(charts, file[2]), "cairo", class = "twinceptron_input_error")
  expect_false(file.exists(file[2]))
  expect_identical(grDevices::dev.list(), devices)
})

test_that("no file is written in text mode, in which Windows adds to each line break", {
  functions <- Filter(is.function, as.list(environment(read_table)))
  code <- unlist(lapply(functions, deparse, width.cutoff = 500))
  expect_identical(unname(grep("writeLines\\(.*(file|path|source)\\b|\"wt?\"", code, value = TRUE)),
                   character())
  path <- tempfile()
  write_bytes(charToRaw('a,y\n1,"two\nlines"\n2,q\n'), path)
  expect_identical(read_table(path)$y, c("two\nlines", "q"))
})

test_that("a fit leaves the normal number that Box-Muller keeps in hand", {
  kinds <- RNGkind(normal.kind = "Box-Muller")
  on.exit(RNGkind(normal.kind = kinds[2]))
  set.seed(1)
  expected <- rnorm(4)
  set.seed(1)
  first <- rnorm(1)
  perceptron(Species ~ ., iris, initial_weights = "normal", max_epochs = 2)
  expect_identical(c(first, rnorm(3)), expected)
  rm(".Random.seed", envir = globalenv())
  perceptron(Species ~ ., iris, max_epochs = 2)
  expect_identical(RNGkind()[2], "Box-Muller")
})

test_that("a comma as R's decimal mark changes no result", {
  report <- function() training_report(train(mtcars, "am", "logistic", features = c("wt", "qsec")))
  expected <- report()
  settings <- options(OutDec = ",", scipen = -3)
  on.exit(options(settings))
  expect_identical(report(), expected)
  expect_identical(without_notes(model_result()),
                   packaged_json("selftest/expected.json")$model)
})

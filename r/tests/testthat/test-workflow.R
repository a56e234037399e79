test_that("a resaved file gives the same model", {
  lines <- readLines(fixture_path("data", "iris.csv"))
  expected <- fingerprint(train(fixture_path("data", "iris.csv"), "Species")$model)
  marked <- c(paste0("\ufeff", lines[1]), lines[-1])
  path <- tempfile()
  for (resaved in list(marked, c(lines, ""), lines[-1], chartr(",.", ";,", lines))) {
    writeLines(resaved, path, useBytes = TRUE)
    expect_identical(fingerprint(suppressMessages(train(path, 5))$model), expected)
  }
})

test_that("counters, row names and dates are left out, and said so", {
  path <- tempfile()
  utils::write.csv(cbind(Id = 1:150, day = as.Date("2024-01-31") + 0:2, iris), path)
  result <- train(path, "species")
  expect_identical(result$choices, c(
    "Left out '(row names)': it holds row names.", "Left out 'Id': it is an identifier.",
    "Left out 'day': it holds dates."
  ))
  expect_identical(result$model$input_names, names(iris)[1:4])
  expect_identical(train(path, "species", features = "id")$model$input_names, "Id")
  expect_match(train(cbind(n = 150:1, iris), "Species")$choices, "it counts the rows")
})

test_that("nothing is learned from held-out rows", {
  table <- read_table(fixture_path("data", "titanic.csv"))
  first <- train(table, "Survived", "logistic")
  table[first$test_rows, c("Age", "Embarked")] <- list(500, "Elsewhere")
  second <- train(table, "Survived", "logistic")
  expect_identical(c(second$model), c(first$model))
  expect_match(utils::tail(second$choices, 1), "Training never saw 'Elsewhere'")
})

test_that("the split is stratified, and the scores are those of its rows", {
  result <- train(iris, "Species", "knn", k = 3, test_size = 0.3)
  test <- training_rows(result, result$test_rows)
  expect_equal(rowSums(result$confusion), c(15, 15, 15))
  expect_equal(result$scores$test_accuracy, mean(predict(result$model, test$x) == test$y))
  expect_output(print(result), "always the largest class +0.3333")
})

test_that("spellings merge, and gaps are filled or dropped", {
  table <- data.frame(x = c(1, 2, 4, 100, NA, 5), y = c("no", "No", "yes", "yes", "YES ", NA))
  model <- train(table, "y", test_size = 0)$model
  expect_identical(model$classes, c("No", "yes"))
  expect_identical(model$plan$columns[[1]]$fill, 3)
  expect_length(train(table, "y", keep_case = TRUE, test_size = 0)$model$classes, 4)
  expect_identical(train(table, "y", test_size = 0, missing = "drop")$model$n_rows, 4L)
})

test_that("prediction matches columns by name, and names what is missing or new", {
  model <- train(data.frame(sky = c("sun", "sun", "rain"), play = c(TRUE, TRUE, FALSE)), 2)$model
  new <- data.frame(extra = 1:2, SKY = c("Rain", "fog"))
  expect_match(capture_messages(found <- predict_table(model, new))[1], "'fog' in 'sky'")
  expect_identical(found$prediction, c(FALSE, TRUE))
  expect_error(predict_table(model, new[1]), "needs 'sky'")
})

test_that("bad input is named", {
  expect_error(train(iris, "kind"), "no column 'kind'", class = "twinceptron_input_error")
  expect_error(train(iris[1:50, ], "Species"), "only one class")
  expect_error(train(iris, 1), "--task regression")
  expect_error(train(iris, 5, test_size = 20), "--test-size")
  expect_error(train(iris, 5, k = 3), "no option 'k'")
  expect_error(compare(iris, 5, folds = 1), "--folds")
})

test_that("each model opens whole", {
  saved <- function(name) fixture_path("cases", "saved_models", name)
  cases <- read_cases("saved_models/cases.json")
  path <- tempfile()
  for (name in names(cases)) {
    model <- do.call(train, c(saved("table.csv"), cases[[name]]))$model
    save_model(model, path)
    expect_mapequal(c(load_model(path)), c(model))
  }
})

test_that("files of every released format still predict", {
  table <- fixture_path("cases", "saved_models", "table.csv")
  for (folder in c("saved_models", "saved_models/format_2")) {
    expected <- read_cases(file.path(folder, "predictions.json"))
    for (name in names(expected)) {
      kept <- load_model(fixture_path("cases", folder, paste0(name, ".json")))
      found <- suppressMessages(predict_table(kept, table, length(expected[[name]]) > 1))
      expect_equal(lapply(found, as.vector), expected[[name]], tolerance = 0)
    }
  }
})

classifiers <- c("perceptron", "logistic_regression", "knn_classifier", "mlp_classifier")
quietly <- suppressMessages

test_that("bad input is named", {
  for (case in read_cases("bad_input.json")) {
    rows <- list(x = case[["x"]] %||% c(0, 1), y = case[["y"]] %||% c(0, 1))
    for (kind in case$models %||% classifiers) {
      expect_error(do.call(kind, c(rows, case$options)), case$says,
                   class = "twinceptron_input_error")
    }
  }
  expect_error(perceptron(iris[0, 1:4], iris$Species[0]), "no rows")
  expect_error(perceptron(data.frame(day = Sys.Date() + 1:2), 0:1), "column day holds dates")
  expect_error(perceptron(Species ~ exp(Sepal.Width), iris), "cannot have 'exp")
  expect_error(predict(perceptron(Species ~ ., iris), iris[-2]), "no column Sepal.Width")
})

test_that("classes have one order, and the positive one is printed", {
  for (case in read_cases("labels.json")) {
    x <- diag(length(case$labels))
    model <- perceptron(x, case$labels)
    expect_identical(predict(model, x), case$labels)
    expect_identical(label_text(model$classes), case$order)
  }
  expect_output(print(perceptron(1:2, c("Yes", "no"))), "positive: Yes")
})

test_that("every model has the usual methods, from a formula or from x and y", {
  flowers <- transform(iris, Species = factor(Species, rev(levels(Species))))
  for (kind in classifiers) {
    fit <- function(...) quietly(do.call(kind, list(...)))
    model <- fit(Species ~ ., flowers)
    expect_identical(fingerprint(model), fingerprint(fit(as.matrix(iris[1:4]), flowers$Species)))
    predicted <- predict(model, flowers[5:1])
    expect_identical(levels(predicted), levels(flowers$Species))
    expect_gt(mean(predicted == flowers$Species), 0.9)
    expect_identical(predict(model, flowers[77, ], "score")[1, ],
                     predict(model, flowers, "score")[77, ])
    expect_output(print(summary(model)), fingerprint(model))
    expect_gt(nrow(tidy(model)), 1)
    expect_identical(glance(model)$n_rows, 150L)
  }
})

test_that("a fit neither reads nor moves the session's random state", {
  expected <- fingerprint(perceptron(Species ~ ., iris))
  kinds <- RNGkind("Wichmann-Hill")
  on.exit(RNGkind(kinds[1]))
  set.seed(9)
  state <- .Random.seed
  expect_identical(fingerprint(perceptron(Species ~ ., iris)), expected)
  expect_identical(.Random.seed, state)
  rm(".Random.seed", envir = globalenv())
  perceptron(Species ~ ., iris)
  expect_false(exists(".Random.seed", globalenv()))
  expect_identical(RNGkind()[1], "Wichmann-Hill")
})

test_that("a constant column gives no NaN", {
  x <- cbind(c(1, 2, 8, 9), 0.1)
  for (kind in classifiers) {
    expect_false(anyNA(predict(quietly(do.call(kind, list(x, c(0, 0, 1, 1)))), x, "score")))
  }
})

test_that("activations match R's own, and are safe at a thousand", {
  x <- c(-1000, seq(-5, 5, by = 0.25), 1000)
  expect_equal(activation(x, "sigmoid"), plogis(x), tolerance = 1e-15)
  expect_equal(activation(x, "tanh"), tanh(x), tolerance = 1e-15)
  expect_identical(activation(c(-1000, 0, 1000), "softmax"), c(0, 0, 1))
  expect_identical(activation(c(-1, 0, 1), "step"), c(0, 1, 1))
})

test_that("no method swallows an argument, or answers with NULL", {
  model <- logistic_regression(am ~ wt, mtcars)
  refuses <- function(code, cause) expect_error(code, cause, class = "twinceptron_input_error")
  refuses(predict(model, mtcars, tpye = "prob"), "no option 'tpye'; it has newdata, type")
  refuses(predict(model, mtcars, se.fit = TRUE), "se.fit")
  refuses(predict(model, mtcars, "prob", TRUE), "an argument too many")
  refuses(predict(model, mtcars, "terms"), "type must be")
  for (method in list(tidy, glance, coef, summary, print, deviance, vcov, confint, logLik, nobs,
                      fitted, residuals, weights, df.residual, augment)) {
    refuses(method(model, robust = TRUE), "no option 'robust'")
  }
  printed <- list(summary(model), train(iris, 5), train_gate("OR", trace = TRUE)$trace)
  for (value in printed) refuses(print(value, digits = 3), "no option 'digits'")
  opened <- load_model(save_model(model, tempfile()))
  for (method in list(fitted, residuals, weights, augment)) {
    refuses(method(opened), "no training rows")
  }
  refuses(update(opened, . ~ 1), "no formula|its own function")
  refuses(vcov(train_gate("OR")), "linear or logistic")
  refuses(confint(update(model, penalty = 1)), "no standard errors")
  refuses(logistic_regression(am ~ wt, mtcars, weights = cyl), "use sample_weight")
  refuses(logistic_regression(1:3, 0:2 / 2, sample_weight = 1:3), "cbind")
  refuses(coef(knn_classifier(am ~ wt, mtcars)), "no coefficients")
  refuses(deviance(train_gate("OR")), "no deviance")
  expect_equal(deviance(model), deviance(glm(am ~ wt, binomial, mtcars)))
  refuses(perceptron(mtcars[1], mtcars$am, data = mtcars), "data goes with a formula")
  refuses(perceptron(am ~ wt, mtcars, data = mtcars[1:20, ]), "one data frame")
  refuses(train(iris, 5, separator = ";"), "for a file")
  refuses(compare(iris, 5, k = 3), "compare has no option 'k'")
  expect_identical(c(logistic_regression(formula = am ~ wt, mtcars)), c(model))
})

test_that("an option under another library's name is named", {
  expect_error(mlp_classifier(am ~ wt, mtcars, hidden_layer_sizes = 4), "use hidden ")
  expect_error(mlp_regressor(mpg ~ wt, mtcars, maxit = 4), "use max_epochs ")
  expect_error(mlp_regressor(mpg ~ wt, mtcars, positive = 4), "no option 'positive'")
  expect_error(knn_classifier(am ~ wt, mtcars, n_neighbors = 4), "use k ")
  expect_error(logistic_regression(am ~ wt, mtcars, epochs = 4), "use max_iter ")
  expect_error(train(iris, 5, epochs = 4), "use max_epochs ")
})

test_that("the classroom gates end where they do on paper", {
  for (case in read_cases("gates.json")) {
    for (rounding in list("auto", 2)) {
      model <- train_gate(case$gate, tie = case$tie, rounding = rounding)
      expect_equal(c(model$weights, model$n_iter), c(case$weights, case$epochs))
    }
  }
  expect_match(train_gate("XOR")$stop_reason, "epoch 18 ended where epoch 17 did")
  expect_equal(train_gate("NAND", rounding = "none")$n_iter, 11)
})

test_that("every three-input gate is decided as in whole numbers of twentieths", {
  x <- unname(as.matrix(expand.grid(0:1, 0:1, 0:1)))
  exact_mistakes <- function(y, tie, epochs) {
    weights <- c(6, 8, 2, 4)
    mistakes <- numeric(epochs)
    for (step in seq_len(8 * epochs) - 1) {
      inputs <- c(-1, x[step %% 8 + 1, ])
      error <- y[step %% 8 + 1] - (sum(weights * inputs) >= (tie == "hold"))
      weights <- weights + error * inputs
      mistakes[step %/% 8 + 1] <- mistakes[step %/% 8 + 1] + abs(error)
    }
    mistakes
  }
  for (tie in c("fire", "hold")) {
    agrees <- vapply(1:254, function(gate) {
      y <- as.integer(intToBits(gate)[1:8])
      model <- perceptron(x, y, initial_weights = c(0.3, 0.4, 0.1, 0.2), tie = tie, max_epochs = 40)
      identical(model$history$mistakes, exact_mistakes(y, tie, model$n_iter))
    }, TRUE)
    expect_true(all(agrees))
  }
})

test_that("the perceptron solves awkward little sets, with one tie rule throughout", {
  expect_identical(predict(perceptron(10:11, 0:1), 10:11), 0:1)
  x <- rbind(c(0, 0), c(5, 0), c(0, 5))
  expect_identical(predict(perceptron(x, c("a", "b", "c")), x), c("a", "b", "c"))
  x <- rbind(c(1, 2), c(-1, -2))
  for (tie in c("fire", "hold")) {
    model <- perceptron(x, 1:0, initial_weights = c(0, 0, 0), tie = tie, trace = TRUE)
    expect_identical(predict(model, x), 1:0)
    expect_output(print(model$trace), "score +output +error")
  }
})

test_that("logistic regression agrees with glm, factors and all", {
  cars <- transform(mtcars, gear = factor(gear > 4), disp = disp * 1e6)
  control <- list(epsilon = 1e-14, maxit = 100)
  theirs <- glm(vs ~ disp + wt + gear, binomial, cars, control = control)
  ours <- logistic_regression(vs ~ disp + wt + gear, cars)
  expect_equal(unname(coef(ours) / coef(theirs)), rep(1, 4), tolerance = 1e-8)
  expect_equal(unname(as.matrix(tidy(ours)[4:6]) / coef(summary(theirs))[, -1]), matrix(1, 4, 3),
               tolerance = 1e-6)
  expect_equal(glance(ours)$AIC, AIC(theirs))
  expect_equal(coef(logistic_regression(1:6, c(0, 0, 1, 0, 1, 1)))[[2]], 1.214028, tolerance = 1e-6)
})

test_that("logistic regression names separation and redundant columns", {
  expect_message(model <- logistic_regression(c(1, 2, 8, 9), c(0, 0, 1, 1)), "separation")
  expect_identical(predict(model, c(1, 2, 8, 9)), c(0, 0, 1, 1))
  expect_true(all(is.na(tidy(model)$std.error)))
  expect_identical(cost_and_gradient(model, 800, 0, c(0, 1))$cost, 800)
  shifts <- data.frame(day = c(1, 1, 1, 0, 0, 0), night = c(0, 0, 0, 1, 1, 1))
  expect_message(logistic_regression(shifts, c(0, 1, 1, 0, 0, 1)), "redundant.*night")
})

test_that("neighbours are the nearest, and ties ignore row order", {
  for (columns in c(2, 20)) {
    x <- matrix(draw_normal(new_generator(1), 400 * columns), 400)
    found <- kneighbors(knn_classifier(x, 1:400 %% 2, standardize = FALSE), x)
    expect_identical(found$rows, unname(t(apply(as.matrix(dist(x)), 1, order)[1:5, ])))
  }
  expect_identical(predict(knn_classifier(c(0, 3), c("a", "b"), k = 2), 2), "b")
  expect_identical(predict(knn_classifier(c(-1, 1), c("a", "b"), k = 1), 0), "a")
  expect_identical(predict(knn_classifier(c(1, -1), c("b", "a"), k = 1), 0), "a")
})

test_that("back-propagation matches the numerical gradient", {
  x <- matrix(draw_normal(new_generator(1), 30), 10)
  layers <- random_layers(c(3, 4, 2), new_generator(2))
  labels <- 1:10 %% 2
  loss <- function(first) {
    scores <- cbind(1, tanh(cbind(1, x) %*% first)) %*% layers[[2]]
    sum(log(rowSums(exp(scores))) - scores[cbind(1:10, labels + 1)])
  }
  numerical <- vapply(seq_along(layers[[1]]), function(at) {
    nudge <- replace(0 * layers[[1]], at, 1e-6)
    (loss(layers[[1]] + nudge) - loss(layers[[1]] - nudge)) / 2e-6
  }, 0)
  design <- list(activation = "tanh", precise = FALSE)
  pass <- forward(layers, x, design)
  errors <- cross_entropy(pass$scores, labels)$errors
  gradients <- backward(layers, pass$inputs, errors, design)$gradients
  expect_equal(c(gradients[[1]]), numerical, tolerance = 1e-4)
})

test_that("the default network solves XOR from every seed, and divergence is an error", {
  gate <- gate_data("XOR")
  solved <- function(seed) {
    all(predict(mlp_classifier(gate$x, gate$y, seed = seed), gate$x) == gate$y)
  }
  expect_true(all(vapply(0:49, solved, TRUE)))
  expect_error(
    mlp_classifier(9e7 + 1e6 * iris[1:4], iris$Species, learning_rate = 1, standardize = FALSE),
    "diverged in epoch [0-9]+.*learning_rate"
  )
})

test_that("equal rows are told apart however many there are", {
  x <- cbind(1:50000, 0)
  expect_identical(distinct_row_numbers(rbind(x, x[50000, ])), c(1:50000, 50000L))
})

# Times the R package and its peers in turn. r.py runs this, and formats each line.

library(twinceptron)
set.seed(as.integer(commandArgs(trailingOnly = TRUE)))

draw <- function(rows, columns, noise) {
  x <- matrix(rnorm(rows * columns), rows)
  list(x = x, y = as.numeric(xor(x %*% rnorm(columns) > 0, runif(rows) < noise)))
}

count_text <- function(count) formatC(count, format = "d", big.mark = ",")

shape_text <- function(x) paste(count_text(nrow(x)), "\u00d7", ncol(x))

# `check` receives our result and the peers' by name, and must find them right.
race <- function(work, ours, peers, target, check, repeats = 1) {
  stopifnot(check(ours(), lapply(peers, function(peer) peer())))
  seconds_of <- function(job) system.time(for (turn in seq_len(repeats)) job())[[3]] / repeats
  medians <- apply(replicate(3, vapply(c(ours, peers), seconds_of, 0)), 1, median)
  fastest <- which.min(medians[-1])
  cat(paste(work, medians[1], names(fastest), medians[-1][fastest], target, sep = "\t"), "\n")
}

textbook_perceptron <- function(x, y, epochs) {
  weights <- numeric(ncol(x) + 1)
  for (epoch in seq_len(epochs)) {
    for (row in seq_len(nrow(x))) {
      inputs <- c(-1, x[row, ])
      output <- ifelse(sum(weights * inputs) >= 0, 1, 0)
      weights <- weights + 0.05 * (y[row] - output) * inputs
    }
  }
  weights
}

race_perceptron <- function(rows, columns, noise) {
  data <- draw(rows, columns, noise)
  race(
    paste0("perceptron, 10 epochs, ", shape_text(data$x), if (noise > 0) ", noisy"),
    function() perceptron(data$x, data$y, initial_weights = numeric(columns + 1), max_epochs = 10),
    list("textbook loop" = function() textbook_perceptron(data$x, data$y, 10)),
    if (noise > 0) 4 else 5,
    function(ours, theirs) ours$n_iter == 10 && isTRUE(all.equal(ours$weights, theirs[[1]]))
  )
}

race_logistic <- function(rows, columns) {
  data <- draw(rows, columns, 0.1)
  race(
    paste("logistic,", shape_text(data$x)), function() logistic_regression(data$x, data$y),
    list(glm = function() glm(y ~ x, binomial, data)), 1.5,
    function(ours, theirs) max(abs(coef(ours) - coef(theirs$glm))) < 1e-6,
    repeats = if (rows < 5000) 30 else 1
  )
}

race_least_squares <- function(rows, columns) {
  data <- draw(rows, columns, 0.1)
  race(
    paste("least squares,", shape_text(data$x)), function() linear_regression(data$x, data$y),
    list(lm = function() lm(y ~ x, data)), 1,
    function(ours, theirs) max(abs(coef(ours) - coef(theirs$lm))) < 1e-9,
    repeats = if (rows < 5000) 30 else 1
  )
}

# Six number columns, and categories whose levels are ever rarer: as factors, or as text.
race_tables <- function(rows, levels, as_column) {
  table <- data.frame(matrix(rnorm(rows * 6), rows))
  signal <- rowSums(table) / 2 + rlogis(rows)
  for (at in seq_along(levels)) {
    codes <- sample(levels[at], rows, replace = TRUE, prob = 1 / (2 + seq_len(levels[at])))
    table[[paste0("kind", at)]] <- as_column(paste("level", codes))
    signal <- signal + rnorm(levels[at])[codes] / 2
  }
  shape <- sprintf("%s rows, %s of %s levels", count_text(rows), class(table$kind1),
                   toString(levels))
  as_good <- function(ours, theirs) deviance(ours) < deviance(theirs[[1]]) * (1 + 1e-8)
  table$y <- signal
  race(paste("least squares,", shape), function() suppressMessages(linear_regression(y ~ ., table)),
       list(lm = function() lm(y ~ ., table)), 1, as_good)
  table$y <- signal > 0
  race(paste("logistic,", shape), function() suppressMessages(logistic_regression(y ~ ., table)),
       list(glm = function() glm(y ~ ., binomial, table)), 2, as_good)
}

textbook_descent <- function(x, y, size, epochs) {
  inputs <- cbind(1, x)
  weights <- numeric(ncol(inputs))
  for (rows in rep(split(seq_along(y), (seq_along(y) - 1) %/% size), epochs)) {
    batch <- inputs[rows, , drop = FALSE]
    weights <- weights - 0.01 * colMeans(c(batch %*% weights - y[rows]) * batch)
  }
  weights
}

race_descent <- function(rows, columns, size, epochs) {
  data <- draw(rows, columns, 0.1)
  race(
    sprintf("gradient descent, batches of %d, %d epochs, %s", size, epochs, shape_text(data$x)),
    function() {
      linear_regression(data$x, data$y, "gd", 0.01, size, numeric(columns + 1), max_iter = epochs)
    },
    list("textbook loop" = function() textbook_descent(data$x, data$y, size, epochs)), 2,
    function(ours, theirs) isTRUE(all.equal(ours$weights, theirs[[1]])), repeats = 3
  )
}

race_neighbours <- function(rows, queries, columns, target) {
  data <- draw(rows, columns, 0.1)
  new <- draw(queries, columns, 0)$x
  peers <- list(FNN = function() FNN::knn(data$x, new, data$y, 5))
  peers$"FNN, search alone" <- function() FNN::get.knnx(data$x, new, 5)
  if (columns > 2) {
    peers$class <- function() class::knn(data$x, new, data$y, 5)
    peers$"FNN brute" <- function() FNN::knn(data$x, new, data$y, 5, algorithm = "brute")
  }
  race(
    paste0("neighbours, ", shape_text(data$x), ", ", count_text(queries), " queries"),
    function() predict(knn_classifier(data$x, data$y, standardize = FALSE), new), peers, target,
    function(ours, theirs) all(ours == as.character(theirs$FNN))
  )
}

# Each side gets the fewest iterations, from a rising series, that reach the goal on new rows.
race_network <- function(rows, columns, hidden, goal) {
  x <- matrix(rnorm(2 * rows * columns), 2 * rows)
  y <- as.numeric(x[, 1] * x[, 2] + sin(2 * x[, 3]) + x[, 4] > 0)
  old <- list(x = x[seq_len(rows), ], y = y[seq_len(rows)])
  new <- list(x = x[-seq_len(rows), ], y = y[-seq_len(rows)])
  accurate <- function(model) mean((predict(model, new$x) > 0.5) == new$y) >= goal
  fits <- list(
    ours = function(steps) {
      mlp_classifier(old$x, old$y, hidden = hidden, learning_rate = 0.01, max_epochs = steps)
    },
    nnet = function(steps) {
      set.seed(1)
      nnet::nnet(old$x, old$y, size = hidden, entropy = TRUE, maxit = steps, trace = FALSE)
    }
  )
  jobs <- lapply(fits, function(fit) {
    steps <- Find(function(steps) accurate(fit(steps)), unique(round(1.4^(0:17))))
    function() fit(steps)
  })
  race(sprintf("network to %g%% accuracy, %s, %d hidden", 100 * goal, shape_text(old$x), hidden),
       jobs$ours, jobs["nnet"], 3, function(ours, theirs) accurate(ours) && accurate(theirs$nnet))
}

for (shape in list(c(100000, 10), c(20000, 100), c(5000, 784))) {
  for (noise in c(0, 0.1)) race_perceptron(shape[1], shape[2], noise)
}
race_perceptron(sample(10000:50000, 1), sample(3:60, 1), 0.1)
for (shape in list(c(1000, 10), c(200000, 20), c(50000, 200))) race_logistic(shape[1], shape[2])
race_logistic(sample(10000:50000, 1), sample(3:60, 1))
for (shape in list(c(300, 5), c(200000, 20))) race_least_squares(shape[1], shape[2])
race_tables(50000, c(2, 5, 6, 7, 9, 14, 16, 41), factor)
race_tables(10000, 300, identity)
race_tables(sample(10000:100000, 1), sort(sample(2:30, sample(2:6, 1))), identity)
race_descent(300, 5, 300, 1000)
race_descent(300, 5, 1, 10)
race_neighbours(20000, 2000, 64, 2)
race_neighbours(50000, 50000, 2, 1 / 1.3)
race_network(20000, 20, 20, 0.92)

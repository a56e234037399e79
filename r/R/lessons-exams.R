# A batch perceptron, logistic regression and nearest neighbours on two overlapping classes. The
# settings may name a user's files, as `data` and `test`.

exams_lesson <- function(settings) {
  training <- exam_rows(settings, "data", "exams_train")
  test <- exam_rows(settings, "test", "exams_test")
  if (length(unique(training$y)) != 2) {
    input_error("the last column of --data must hold two different labels")
  }
  batch <- stopped_perceptron(settings, training)
  logistic <- fit_with(logistic_regression, training, settings$logistic)
  lines <- list(perceptron = batch, `logistic regression` = logistic)
  ks <- settings$ks[settings$ks <= length(training$y)]
  neighbours <- lapply(stats::setNames(ks, paste("k =", ks)), function(k) {
    fit_with(knn_classifier, training, settings$neighbours, k = k)
  })
  models <- c(lines, neighbours)
  tables <- list(
    perceptron = list(list(batch$history$cost[1], batch$history$weights[1, ], batch$n_iter - 1,
                           batch$weights)),
    logistic = list(list(c(logistic$weights), c(logistic$standard_errors) %||% "none",
                         logistic$deviance)),
    accuracy = each_named(models, function(name, model) {
      list(name, accuracy_on(model, training), accuracy_on(model, test))
    })
  )

  figures <- function() {
    # An epoch's cost is that before its update, so it takes one more to show the last cost.
    longer <- fit_with(perceptron, training, settings$perceptron, max_epochs = batch$n_iter + 1)
    list(
      lines.png = list(
        boundaries_chart(c(lines, list(start = at_start(batch))), training$x, training$y),
        exam_cost_chart(longer$history$cost),
        regions_chart(logistic, training$x, training$y, "prob")
      ),
      neighbours.png = each_named(neighbours[ks %in% settings$drawn_ks], function(name, model) {
        chart_with(regions_chart(model, training$x, training$y), title = name)
      }),
      accuracy_by_k.png = list(accuracy_by_k_chart(neighbours$`k = 1`, test$x, test$y))
    )
  }
  new_findings(models, tables, figures)
}

exam_cost_chart <- function(costs) {
  curves <- list(perceptron = list(x = seq_along(costs) - 1, y = costs, look = run_look(0)))
  last <- number_text(utils::tail(costs, 2))
  chart_with(curves_chart("", curves, "updates", "cost"),
             caption = sprintf("The last update took the cost from %s to %s.", last[1], last[2]))
}

exam_rows <- function(settings, flag, built_in) {
  table <- if (is.null(settings[[flag]])) lesson_data(built_in) else read_table(settings[[flag]])
  if (ncol(table) != 3 || !is.numeric(table[[1]]) || !is.numeric(table[[2]])) {
    input_error("--", flag, " must have three columns: two scores, then a label")
  }
  list(x = stats::setNames(table[1:2], settings$columns), y = table[[3]])
}

# Stops at the first update after which the cost is good enough, or has risen.
stopped_perceptron <- function(settings, training) {
  fit <- function(epochs) fit_with(perceptron, training, settings$perceptron, max_epochs = epochs)
  cost <- fit(settings$most_iterations)$history$cost # each epoch's is that before its update
  fit(which.max(c(cost[-1] < settings$good_cost | diff(cost) > 0, TRUE)))
}

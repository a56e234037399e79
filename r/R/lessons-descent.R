# Gradient descent: four rows by hand; the flowers' petal widths at several rates, on raw columns
# and in batches; and the exam results.

descent_lesson <- function(settings) {
  few <- list(x = data.frame(x = settings$by_hand$x), y = settings$by_hand$y)
  by_hand <- fit_with(linear_regression, few, settings$by_hand$options)
  iris <- lesson_data("iris")
  groups <- lapply(settings$groups, descent_group, iris)
  runs <- do.call(c, unname(groups))
  table <- lesson_data("exams_train")
  exams <- list(x = table[1:2], y = table$admitted)
  adaline <- fit_with(linear_regression, list(exams$x, 2 * exams$y - 1), settings$adaline)
  logistic <- lapply(settings$logistic, fit_with, fit = logistic_regression, rows = exams)
  right <- sum((stats::predict(adaline, exams$x) > 0) == exams$y)
  line_of <- function(model) unname(stats::coef(model))
  steps <- by_hand$trace
  tables <- list(
    steps = lapply(seq_len(settings$steps_shown), function(at) {
      list(at, steps$before[at, ], steps$cost[at], steps$gradient[at, ], steps$after[at, ])
    }),
    runs = each_named(runs, function(name, model) {
      list(name, model$n_iter, model$history$cost[model$n_iter + 1], line_of(model))
    }),
    classes = c(
      list(list("Adaline", adaline$n_iter, line_of(adaline), right / length(exams$y))),
      each_named(logistic, function(name, model) {
        list(name, model$n_iter, line_of(model), accuracy_on(model, exams))
      })
    )
  )

  figures <- function() {
    panels <- Map(function(models, group) {
      charts <- lapply(unname(group$panels), function(names) {
        cost_chart(models[names], iris, iris$petal_width, among = names(models))
      })
      c(charts, list(history_chart(models)))
    }, groups, settings$groups)
    c(list(by_hand.png = list(cost_chart(by_hand, few$x, few$y), fit_chart(by_hand, few$x, few$y)),
           training.gif = training_frames(by_hand, few$x, few$y)),
      stats::setNames(panels, paste0(names(groups), ".png")),
      list(logistic.png = list(cost_chart(logistic, exams$x, exams$y), history_chart(logistic))))
  }
  models <- c(list(`by hand` = by_hand), runs, list(Adaline = adaline), logistic)
  new_findings(models, tables, figures)
}

# Each of the group's runs, or as much of it as came before it diverged.
descent_group <- function(group, iris) {
  lapply(group$runs, function(options) {
    tryCatch(fit_with(linear_regression, list(iris[group$columns], iris$petal_width), options),
             twinceptron_divergence = function(error) error$run)
  })
}

# Each engine in a workflow, resampled and measured by yardstick. An error fails the test.
library(twinceptron)
library(parsnip)
set.seed(1)

resampled <- function(specification, formula, data, metrics) {
  flow <- workflows::workflow(formula, set_engine(specification, "twinceptron"))
  fits <- tune::fit_resamples(flow, rsample::vfold_cv(data, 3), metrics = metrics)
  tune::collect_metrics(fits)$mean
}
accuracy <- yardstick::metric_set(yardstick::accuracy)
both <- yardstick::metric_set(yardstick::accuracy, yardstick::roc_auc)
r2 <- yardstick::metric_set(yardstick::rsq)
two <- droplevels(iris[51:150, ])
stopifnot(
  resampled(perceptron_model(epochs = 20), Species ~ ., two, accuracy) > 0.85,
  resampled(logistic_reg(penalty = 1), Species ~ ., two, both) > 0.85,
  resampled(multinom_reg(penalty = 1), Species ~ ., iris, both) > 0.85,
  resampled(nearest_neighbor("classification", neighbors = 3), Species ~ ., iris, both) > 0.85,
  resampled(mlp("classification", hidden_units = 4, epochs = 30, learn_rate = 0.03), Species ~ .,
            iris, both) > 0.85,
  resampled(mlp("regression", hidden_units = 4, epochs = 30, learn_rate = 0.03), Petal.Width ~ .,
            iris, r2) > 0.85,
  resampled(linear_reg(), Petal.Width ~ ., iris, r2) > 0.85
)

# Case weights and an engine's own options arrive, and an argument that would be ignored is refused.
counts <- data.frame(UCBAdmissions)
engine <- set_engine(logistic_reg(), "twinceptron", positive = "Admitted")
fitted <- fit(engine, Admit ~ Gender * Dept, counts, case_weights = frequency_weights(counts$Freq))
own <- logistic_regression(Admit ~ Gender * Dept, counts, sample_weight = "Freq",
                           positive = "Admitted")
chances <- predict(fitted, counts, type = "prob")$.pred_Admitted
refusal <- tryCatch(fit(set_engine(logistic_reg(mixture = 1), "twinceptron"), Species ~ ., two),
                    error = conditionMessage)
stopifnot(identical(chances, fitted(own)), grepl("no option 'mixture'", refusal))

# A search by tune.
flow <- workflows::workflow(
  Species ~ ., nearest_neighbor("classification", "twinceptron", neighbors = tune::tune())
)
search <- tune::tune_grid(flow, rsample::vfold_cv(iris, 3), grid = data.frame(neighbors = c(5, 95)),
                          metrics = accuracy)
stopifnot(tune::select_best(search, metric = "accuracy")$neighbors == 5)

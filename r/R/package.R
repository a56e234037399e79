#' twinceptron: first classifiers with the same bits in R and Python
#'
#' The perceptron, logistic regression, nearest neighbours and a small neural network, in plain R.
#' The same rows, options and seed give the same weights, to the last bit, as the Python package of
#' the same name: compare their [fingerprint()]. Neither language calls the other.
#'
#' @section Models:
#' [perceptron()], [linear_regression()], [logistic_regression()], [knn_classifier()],
#' [mlp_classifier()] and [mlp_regressor()] take a formula and a data frame, or `x` and `y`. The
#' result has
#' [predict(), summary(), coef(), tidy() and glance()][model-methods]. [save_model()] writes a file
#' that either language opens, and [compare_models()] says how two differ. The regressions have
#' [confint() and anova()][model-inference], and all are [parsnip engines][perceptron_model].
#'
#' @section Your own table:
#' [train()] reads a file or a data frame, prepares it, fits a model and tests it. [compare()]
#' cross-validates every model that suits it, [tune_model()] chooses options, [evaluate_model()]
#' measures a model and [predict_table()] predicts a file. [read_table()] and [write_table()] keep
#' every bit.
#'
#' @section Teaching:
#' [train_gate()] is the classroom run on a logic gate, and [lesson()] runs the experiments.
#' A model's [trace] has each step of the perceptron, gradient descent or backpropagation, and
#' `vignette("course")` walks through them all.
#' [plot()][plot.twinceptron_model] draws a model, and [animate_training()] shows it learning.
#' [main()] is the command line, and [selftest()] checks this machine's bits.
#'
#' @examples
#' model <- logistic_regression(am ~ wt, mtcars)
#' summary(model)
#' predict(model, data.frame(wt = 3), type = "prob")
#' @name twinceptron-package
#' @aliases twinceptron
NULL

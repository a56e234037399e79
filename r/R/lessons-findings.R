# What every lesson returns. The names of the tables and figures are those in the lesson's file,
# which has their words. A table is a list of rows, and a cell is text, a number or several numbers.
# `figures` is a function, called only if they are to be drawn.
new_findings <- function(models, tables, figures) {
  list(models = models, tables = tables, figures = figures)
}

# `f(name, item)` for each item of a named list, such as the rows of a table of models.
each_named <- function(items, f) unname(Map(f, names(items), items))

# A model of some `rows`, which are a list of `x` and `y`, with a list of options and any more.
fit_with <- function(fit, rows, options, ...) do.call(fit, c(rows, options, list(...)))

accuracy_on <- function(model, rows) {
  predicted <- model_output(model, rows$x, "class")
  sum(predicted == class_numbers(rows$y, length(predicted), model$classes, FALSE)) / length(rows$y)
}

# Finds a model by what models.json declares of it.
#
# A declaration has the model's "title", its "name" for train(), the "parsnip" models that it
# serves, its "task" and "outputs", whether a column's first level is a "baseline", whether it
# "scales_target", what a "step" of training is called, the "plots" that suit it, and the "arrays"
# that it saves. Its options are declared in options.json.

declared <- function(kind) packaged_json("models.json")[[kind]]

# Each kind's KIND_parts() is a list of functions that take the model first:
#   fit(model, rows)        the fitted model, from the rows as make_plan() gives them
#   output(model, x, kind)  one of its "outputs", for checked inputs in their own units
#   learned                 the numbers that the fingerprint covers, beside the plan's
#   tidy                    a data frame of what was learned
# and, where it has them:
#   decide_options          the options, with those defaults settled on which the plan depends
#   takes_codes                      whether it can work on coded rows
#   fit_given(rows, fit)    for a user's own rows, what to do around fitting them
#   log_likelihood          which inference asks for
#   details, glance         the summary's further lines, and glance()'s further columns
#   class_and_scores        both at once, if that saves work
#   for_each_value(model, x, values) those for each value of the option that "one_fit_serves"
#   train, cost             what partial_fit() and cost_and_gradient() ask for
#   as_trace(model, lines)  its trace, from those columns
#   coef, lines, layers, weight_path, update_path, weights_after, with_weights, costs_at,
#   hidden_outputs, accuracy_by_k    what coef() and the plots ask for
#   arrays, restore(model, arrays)   what it saves beside its declared arrays
parts_of <- function(model) get(paste0(model$kind, "_parts"))()

# What a model's part of this name gives, or NULL if it has none.
ask <- function(model, part, ...) {
  answer <- parts_of(model)[[part]]
  if (!is.null(answer)) answer(model, ...)
}

every_declared <- function(field) unique(vapply(packaged_json("models.json"), `[[`, "", field))

# The kinds of model that do a task, by their names for train().
kinds_for <- function(task) {
  check_word("task", task, every_declared("task"))
  entries <- Filter(function(entry) entry$task == task, packaged_json("models.json"))
  stats::setNames(names(entries), vapply(entries, `[[`, "", "name"))
}

# The kind that train() means by a model's name and a task. By default, that model's first.
find_kind <- function(name, task) {
  check_word("model", name, every_declared("name"))
  task <- task %||% Find(function(entry) entry$name == name, packaged_json("models.json"))$task
  if (!name %in% names(kinds_for(task))) {
    input_error("--task ", task, " needs --model ",
                paste(names(kinds_for(task)), collapse = " or "), ".")
  }
  kinds_for(task)[[name]]
}

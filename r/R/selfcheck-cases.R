# The cases in fixtures/selftest/, each of which gives a digest. Python replays the same ones.

# Each case's `name`, the function that will `replay` it, and what that is `expected` to give.
every_case <- function() {
  fits <- packaged_json("selftest/fits.json")
  expected <- packaged_json("selftest/expected.json")
  c(
    Map(function(case, number) {
      rows <- case$data$gate %||% case$data$file %||% paste(case$data$rows, "drawn rows")
      list(name = paste0("fit ", number, ", ", case$model, " on ", rows),
           replay = function() fit_results(case), expected = case$expected)
    }, fits, seq_along(fits)),
    list(
      list(name = "reading a table", replay = table_result, expected = expected$table),
      list(name = "opening and saving a model file", replay = model_result,
           expected = expected$model)
    )
  )
}

# A gate, a file, or noisy rows drawn from the shared generator, perhaps with categories.
data_of <- function(data) {
  if (!is.null(data$gate)) return(gate_data(data$gate))
  if (!is.null(data$file)) {
    table <- read_table(packaged_path("data", data$file))
    columns <- data$columns %||% setdiff(names(table), data$target)
    return(list(x = table[columns], y = table[[data$target]]))
  }
  generator <- new_generator(1)
  x <- matrix(draw_normal(generator, data$rows * data$columns), data$rows, byrow = TRUE)
  noise <- draw_normal(generator, data$rows)
  if (is.null(data$levels)) return(list(x = x, y = x[, 1] - x[, 2] > noise))
  level <- floor(draw_uniform(generator, data$rows) * data$levels)
  table <- data.frame(group = paste0("g", level), a = x[, 1], b = x[, 2])
  list(x = table, y = as.integer(x[, 1] > 3 * noise + level %% 2))
}

# The fingerprint, and a digest of the history, the trace and the outputs.
fit_results <- function(case) {
  data <- data_of(case$data)
  model <- fit_by_plan(case$model, case$options, picked(data, case$options$formula),
                       plan_settings())$model
  outputs <- model_output(model, data$x, utils::tail(declared(case$model)$outputs, 1))
  record <- c(model$history, model$trace, list(outputs))
  list(fingerprint = fingerprint(model), record = digest_numbers("", record))
}

# A digest of an untidy table, as read.
table_result <- function() {
  table_digest(open_table(packaged_path("selftest", "table.csv"), read_options()))
}

# A digest of that table's probabilities, by a file of format 1 that was saved again.
model_result <- function() {
  path <- tempfile(fileext = ".json")
  on.exit(unlink(path))
  model <- load_model(save_model(load_model(packaged_path("selftest", "model.json")), path))
  predicted <- predict_table(model, packaged_path("selftest", "table.csv"), probabilities = TRUE)
  digest_numbers(fingerprint(model), predicted[-1])
}

# What the package tells its user: errors in the input, and notes on what it did.

# Data, an option or a file that cannot be used. The message names the cause.
input_error <- function(...) {
  stop(errorCondition(printable(as_utf8(paste0(...))), class = "twinceptron_input_error"))
}

# Training ran away. plot_history() and plot_cost() take the error as they do a model: it has the
# `run` as far as that got, and its `history`.
divergence_error <- function(message, run) {
  stop(errorCondition(message, run = run, history = run$history,
                      class = c("twinceptron_divergence", "twinceptron_input_error")))
}

# A choice that a fit made for its user. Each is also kept in the model's `notes`.
signal_note <- function(text) {
  note <- simpleMessage(paste0("Note: ", printable(text), "\n"))
  note$text <- text
  class(note) <- c("twinceptron_note", class(note))
  message(note)
}

without_notes <- function(code) suppressMessages(code, "twinceptron_note")

# The `value` of some code, and the `notes` that it would have signalled.
with_notes <- function(code) {
  notes <- character()
  value <- withCallingHandlers(code, twinceptron_note = function(note) {
    notes <<- c(notes, note$text)
    invokeRestart("muffleMessage")
  })
  list(value = value, notes = notes)
}

# Finds the command, runs it, and prints its answer or a one-line error.

# Each takes a request and returns an answer, and has an entry in commands/.
commands <- function() {
  list(
    gates = run_gates,
    activations = run_activations,
    lesson = run_lesson,
    train = run_train,
    predict = run_predict,
    evaluate = run_evaluate,
    compare = run_compare,
    tune = run_tune,
    coefficients = run_coefficients,
    anova = run_anova,
    parity = run_parity,
    selftest = run_selftest
  )
}

#' The command line
#'
#' Run it as `Rscript -e 'twinceptron::main()' COMMAND`. The command `help` lists the others.
#'
#' @param words The command and its arguments.
#' @return The exit status, invisibly: 0, 1 for a failed `selftest` or `parity`, or 2 for a user's
#'   mistake. Without `words`, in a script, it ends the process with that status.
#' @examples
#' main(c("gates", "AND", "--tie", "hold"))
#' @export
main <- function(words = commandArgs(trailingOnly = TRUE)) {
  is_own_process <- missing(words) && !interactive()
  complain <- function(text, status) {
    writeLines(gsub("\n", " ", text), stderr(), useBytes = TRUE)
    status
  }
  status <- tryCatch(
    {
      answer <- answer_to(as_utf8(words))
      print_lines(answer$text, is_own_process)
      answer$status
    },
    twinceptron_input_error = function(error) complain(paste("Error:", error$message), 2),
    interrupt = function(interrupt) complain("Interrupted.", 130)
  )
  if (is_own_process) quit(save = "no", status = status)
  invisible(status)
}

answer_to <- function(words) {
  command <- c(words, "help")[1]
  if (command %in% c("version", "--version")) {
    return(new_answer(paste("twinceptron", package_version_text()), NULL))
  }
  if (command %in% c("help", "--help", "-h")) {
    if (length(words) > 1) return(answer_to(c(words[2], "--help")))
    return(new_answer(overview(), NULL))
  }
  if (command %in% c("diagnose", "exercise", "mark", "playground", "report")) {
    input_error(command, " is a Python command: run python -m twinceptron ", command)
  }
  if (!command %in% names(commands())) {
    input_error("there is no command ", command, "; choose from ", toString(names(commands())))
  }
  if (any(words %in% c("--help", "-h"))) {
    return(new_answer(utils::capture.output(optparse::print_help(command_parser(command))), NULL))
  }
  request <- parse_request(command, words[-1])
  answer <- commands()[[command]](request)
  if (isTRUE(request$flags[["json"]])) answer$text <- json_text(answer$data)
  answer
}

overview <- function() {
  entries <- lapply(names(commands()), command_entry)
  c(
    "Usage: twinceptron COMMAND [options]\n\nCommands:",
    sprintf("  %-12s %s", names(commands()), vapply(entries, `[[`, "", "summary")),
    "\nExamples:",
    paste("  twinceptron", vapply(entries, function(entry) entry$examples[1], "")),
    "\n`twinceptron help COMMAND` lists a command's options."
  )
}

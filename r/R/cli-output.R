# Prints a command's answer. R's own output never says that a write has failed, as on a full disk,
# and complains of a reader that has had enough, such as `head`. So `cat` writes it, where there is.

print_lines <- function(lines, is_own_process) {
  text <- enc2utf8(as.character(lines))
  has_cat <- .Platform$OS.type == "unix" && file.exists("/bin/cat")
  if (!is_own_process || !has_cat || sink.number() > 0) return(writeLines(text, useBytes = TRUE))
  flush(stdout())
  complaint <- tempfile()
  on.exit(unlink(complaint))
  writer <- pipe(paste("/bin/cat 2>", shQuote(complaint)), "wb")
  try(writeLines(text, writer, useBytes = TRUE), silent = TRUE) # if cat has gone, it says why
  try(suppressWarnings(close(writer)), silent = TRUE)
  cause <- sub(".*: ", "", readLines(complaint, warn = FALSE))
  if (length(cause) > 0 && cause[1] != "Broken pipe") {
    input_error("Cannot write the output: ", cause[1], ".")
  }
}

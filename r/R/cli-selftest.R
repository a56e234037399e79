# The `selftest` command: replays the stored cases. The exit status is 1 if one differs.

run_selftest <- function(request) {
  if (isTRUE(request$flags[["compiled"]])) input_error("--compiled is for Python alone.")
  result <- selftest()
  new_answer(selftest_lines(result), unclass(result), if (result$passed) 0 else 1)
}

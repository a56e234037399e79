# The `activations` command: tabulates each function that is named, or the usual four, and plots
# them given --out.

run_activations <- function(request) {
  names <- unique(lower_ascii(request$arguments))
  if (length(names) == 0) names <- plot_style("usual_activations")
  scores <- as.double(-5:5)
  columns <- c(list(score = scores), Map(function(name) activation_curve(scores, name), names))
  slopes <- isTRUE(request$flags$slopes)
  for (name in names[slopes]) {
    columns[[paste0(name, "_slope")]] <- activation_curve(scores, name, TRUE)
  }
  lines <- table_lines(names(columns), lapply(columns, number_text))
  folder <- request$flags$out
  files <- character(0)
  if (!is.null(folder)) files <- write_figures(activation_figures(names, slopes), folder)
  new_answer(c(lines, sprintf("Wrote %s", files)), c(columns, list(files = I(files))))
}

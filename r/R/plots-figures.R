# Lays charts out as the panels of a figure.

# The rows and columns of panels: up to three in a row; four make a square.
panel_grid <- function(count) {
  columns <- if (count == 4) 2 else min(3, count)
  c(ceiling(count / columns), columns)
}

draw_panels <- function(charts) {
  if (length(charts) > 1) {
    settings <- graphics::par("mfrow", "cex", "mex") # setting the first resets the others
    on.exit(graphics::par(settings))
    graphics::par(mfrow = panel_grid(length(charts)), cex = 1)
  }
  for (chart in legible(charts)) draw_chart(chart)
}

# Draws into a file, and then returns to whichever device was current.
save_panels <- function(charts, file) {
  format <- lower_ascii(sub(".*[.]", "", file))
  if (!format %in% c("png", "pdf", "svg")) {
    input_error("a plot's file must end in .png, .pdf or .svg")
  }
  create_file(file)
  inches <- plot_style("panel_inches") * rev(panel_grid(length(charts)))
  file <- gsub("%", "%%", file, fixed = TRUE) # a device would take it for a page number
  previous <- grDevices::dev.cur()
  pixels <- round(inches * plot_style("dpi"))
  switch(format,
    png = grDevices::png(file, pixels[1], pixels[2], res = plot_style("dpi"), pointsize = 10),
    pdf = grDevices::cairo_pdf(file, inches[1], inches[2], pointsize = 10),
    svg = grDevices::svg(file, inches[1], inches[2], pointsize = 10)
  )
  on.exit({
    grDevices::dev.off()
    if (previous > 1) grDevices::dev.set(previous)
  })
  draw_panels(charts)
}

create_file <- function(file) {
  if (!file.create(file, showWarnings = FALSE)) input_error("cannot write ", file)
}

# What every plot function ends with: draw on the current device, or into any `file`.
show_charts <- function(charts, title, file) {
  if (!is.null(title)) charts[[1]]$title <- title
  force(charts) # so that bad input is refused before a file or a window is opened
  if (is.null(file)) draw_panels(charts) else save_panels(charts, file)
  invisible(charts)
}

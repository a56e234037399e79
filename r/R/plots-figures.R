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

cairo_devices <- list(pdf = function(...) grDevices::cairo_pdf(...),
                      svg = function(...) grDevices::svg(...))
picture_endings <- c(png = "IEND", pdf = "%%EOF", svg = "</svg>", gif = ";")

# Draws into a file, and then returns to whichever device was current.
save_panels <- function(charts, file) {
  format <- lower_ascii(sub(".*[.]", "", file))
  if (!format %in% c("png", "pdf", "svg")) {
    input_error("a plot's file must end in .png, .pdf or .svg")
  }
  inches <- plot_style("panel_inches") * rev(panel_grid(length(charts)))
  pixels <- round(inches * plot_style("dpi"))
  # Without Cairo, as on a Mac without XQuartz, pdf() serves, though it knows fewer scripts.
  devices <- c(cairo_devices[format], if (format == "pdf") grDevices::pdf)
  open <- lapply(devices, function(device) {
    function(file) device(file, inches[1], inches[2], pointsize = 10)
  })
  if (format == "png") {
    open <- list(function(file) {
      grDevices::png(file, pixels[1], pixels[2], res = plot_style("dpi"), pointsize = 10)
    })
  }
  write_picture(file, format, function(draft) {
    previous <- grDevices::dev.cur()
    open_device(open, gsub("%", "%%", draft, fixed = TRUE)) # or it would be taken for a page number
    on.exit({
      grDevices::dev.off()
      if (previous > 1) grDevices::dev.set(previous)
    })
    draw_panels(charts)
  })
}

# Opens the first of some devices that will open. One that does not may only warn.
open_device <- function(ways, file) {
  before <- length(grDevices::dev.list())
  for (open in ways) {
    cause <- tryCatch(open(file), warning = conditionMessage, error = conditionMessage)
    if (length(grDevices::dev.list()) > before) return()
  }
  input_error("R cannot draw this kind of file here: ", cause)
}

# A device never says that it could not write. So it draws a draft, which is checked and copied.
write_picture <- function(file, format, draw) {
  draft <- tempfile(fileext = paste0(".", format))
  on.exit(unlink(draft))
  draw(draft)
  bytes <- if (file.exists(draft)) read_bytes(draft) else raw()
  if (length(grepRaw(picture_endings[[format]], utils::tail(bytes, 12), fixed = TRUE)) == 0) {
    input_error("Cannot draw ", file, ": is the disk of ", tempdir(), " full?")
  }
  write_bytes(bytes, file)
}

# The graphical arguments that R users expect, and the fields of a chart that they set.
chart_settings <- c(main = "title", sub = "caption", xlab = "x_label", ylab = "y_label",
                    xlim = "x_limits", ylim = "y_limits")

# A title goes on the first panel, and the others on all.
with_settings <- function(charts, title, ...) {
  refuse_dots("This plot", ..., known = names(chart_settings))
  given <- Filter(Negate(is.null), list(...))
  if (!is.null(title) && !is.null(given$main)) input_error("give main or title, not both")
  for (limits in given[names(given) %in% c("xlim", "ylim")]) {
    if (!is.numeric(limits) || length(limits) != 2 || !all(is.finite(limits))) {
      input_error("xlim and ylim must each be two numbers")
    }
  }
  if (identical(given$xlab, "")) given$xlab <- " " # a chart with no label has no axes
  charts[[1]]$title <- title %||% given$main %||% charts[[1]]$title
  given$main <- NULL
  lapply(charts, replace, chart_settings[names(given)], given)
}

# What every plot function ends with: draw on the current device, or into any `file`.
show_charts <- function(charts, title, file, ...) {
  charts <- with_settings(charts, title, ...) # so bad input is refused before anything is opened
  if (is.null(file)) draw_panels(charts) else save_panels(charts, file)
  invisible(charts)
}

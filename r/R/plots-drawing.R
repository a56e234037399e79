# Draws one chart as the next plot on the current device, and restores the settings that it uses.

marker_symbols <- c(circle = 21, triangle = 24, square = 22, diamond = 23, wedge = 25, ring = 21)
dash_patterns <- c(solid = "solid", dashed = "42", dotdash = "6212", dotted = "12")

# Sizes are in points, as in matplotlib; R wants multiples of the device's own.
text_scale <- function(points) points / graphics::par("ps") / graphics::par("cex")
marker_scale <- function(layer) {
  text_scale(layer$size) * if (layer$marker %in% c("triangle", "wedge")) 1.8 else 2.2
}
line_scale <- function(points) points * 96 / 72

# Draws the layers in order, then the axes and the words around them.
draw_chart <- function(chart) {
  settings <- graphics::par("mar", "xpd", "col")
  on.exit(graphics::par(settings))
  graphics::par(mai = rep(0, 4))
  graphics::plot.new() # only now is the size of this panel known
  margins <- fitted_margins(chart, graphics::par("fin"))
  graphics::par(mai = margins, xpd = FALSE, col = plot_style("ink"), new = TRUE)
  graphics::plot.new()
  graphics::plot.window(chart$x_limits, chart$y_limits, log = if (chart$log_y) "y" else "",
                        xaxs = "i", yaxs = "i")
  for (layer in chart$layers) draw_layer(layer)
  graphics::par(xpd = NA)
  if (nzchar(chart$x_label)) draw_axes(chart, margins)
  legend <- legend_of(chart)
  start <- words_start(chart)
  if (legend$rows > 0) draw_legend(legend, start)
  text_beside(chart$title, c(start, 1), c(0, 0.13 + 0.2 * legend$rows), 12, adj = c(0, 0))
  caption <- caption_lines(chart)
  if (length(caption) > 0) {
    below <- chart_margins(chart)[1] - 0.17 * rev(seq_along(caption)) + 0.06
    text_beside(caption, c(start, 0), list(0, -below), 9, adj = c(0, 0))
  }
  if (!is.null(chart$key)) draw_key(chart$key)
}

# The margins, narrowed if the panel is small, and widened if the cells must be square.
fitted_margins <- function(chart, inches) {
  margins <- chart_margins(chart)
  taken <- function() c(margins[2] + margins[4], margins[1] + margins[3])
  margins <- margins * min(1, 0.85 * inches / taken())
  if (!chart$square) return(margins)
  room <- inches - taken()
  spans <- abs(c(diff(chart$x_limits), diff(chart$y_limits)))
  spare <- room - spans * min(room / spans)
  margins + c(spare[2], 0, 0, spare[1])
}

# Where a point lies that is `inches` away from a `corner`, which is given as shares of the axes.
place_beside <- function(corner, inches) {
  along <- function(convert, side) {
    convert(convert(corner[[side]], "npc", "inches") + inches[[side]], "inches", "user")
  }
  data.frame(x = along(graphics::grconvertX, 1), y = along(graphics::grconvertY, 2))
}

text_beside <- function(texts, corner, inches, points, ...) {
  graphics::text(place_beside(corner, inches), labels = texts, cex = text_scale(points), ...)
}

draw_layer <- function(layer) {
  if (length(layer$x) == 0) return()
  switch(layer$kind,
    points = do.call(graphics::points, c(layer[c("x", "y")], marker_look(layer))),
    line = graphics::lines(layer$x, layer$y, col = layer$color, lend = "butt",
                           lty = dash_patterns[[layer$dash]], lwd = line_scale(layer$width)),
    image = draw_image(layer),
    contour = graphics::contour(layer$x, layer$y, t(layer$heights), levels = layer$levels,
                                add = TRUE, drawlabels = FALSE, col = layer$color,
                                lwd = line_scale(1)),
    text = draw_text(layer)
  )
}

marker_look <- function(layer) {
  ring <- layer$marker == "ring"
  list(pch = marker_symbols[[layer$marker]], cex = marker_scale(layer),
       col = if (ring) layer$color else "white", bg = if (ring) "transparent" else layer$color,
       lwd = line_scale(if (ring) 1.4 else 0.5))
}

draw_image <- function(layer) {
  full <- t(grDevices::col2rgb(plot_style("colors"))) / 255
  colors <- 1 - c(layer$strength) * (1 - full[c(layer$classes) %% nrow(full) + 1, , drop = FALSE])
  cells <- matrix(grDevices::rgb(colors), nrow(layer$classes))
  graphics::rasterImage(cells[rev(seq_len(nrow(cells))), , drop = FALSE], layer$x[1], layer$y[1],
                        layer$x[2], layer$y[2], interpolate = FALSE)
}

draw_text <- function(layer) {
  if (layer$boxed) {
    across <- 0.5 * graphics::strwidth(paste0(layer$texts, "00"), cex = text_scale(9))
    up <- graphics::strheight(layer$texts, cex = text_scale(9))
    graphics::rect(layer$x - across, layer$y - up, layer$x + across, layer$y + up, col = "white",
                   border = NA)
  }
  graphics::text(layer$x, layer$y, layer$texts, adj = c(layer$align, 0.5), cex = text_scale(9),
                 xpd = NA)
}

draw_axes <- function(chart, margins) {
  graphics::box(col = plot_style("faint"))
  across <- axis_ticks(1, chart$x_ticks, chart$whole_x, sparse = tick_letters(chart$x_limits) >= 4)
  up <- axis_ticks(2, chart$y_ticks, chart$whole_y)
  slanted <- slants_ticks(chart)
  text_beside(across$texts, list(graphics::grconvertX(across$at, "user", "npc"), 0), c(0, -0.1), 9,
              adj = c(if (slanted) 1 else 0.5, 1), srt = 30 * slanted)
  text_beside(up$texts, list(0, graphics::grconvertY(up$at, "user", "npc")), c(-0.1, 0), 9, adj = 1)
  below <- chart_margins(chart)[1] - 0.17 * length(caption_lines(chart)) - 0.23
  text_beside(chart$x_label, c(0.5, 0), c(0, -below), 10)
  widest <- max(graphics::strwidth(up$texts, "inches", text_scale(9)))
  text_beside(chart$y_label, c(0, 0.5), c(-min(widest + 0.24, margins[2] - 0.08), 0), 10, srt = 90)
}

# Draws the tick marks of one side, and returns where they are and what they say.
axis_ticks <- function(side, names, whole, sparse = FALSE) {
  at <- if (is.null(names)) graphics::axTicks(side) else seq_along(names)
  if (sparse && length(at) > 4) at <- at[c(TRUE, FALSE)]
  if (whole) at <- at[abs(at - round(at)) < 1e-9]
  graphics::axis(side, at, labels = FALSE, lwd = 0, lwd.ticks = 1, col = plot_style("faint"),
                 tcl = -0.3)
  list(at = at, texts = names %||% sprintf("%.8g", at + 0))
}

draw_legend <- function(legend, start) {
  looks <- lapply(legend$entries, function(layer) {
    if (layer$kind == "points") return(c(marker_look(layer), lty = "blank"))
    list(pch = NA, cex = 1, col = layer$color, bg = NA, lwd = line_scale(layer$width),
         lty = dash_patterns[[layer$dash]])
  })
  each <- function(name, from = looks) unlist(lapply(from, `[[`, name))
  graphics::legend(
    place_beside(c(start, 1), c(0, -0.04)), legend = paste0(each("label", legend$entries), "   "),
    yjust = 0,
    ncol = legend$columns, bty = "n", text.width = NA, cex = text_scale(9), x.intersp = 0.5,
    y.intersp = 1.2, seg.len = 1.8, col = each("col"), pch = each("pch"), pt.bg = each("bg"),
    pt.cex = each("cex"), lty = each("lty"), lwd = each("lwd")
  )
}

draw_key <- function(key) {
  bar <- place_beside(list(1, 0:1), list(c(0.1, 0.24), 0))
  draw_image(signed_layer(bar$x, bar$y, matrix(seq(-1, 1, length.out = 64))))
  graphics::rect(bar$x[1], bar$y[1], bar$x[2], bar$y[2], border = plot_style("faint"))
  at <- grDevices::axisTicks(key$limits, log = FALSE)
  texts <- sprintf("%.8g", at + 0)
  text_beside(texts, list(1, (at - key$limits[1]) / diff(key$limits)), c(0.3, 0), 9, adj = 0)
  widest <- max(graphics::strwidth(texts, "inches", text_scale(9)))
  text_beside(key$label, c(1, 0.5), c(min(0.42 + widest, 0.95), 0), 9, srt = 90)
}

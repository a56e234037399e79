# A chart as plain data: words, limits and layers. It knows nothing of R's graphics.

plot_style <- function(name) packaged_json("plots.json")[[name]]

# `...` overrides any of the defaults.
new_chart <- function(title, layers, x_limits, y_limits, ...) {
  chart <- list(
    title = title, layers = layers, x_limits = x_limits, y_limits = y_limits,
    x_label = "", # a chart without one has no axes
    y_label = "",
    x_ticks = NULL, # names to stand at 1, 2, ... in place of numbers
    y_ticks = NULL,
    caption = character(0),
    key = NULL, # the label and limits of a colour bar
    square = FALSE,
    whole_x = FALSE, # ticks only at whole numbers
    whole_y = FALSE,
    log_y = FALSE
  )
  chart_with(chart, ...)
}

chart_with <- function(chart, ...) replace(chart, ...names(), list(...))

# Markers, `size` points wide. A "ring" is hollow.
points_layer <- function(x, y, color, marker, label = "", size = 7) {
  list(kind = "points", x = x, y = y, label = label, color = color, marker = marker, size = size)
}

# A line through the points, `width` points wide.
line_layer <- function(x, y, color, label = "", dash = "solid", width = 2) {
  list(kind = "line", x = x, y = y, label = label, color = color, dash = dash, width = width)
}

# Words at the points. `align` is 0 to start there, 0.5 to centre and 1 to end there.
text_layer <- function(x, y, texts, align = 0.5, boxed = FALSE) {
  list(kind = "text", x = x, y = y, texts = texts, align = align, boxed = boxed)
}

# Words in the cells of a grid whose centres are at 1, 2, ..., given row by row.
cell_text_layer <- function(shape, texts) {
  text_layer(rep(seq_len(shape[2]), shape[1]), rep(seq_len(shape[1]), each = shape[2]), texts)
}

# Cells between the limits `x` and `y`, the first row at y[1]. Each has the colour of a class,
# numbered from 0, from white at strength 0 to the full colour at 1.
image_layer <- function(x, y, classes, strength) {
  list(kind = "image", x = x, y = y, classes = classes, strength = array(strength, dim(classes)))
}

# Lines at some `levels` of the heights, which have a row for each of `y`.
contour_layer <- function(x, y, heights, levels, color) {
  list(kind = "contour", x = x, y = y, heights = heights, levels = levels, color = color)
}

# Cells from -1, in the first class's colour, through white to 1, in the second's.
signed_layer <- function(x, y, shares) image_layer(x, y, (shares > 0) + 0, 0.6 * abs(shares))

# One of the "colors", "markers" or "dashes", from 0. Their counts differ, so pairs seldom recur.
nth_style <- function(name, number) plot_style(name)[number %% length(plot_style(name)) + 1]

# A run's colour, dash and marker in every plot. The first two colours are left for classes.
run_look <- function(place, skipped = 2) {
  list(color = nth_style("colors", place + skipped), dash = nth_style("dashes", place),
       marker = nth_style("markers", place))
}

# Labels or names on one line each. A long one keeps both ends, as either may set it apart.
short_labels <- function(labels, most = plot_style("label_letters")) {
  texts <- trimws(gsub("\\s+", " ", label_text(labels)))
  ends <- paste0(substr(texts, 1, most - 10), "...", substring(texts, nchar(texts) - 6))
  ifelse(nchar(texts) <= most, texts, ends)
}

# The range of the values with room around it, even if they are all the same.
padded_limits <- function(values, share = 0.08) {
  low <- min(values)
  high <- max(values)
  spread <- high - low > 1e-12 * abs(high)
  room <- if (spread) share * (high - low) else max(0.5, share * abs(high))
  c(low - room, high + room)
}

# At most `most` of the positions up to `count`, always with the first and the last.
evenly_chosen <- function(count, most) {
  if (count <= most) seq_len(count) else ((seq_len(most) - 1) * (count - 1)) %/% (most - 1) + 1
}

# The layers in the legend, and the rows and columns that they take.
legend_of <- function(chart) {
  entries <- Filter(function(layer) nzchar(layer$label %||% ""), chart$layers)
  if (length(entries) == 0) return(list(entries = entries, rows = 0, columns = 1))
  widths <- nchar(vapply(entries, `[[`, "", "label")) + 6
  room <- plot_style("legend_letters")
  columns <- if (sum(widths) <= room) length(entries) else max(1, room %/% max(widths))
  list(entries = entries, rows = ceiling(length(entries) / columns), columns = columns)
}

# Each sentence of the caption starts a line.
caption_lines <- function(chart) wrapped_lines(chart$caption, plot_style("caption_letters"))

# Lines broken where Python breaks them. strwrap() would leave room for two spaces after a stop.
wrapped_lines <- function(texts, width) {
  line <- sprintf("\\S.{0,%d}(?= |$)|\\S+", width - 1)
  unlist(regmatches(texts, gregexpr(line, texts, perl = TRUE)))
}

# Whether the names along the bottom are too long to stand side by side.
slants_ticks <- function(chart) length(chart$x_ticks) * (max(0, nchar(chart$x_ticks)) + 1) > 40

# Roughly how long the numbers along an axis are.
tick_letters <- function(limits) min(9, 1 + floor(abs(log10(max(abs(limits))))))

# The inches below, left of, above and right of the axes.
chart_margins <- function(chart) {
  bottom <- if (nzchar(chart$x_label)) 0.6 else 0.15
  left <- if (nzchar(chart$x_label)) 0.8 else 0.3
  if (slants_ticks(chart)) bottom <- bottom + 0.04 * max(nchar(chart$x_ticks))
  if (!is.null(chart$y_ticks)) {
    left <- max(left, 0.45 + 0.075 * nchar(chart$y_ticks))
  } else if (nzchar(chart$x_label)) {
    left <- max(left, 0.55 + 0.08 * tick_letters(chart$y_limits))
  }
  bottom <- bottom + 0.17 * length(caption_lines(chart))
  c(bottom, left, 0.42 + 0.2 * legend_of(chart)$rows, if (is.null(chart$key)) 0.25 else 1.05)
}

# Where the title, legend and caption start, as a share of the axes: left of a wide margin.
words_start <- function(chart) {
  margins <- chart_margins(chart)
  min(0, 0.9 - margins[2]) / (plot_style("panel_inches")[1] - margins[2] - margins[4])
}

# A size that is safe to divide by.
nonzero <- function(size) if (size == 0) 1 else size

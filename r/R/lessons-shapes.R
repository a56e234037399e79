shape_names <- c("moons", "circles", "spirals", "blobs", "xor")

#' Made-up rows of two classes
#'
#' The points are those that Python draws. Without noise the classes do not overlap.
#'
#' @param shape `"moons"`, `"circles"`, `"spirals"`, `"blobs"` or `"xor"`. Only blobs can be divided
#'   by a line.
#' @param rows How many points, half of each class, in random order.
#' @param noise The standard deviation of what is added to each coordinate. The shapes are 2 to 4
#'   across.
#' @param seed Fixes the draw.
#' @return A list of `x`, a matrix of two columns, and the labels `y`, 0 and 1.
#' @examples
#' moons <- make_data("moons")
#' plot_data(moons$x, moons$y)
#' @export
make_data <- function(shape, rows = 200, noise = 0.1, seed = 0) {
  is_within <- function(value, ...) is.numeric(value) && isTRUE(length(value) == 1 && all(...))
  if (!isTRUE(shape %in% shape_names)) input_error("shape must be one of ", toString(shape_names))
  if (!is_within(rows, rows >= 2, rows <= 1e7, rows %% 1 == 0)) {
    input_error("rows must be a whole number from 2 to 10,000,000")
  }
  if (!is_within(noise, noise >= 0, noise <= 1000)) {
    input_error("noise must be a number from 0 to 1,000")
  }
  generator <- new_generator(checked_option("seed", seed))
  labels <- (draw_permutation(generator, rows) - 1L) %% 2L
  u <- draw_uniform(generator, rows)
  v <- draw_uniform(generator, rows)
  points <- on_shape(shape, 2 * labels - 1, u, v)
  list(x = unname(points + noise * draw_normal(generator, 2 * rows) + 0), y = labels)
}

# The coordinates for classes on `side` -1 or 1, from uniform numbers `u` and `v`.
on_shape <- function(shape, side, u, v) {
  across <- ifelse(u < 0.5, -1 / 10 - 2 * u, 2 * u - 9 / 10)
  along <- sqrt(u) # so that the points are evenly spread along a spiral's arm
  switch(shape,
    xor = cbind(across, -side * sign(across) * (1 / 10 + v)),
    moons = side * (down_columns(c(0.5, 0.25), length(u)) - cos_and_sin(u / 2)),
    spirals = side * (2 / 10 + 18 / 10 * along) * cos_and_sin(1.5 * along),
    circles = (0.75 - side / 4) * cos_and_sin(u),
    blobs = side / 2 + 6 / 10 * sqrt(v) * cos_and_sin(u)
  )
}

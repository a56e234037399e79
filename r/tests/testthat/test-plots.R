gate <- gate_data("AND")
corners <- rbind(c(0, 0), c(0, 1), c(5, 4), c(5, 5))
png_file <- function() tempfile(fileext = ".png")
layers_of <- function(chart, kind) Filter(function(layer) layer$kind == kind, chart$layers)

drawn_line <- function(weights) {
  model <- with_weights(train_gate("AND"), weights)
  chart <- plot_boundaries(list(end = model), gate$x, gate$y, file = png_file())[[1]]
  c(layers_of(chart, "line")[[1]], chart["caption"])
}

test_that("a vertical line is drawn, and the caption explains a missing one", {
  expect_identical(drawn_line(c(1, 2, 0))$x, c(0.5, 0.5))
  expect_length(drawn_line(c(0, 0, 0))$x, 0)
  expect_match(drawn_line(c(0, 0, 0))$caption, "are 0")
  expect_match(drawn_line(c(9, 1, 1))$caption, "out of view")
  blank <- with_weights(train_gate("AND"), 0)
  chart <- plot(blank, gate$x, gate$y, shade = "score", file = png_file())[[1]]
  expect_true(all(layers_of(chart, "image")[[1]]$strength == 0))
})

test_that("points and their regions share a colour, in the pixels drawn", {
  for (labels in list(c(70, 70, 20, 20), c("dog", "dog", "cat", "cat"))) {
    file <- png_file()
    chart <- plot(perceptron(corners, labels), corners, labels, file = file)[[1]]
    picture <- png::readPNG(file)
    points <- layers_of(chart, "points")
    pale <- function(layer) 1 - 0.22 * (1 - c(grDevices::col2rgb(layer$color)) / 255)
    expect_identical(points[[1]]$x, c(5, 5))
    expect_equal(picture[80, 530, 1:3], pale(points[[1]]), tolerance = 0.01) # top right
    expect_equal(picture[415, 100, 1:3], pale(points[[2]]), tolerance = 0.01)
  }
})

test_that("the mesh has one size", {
  x <- corners * 1e5
  chart <- plot(perceptron(x, c(0, 0, 1, 1)), x, c(0, 0, 1, 1), file = png_file())[[1]]
  expect_identical(dim(layers_of(chart, "image")[[1]]$classes), c(150L, 150L))
})

test_that("other columns are held at their medians, and the caption says so", {
  model <- logistic_regression(vs ~ mpg + disp + hp + wt + qsec, mtcars, penalty = 1)
  chart <- regions_chart(model, mtcars, mtcars$vs, "score", c("wt", "mpg"))
  expect_identical(chart$caption[1], "Held at their medians: disp, hp, qsec.")
  border <- layers_of(chart, "contour")[[1]]
  row <- replace(lapply(mtcars, stats::median), c("wt", "mpg"), c(border$x[7], border$y[90]))
  expect_identical(border$heights[90, 7], unname(predict(model, row, "score")))
})

test_that("Korean labels are drawn as they are, or else with one note", {
  skip_if_not_installed("testthat", "3.1.7") # for its mocks
  labels <- rep(c("\ud569\uaca9", "\ubd88\ud569\uaca9"), each = 2)
  chart <- data_chart(corners, labels)
  local_mocked_bindings(has_font = function(code) TRUE)
  expect_identical(expect_silent(legible(chart)), chart)
  local_mocked_bindings(has_font = function(code) FALSE)
  expect_length(capture_messages(plot_data(corners, labels, file = png_file())), 1)
  expect_identical(suppressMessages(legible(chart))$layers[[2]]$label, "<U+D569><U+ACA9>")
})

test_that("every kind of plot leaves the device's settings alone", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  device <- grDevices::dev.cur()
  graphics::par(mfrow = c(2, 2), mar = c(1, 2, 3, 4))
  kept <- c("mar", "mfrow", "cex", "xpd", "col", "new", "ps", "las")
  before <- graphics::par(kept)
  model <- perceptron(Species ~ ., iris)
  plot(model)
  plot(model, iris, iris$Species, shade = "score")
  expect_identical(graphics::par("mfg")[1:2], 1:2) # each took one panel
  plot(model, iris, iris$Species, kind = "confusion", file = png_file())
  for (kind in c("network", "weights")) plot(model, kind = kind)
  plot(knn_classifier(Species ~ ., iris))
  plot_activations()
  expect_identical(graphics::par(kept), before)
  expect_identical(grDevices::dev.cur(), device)
})

test_that("an animation is a GIF and a player", {
  file <- tempfile(fileext = ".gif")
  animation <- animate_training(train_gate("AND"), gate$x, gate$y, file = file)
  expect_length(animation$titles, 3)
  expect_identical(dim(caTools::read.gif(file, frame = 1)$image)[1:2], c(495L, 572L))
  player <- repr_html.twinceptron_animation(animation)
  expect_length(gregexpr("<img", player)[[1]], 3)
  expect_match(player, 'max="2"')
  expect_match(knit_print.twinceptron_animation(animation), player, fixed = TRUE)
})

test_that("a long run is thinned but keeps both ends", {
  xor <- gate_data("XOR")
  frames <- training_frames(perceptron(xor$x, xor$y, max_epochs = 2000), xor$x, xor$y)
  expect_length(frames, 32)
  expect_match(frames[[1]]$title, "Epoch 1 of 2000")
  expect_match(frames[[32]]$title, "Epoch 2000 of 2000")
})

test_that("bad input is named", {
  model <- train_gate("AND")
  refuses <- function(call, cause) expect_error(call, cause, class = "twinceptron_input_error")
  refuses(plot(model, gate$x, gate$y, shade = "prob"), "class or score")
  refuses(plot(model, gate$x, gate$y, columns = c("x1", "x9")), "columns must be")
  refuses(plot(model, gate$x, c(0, 0, 0, 7)), "label 7")
  refuses(plot(model, kind = "regions"), "needs rows")
  refuses(plot(model, kind = "pie"), "kind must be")
  refuses(plot(model, measure = "loss"), "mistakes or cost")
  refuses(plot(model, kind = "weights", shape = c(3, 3)), "2 pixels")
  refuses(plot(model, kind = "accuracy_by_k"), "nearest neighbours")
  refuses(plot(model, file = "plot.docx"), "must end in")
  refuses(animate_training(model, gate$x, gate$y, by = "update"), "trace")
  refuses(plot_boundaries(knn_classifier(gate$x, gate$y), gate$x, gate$y), "one line")
  refuses(plot_history("AND"), "fitted")
  refuses(plot_activations("swish"), "must be one of")
})

test_that("a plot takes the usual graphical arguments, and refuses others by name", {
  model <- linear_regression(dist ~ speed, cars)
  file <- tempfile(fileext = ".png")
  drawn <- plot(model, cars, cars$dist, main = "Cars", xlab = "mph", ylab = expression(d^2),
                sub = "In 1920.", xlim = c(0, 30), file = file)[[1]]
  expect_identical(drawn[c("title", "x_label", "caption", "x_limits")],
                   list(title = "Cars", x_label = "mph", caption = "In 1920.", x_limits = c(0, 30)))
  expect_identical(plot(model, main = "Cost", file = file)[[1]]$title, "Cost")
  expect_error(plot(model, col = "red"), "no option 'col'; it has main")
  expect_error(plot(model, main = "a", title = "b"), "not both")
})

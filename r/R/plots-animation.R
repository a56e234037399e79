#' Animate training
#'
#' Shows a line between two classes, a network or a regression as it learns. Jupyter and R Markdown
#' show the result as a player with a slider, or on paper as some still frames.
#'
#' @param model A network, a linear regression, or a perceptron or logistic regression of two
#'   classes.
#' @param x,y The training rows, and their labels or numbers.
#' @param by A frame for each `"epoch"`, or for each `"update"` of a model fitted with
#'   `trace = TRUE`. A long run is thinned to 32 frames.
#' @param file Save the animation as a `.gif`, or as an `.html` player that needs no other file.
#' @param animation What `animate_training()` returned.
#' @inheritParams plot_regions
#' @return The `titles` and PNG `pictures` of the frames.
#' @examples
#' gate <- gate_data("AND")
#' animation <- animate_training(train_gate("AND", trace = TRUE), gate$x, gate$y, by = "update")
#' animation$titles
#' save_animation(animation, tempfile(fileext = ".gif"))
#' @export
animate_training <- function(model, x, y, by = "epoch", columns = NULL, file = NULL) {
  animation <- new_animation(training_frames(model, x, y, by, columns))
  if (is.null(file)) animation else save_animation(animation, file)
}

#' @rdname animate_training
#' @export
save_animation <- function(animation, file) {
  format <- lower_ascii(sub(".*[.]", "", file))
  if (!format %in% c("gif", "html")) input_error("an animation's file must end in .gif or .html")
  switch(format,
    gif = write_picture(file, "gif", function(draft) write_gif(animation$pictures, draft)),
    html = write_bytes(c(player_html(animation), "\n"), file)
  )
  invisible(animation)
}

new_animation <- function(frames) {
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  frames <- legible(frames)
  pictures <- lapply(frames, function(frame) {
    save_panels(list(frame), file)
    readBin(file, "raw", file.size(file))
  })
  structure(list(titles = vapply(frames, `[[`, "", "title"), pictures = pictures),
            stills = frames[evenly_chosen(length(frames), plot_style("stills"))],
            class = "twinceptron_animation")
}

# A GIF has 256 colours: the most common ones, with each of the others taken to the nearest.
write_gif <- function(pictures, file) {
  frames <- lapply(pictures, png::readPNG, native = TRUE) # a whole number for each pixel, by rows
  colors <- unique(unlist(lapply(frames, function(frame) unique(as.vector(frame)))))
  numbers <- lapply(frames, match, colors)
  counts <- Reduce(`+`, lapply(numbers, tabulate, length(colors)))
  channels <- outer(colors, 256^(0:2), `%/%`) %% 256
  palette <- channels[utils::head(order(-counts), 256), ]
  nearest <- RANN::nn2(palette, channels, k = 1)$nn.idx[, 1] - 1L
  numbers <- c(numbers, rep(numbers[length(numbers)], plot_style("last_frame_repeats")))
  shape <- dim(frames[[1]])
  pixels <- vapply(numbers, function(frame) matrix(nearest[frame], shape[1], byrow = TRUE),
                   matrix(0L, shape[1], shape[2]))
  caTools::write.gif(pixels, file, grDevices::rgb(palette, maxColorValue = 255),
                     scale = "never", delay = plot_style("frame_milliseconds") / 10)
}

player_html <- function(animation) {
  images <- sprintf(
    '<img alt="%s" style="width: 100%%; display: %s" src="data:image/png;base64,%s">',
    animation$titles, ifelse(seq_along(animation$titles) == 1, "block", "none"),
    gsub("\n", "", vapply(animation$pictures, jsonlite::base64_enc, ""), fixed = TRUE)
  )
  player <- paste(readLines(packaged_path("player.html")), collapse = "\n")
  player <- sub("{milliseconds}", plot_style("frame_milliseconds"), player, fixed = TRUE)
  player <- sub("{last}", length(images) - 1, player, fixed = TRUE)
  sub("{frames}", paste(images, collapse = ""), player, fixed = TRUE)
}

#' @export
print.twinceptron_animation <- function(x, ...) {
  refuse_dots("print", ...)
  writeLines(paste("An animation of", length(x$pictures), "frames; save it as .gif or .html"))
  invisible(x)
}

# nolint start: object_name_linter. The generics are those of Jupyter and of R Markdown.
#' @exportS3Method repr::repr_html
repr_html.twinceptron_animation <- function(obj, ...) player_html(obj)

#' @exportS3Method repr::repr_png
repr_png.twinceptron_animation <- function(obj, ...) {
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  save_panels(attr(obj, "stills"), file)
  read_bytes(file)
}

#' @exportS3Method knitr::knit_print
knit_print.twinceptron_animation <- function(x, ...) {
  still_formats <- c("docx", "pptx", "odt", "rtf", "gfm", "epub")
  if (knitr::is_latex_output() || knitr::pandoc_to(still_formats)) {
    for (still in attr(x, "stills")) draw_chart(still)
    return(invisible())
  }
  structure(paste0("\n```{=html}\n", player_html(x), "\n```\n"), class = "knit_asis")
}
# nolint end

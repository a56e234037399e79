# Starts a network, trains it epoch after epoch, and decides when to stop.

epochs_of_many_batches <- 200
many_batches <- 8
least_steps <- 2000 # for a table of fewer batches
network_patience <- 10
least_gain <- 1 / 10000
runaway_loss <- 1e6

# Glorot's uniform start, which keeps the signal about the same size through the layers.
random_layers <- function(sizes, generator) {
  Map(function(inputs, units) {
    values <- (2 * draw_uniform(generator, (inputs + 1) * units) - 1) * sqrt(6 / (inputs + units))
    matrix(values, inputs + 1, units, byrow = TRUE)
  }, sizes[-length(sizes)], sizes[-1])
}

# An epoch of few batches makes few steps, so a small table needs more of them.
usual_epochs <- function(rows, batch_size) {
  batches <- ceiling(rows / batch_size)
  if (batches >= many_batches) epochs_of_many_batches else least_steps %/% batches
}

# The last layer's scores for each row.
network_scores <- function(layers, x, activation) {
  size <- max(256, rows_per_block(max(unlist(lapply(layers, dim)))))
  scores <- stack_rows(each_block(x, size, function(rows) forward(layers, rows, activation)$scores))
  scores + 0 # a BLAS may give either sign to a sum of zeros; adding 0 settles it
}

mean_loss <- function(layers, x, targets, design) {
  scores <- network_scores(layers, x, design$activation)
  design$loss(scores, targets)$loss / nrow(x)
}

# Trains until the loss levels off: that of `held_out` random rows, if there are any.
# Given `max_epochs` and no held-out rows, it runs every one of those epochs.
# `optimizer_for(layer)` gives a layer its optimizer.
train_network <- function(x, targets, design, optimizer_for, max_epochs, held_out, generator) {
  start <- random_layers(design$sizes, generator)
  rows <- row_order(nrow(x), if (held_out > 0) generator)
  validation <- rows[seq_len(held_out)]
  rows <- rows[(held_out + 1):nrow(x)]
  if (design$batch_size >= length(rows)) generator <- NULL
  state <- list(optimizers = lapply(start, optimizer_for))
  epochs <- max_epochs %||% usual_epochs(length(rows), design$batch_size)
  losses <- watched <- numeric(0)
  patience <- if (held_out > 0 || is.null(max_epochs)) network_patience else Inf
  progress <- start_progress("epochs", epochs)
  on.exit(progress$close())
  for (epoch in seq_len(epochs)) {
    order <- rows[row_order(length(rows), generator)]
    state <- learn_batches(x, targets, order, design, state$optimizers)
    layers <- layers_of(state$optimizers)
    check_runaway(state$loss, mean_loss(start, x, targets, design), epoch)
    losses[epoch] <- watched[epoch] <- state$loss
    if (held_out > 0) {
      watched[epoch] <- mean_loss(layers, x[validation, , drop = FALSE], targets[validation],
                                  design)
    }
    if (epoch == 1 || isTRUE(watched[epoch] < watched[best$epoch] - least_gain)) {
      best <- list(epoch = epoch, layers = layers)
    }
    if (epoch - best$epoch >= patience) break
    progress$reach(epoch)
  }
  if (held_out > 0) layers <- best$layers
  if (!isTRUE(max(abs(unlist(layers))) < 1e100)) divergence(epoch)
  list(layers = layers, losses = losses, validation_losses = if (held_out > 0) watched,
       levelled = epoch - best$epoch >= patience, best_epoch = best$epoch,
       is_learning = epoch - best$epoch < network_patience)
}

# R works out `starting_loss` only if it is needed.
check_runaway <- function(loss, starting_loss, epoch) {
  if (!isTRUE(loss < runaway_loss || loss < 10 * starting_loss)) divergence(epoch)
}

divergence <- function(epoch) {
  input_error("training diverged in epoch ", epoch, ": the loss ran away; ",
              "lower learning_rate, and keep standardize on")
}

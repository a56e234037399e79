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
network_scores <- function(layers, x, design) {
  size <- max(256, rows_per_block(max(unlist(lapply(layers, dim)))))
  scores <- stack_rows(each_block(x, size, function(rows) forward(layers, rows, design)$scores))
  scores + 0 # a BLAS may give either sign to a sum of zeros; adding 0 settles it
}

mean_loss <- function(layers, x, targets, design) {
  loss_of(design, network_scores(layers, x, design), targets, design$row_weights)$loss / nrow(x)
}

# Trains until the loss levels off: that of the rows held out, if there are any.
# Given `max_epochs` and no held-out rows, it runs every one of those epochs.
#
# The `schedule` has `max_epochs`, how many rows are `held_out`, whether it `shuffles`, and any
# functions to tell of `each_step`, and of `each_epoch` from the start, as epoch 0.
train_network <- function(x, targets, design, optimizers, schedule, generator) {
  held_out <- schedule$held_out
  rows <- row_order(nrow(x), if (held_out > 0) generator)
  validation <- rows[seq_len(held_out)]
  rows <- rows[(held_out + 1):nrow(x)]
  shuffler <- if (schedule$shuffles && design$batch_size < length(rows)) generator
  epochs <- schedule$max_epochs %||% usual_epochs(length(rows), design$batch_size)
  each_epoch <- schedule$each_epoch %||% function(...) NULL
  start <- layers_of(optimizers)
  each_epoch(0, start)
  delayedAssign("starting_loss", mean_loss(start, x, targets, design)) # seldom needed
  losses <- watched <- numeric(0)
  progress <- start_progress("epochs", epochs)
  on.exit(progress$close())
  for (epoch in seq_len(epochs)) {
    order <- rows[row_order(length(rows), shuffler)]
    state <- network_epoch(x, targets, order, design, optimizers, epoch, schedule$each_step)
    optimizers <- state$optimizers
    layers <- layers_of(optimizers)
    each_epoch(epoch, layers)
    losses[epoch] <- watched[epoch] <- state$loss / length(order)
    if (has_run_away(losses[epoch], starting_loss)) {
      return(list(losses = losses, reason = "diverged"))
    }
    if (held_out > 0) {
      watched[epoch] <- mean_loss(layers, x[validation, , drop = FALSE], targets[validation],
                                  for_rows(design, validation))
    }
    if (epoch == 1 || isTRUE(watched[epoch] < watched[best$epoch] - least_gain)) {
      best <- list(epoch = epoch, layers = layers)
    }
    reason <- network_reason(schedule, idle = epoch - best$epoch)
    if (reason != "out of epochs") break
    progress$reach(epoch)
  }
  if (held_out > 0) layers <- best$layers
  list(layers = layers, optimizers = optimizers, losses = losses,
       validation_losses = if (held_out > 0) watched, best_epoch = best$epoch,
       reason = if (isTRUE(max(abs(unlist(layers))) < 1e100)) reason else "diverged",
       is_learning = epoch - best$epoch < network_patience)
}

network_epoch <- function(x, targets, order, design, optimizers, epoch, watcher) {
  state <- list(optimizers = optimizers, loss = 0)
  if (is.null(watcher)) return(learn_batches(x, targets, order, design, state))
  for (batch in runs_of(length(order), design$batch_size)) {
    before <- layers_of(state$optimizers)
    state <- learn_batches(x, targets, order[batch], design, state)
    watcher(epoch, order[batch], before, layers_of(state$optimizers))
  }
  state
}

has_run_away <- function(loss, starting_loss) {
  !isTRUE(loss < runaway_loss || loss < 10 * starting_loss)
}

# Why training would end now, after so many `idle` epochs.
network_reason <- function(schedule, idle) {
  if (idle < network_patience) return("out of epochs")
  if (schedule$held_out > 0) return("validation levelled")
  if (is.null(schedule$max_epochs)) "levelled" else "out of epochs"
}

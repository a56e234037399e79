# Runs the perceptron rule epoch after epoch, keeps the history, and decides when to stop.

most_epochs <- 100000
least_patience <- 5
patience_cells <- 1500000 # small tables get many epochs to improve in, and large ones few
thin_margin <- 1000 # standardised classes closer than 1 / this are taken to overlap

# When to stop, apart from at a clean epoch. `patience` is the epochs to wait for fewer mistakes:
# given `max_epochs`, training never gives up for lack of progress. Weights that recur prove a
# cycle only if every epoch is the same.
make_schedule <- function(shape, max_epochs, rule, shuffled, standardized) {
  patience <- max(least_patience, patience_cells %/% max(shape[1] * (shape[2] + 1), 75))
  list(
    max_epochs = max_epochs %||% most_epochs,
    patience = max_epochs %||% patience,
    watches_cycles = rule$batch || !shuffled,
    watches_margin = is.null(max_epochs) && standardized && !rule$batch && is.null(rule$row_weights)
  )
}

# Units that have learned nothing yet, one for each row of `weights`.
# A single one fires for the second class.
start_units <- function(weights, peaks = abs(weights), timed_changes = 0 * peaks) {
  lapply(seq_len(nrow(weights)), function(unit) {
    list(class = unit - (nrow(weights) > 1), weights = weights[unit, ], peaks = peaks[unit, ],
         timed_changes = timed_changes[unit, ], cost_terms = 0, mistakes = Inf)
  })
}

# One field of all the units, end to end.
of_units <- function(units, field) unlist(lapply(units, `[[`, field))

targets_of <- function(labels, unit) as.double(labels == unit$class)

# Returns a function to call `visit(blocks, labels, row_weights, done)` on an epoch's rows in order.
# Shuffled rows come in several runs, so that only a few of them are copied at a time.
epoch_source <- function(x, labels, rule, generator, size) {
  blocks_of <- block_source(x, rule$threshold$bias_input, size)
  if (is.null(generator)) {
    blocks <- blocks_of(seq_along(labels))
    blocks_of <- NULL # which holds a copy of the rows
    return(function(visit) visit(blocks, labels, rule$row_weights, 0))
  }
  function(visit) {
    order <- row_order(length(labels), generator)
    for (run in runs_of(nrow(x), max(256, rows_per_block(ncol(cells_of(x)))))) {
      visit(blocks_of(order[run]), labels[order[run]], rule$row_weights[order[run]], run[1] - 1)
    }
  }
}

# One epoch for every unit that is not yet clean, as a clean unit stays clean.
run_epoch <- function(visit_rows, units, rule, time) {
  learn <- if (rule$batch) batch_epoch else online_epoch
  active <- of_units(units, "mistakes") > 0
  learning <- lapply(units[active], replace, c("cost_terms", "mistakes"), 0)
  visit_rows(function(blocks, labels, row_weights, done) {
    learning <<- lapply(learning, function(unit) {
      learn(blocks, targets_of(labels, unit), row_weights, unit, rule, time + done)
    })
  })
  replace(units, active, learning)
}

# Changes `units` until there is a reason to stop. The history begins with the start.
train_perceptron <- function(x, labels, units, rule, schedule, generator, time) {
  # Each mistake scores its block afresh. The more units, the fewer mistakes each makes.
  size <- min(48, max(12, 3000 %/% ncol(x))) * max(1, min(8, length(units) %/% 16))
  visit_rows <- epoch_source(x, labels, rule, generator,
                             if (rule$batch) rows_per_block(ncol(x)) else size)
  steps <- if (rule$batch) 1 else nrow(x)
  mistakes <- cost <- numeric(0)
  path <- list(of_units(units, "weights"))
  watch <- list(best = 0, updates = 0)
  progress <- start_progress("epochs")
  on.exit(progress$close())
  for (epoch in seq_len(schedule$max_epochs)) {
    units <- run_epoch(visit_rows, units, rule, time)
    time <- time + steps
    mistakes[epoch] <- sum(of_units(units, "mistakes"))
    # The cost is the mean of (output - target) * score, which is -cost_terms / rate for each row.
    cost[epoch] <- max(0, -total(of_units(units, "cost_terms")) / (rule$rate * steps)) + 0
    path[[epoch + 1]] <- of_units(units, "weights")
    watch <- watch_epoch(watch, units, mistakes, path, rule, schedule)
    if (!is.null(watch$reason)) break
    progress$reach(epoch)
  }
  list(units = units, mistakes = mistakes, cost = cost, path = path, time = time,
       reason = watch$reason %||% "out of epochs", since = watch$best)
}

# Sets `reason` if training should stop. `best` is the epoch with the fewest mistakes, or the one
# that a cycle returned to.
watch_epoch <- function(watch, units, mistakes, path, rule, schedule) {
  epoch <- length(mistakes)
  if (mistakes[epoch] == 0) return(list(reason = "clean", best = epoch))
  earlier <- if (schedule$watches_cycles) earlier_twin(path, of_units(units, "peaks"))
  if (!is.null(earlier)) return(list(reason = "cycle", best = earlier))
  if (watch$best == 0 || 100 * mistakes[epoch] < 99 * mistakes[watch$best]) watch$best <- epoch
  watch$updates <- watch$updates + of_units(units, "mistakes")
  hopeless <- schedule$watches_margin &&
    overlapping(path[[epoch + 1]] - path[[1]], watch$updates, rule)
  if (epoch - watch$best >= if (hopeless) least_patience else schedule$patience) {
    watch$reason <- "stalled"
  }
  watch
}

# An earlier epoch that ended with the latest weights, or NULL.
# Looking at the last epoch, and at the last power of two, finds every cycle (Brent's method).
earlier_twin <- function(path, peaks) {
  epoch <- length(path) - 1
  checkpoint <- if (epoch > 1) power_of_two(binary_exponent(epoch - 1)) else 0
  for (earlier in c(epoch - 1, checkpoint)) {
    if (same_weights(path[[epoch + 1]], path[[earlier + 1]], peaks)) return(earlier)
  }
  NULL
}

# Whether some unit has proved its margin too thin to wait for.
# If a boundary has margin m, each update carries the weights at least m * step along it.
# So the distance travelled, over the steps taken, is a ceiling on any margin.
overlapping <- function(gaps, updates, rule) {
  gaps <- matrix(gaps, length(updates), byrow = TRUE)
  stepped <- updates * (rule$rate * rule$error_size) / thin_margin
  any(row_totals(gaps * gaps) < stepped * stepped * ncol(gaps))
}

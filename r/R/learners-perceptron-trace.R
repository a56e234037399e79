# Replays perceptron training one row at a time, and writes down every step.

# A line for each epoch, row and unit. `orders` has a column of rows for each epoch.
replay <- function(x, labels, orders, units, rule) {
  inputs <- cbind(rule$threshold$bias_input, x)
  count <- length(units)
  rows <- down_columns(as.vector(orders), count)
  unit <- rep_len(seq_len(count), length(rows))
  score <- numeric(length(rows))
  before <- after <- matrix(0, length(rows), ncol(inputs))
  for (line in seq_along(rows)) {
    current <- units[[unit[line]]]
    row <- inputs[rows[line], , drop = FALSE]
    score[line] <- settled_scores(row, current$weights, current$peaks, rule$threshold)
    before[line, ] <- current$weights
    if (!rule$batch) {
      target <- targets_of(labels[rows[line]], current)
      current <- online_epoch(list(t(row)), target, rule$row_weights[rows[line]], current, rule, 0)
    } else if (rows[line] == nrow(x)) {
      current <- batch_epoch(list(t(inputs)), targets_of(labels, current), rule$row_weights,
                             current, rule, 0)
    }
    after[line, ] <- current$weights
    units[[unit[line]]] <- current
  }
  target <- ifelse(labels[rows] == of_units(units, "class")[unit], 1, 1 - rule$error_size)
  output <- ifelse(fires(score, rule$threshold), 1, 1 - rule$error_size)
  list(epoch = down_columns(seq_len(ncol(orders)), nrow(x) * count), row = rows, unit = unit,
       input = inputs[rows, , drop = FALSE], target = target, score = score,
       output = output, error = target - output, before = before, after = after)
}

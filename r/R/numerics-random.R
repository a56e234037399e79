# The random numbers that follow set.seed(), and shuffles and normals made of them.

# A private stream. Drawing from it neither reads nor moves the session's own.
new_generator <- function(seed) list2env(list(seed = seed, state = NULL))

# The state after set.seed(seed). Calling that would drop the number that Box-Muller keeps in hand.
twister_state <- function(seed) {
  words <- numeric(51 + 624)
  for (at in seq_along(words)) words[at] <- seed <- (69069 * seed + 1) %% 2^32
  signed <- words[-(1:51)] - 2^32 * (words[-(1:51)] >= 2^31)
  c(10403L, 624L, as.integer(replace(signed, signed == -2^31, NA))) # which has NA's bits
}

# Numbers from 0 up to, but not including, 1.
draw_uniform <- function(generator, count) {
  session <- globalenv()
  users_state <- session$.Random.seed
  users_kinds <- RNGkind()
  on.exit(if (is.null(users_state)) {
    suppressWarnings(do.call(RNGkind, as.list(users_kinds)))
    rm(".Random.seed", envir = session)
  } else {
    session[[".Random.seed"]] <- users_state
    RNGkind() # makes R read its kinds back from that state
  })
  session[[".Random.seed"]] <- generator$state %||% twister_state(generator$seed)
  values <- stats::runif(count)
  generator$state <- session$.Random.seed
  values * (values >= 2^-32) # runif() nudges a 0 upwards
}

# Standard normal numbers, by Marsaglia's polar method.
draw_normal <- function(generator, count) {
  values <- numeric(0)
  while (length(values) < count) {
    u <- 2 * draw_uniform(generator, count) - 1
    v <- 2 * draw_uniform(generator, count) - 1
    square <- u * u + v * v
    inside <- square > 0 & square < 1
    values <- c(values, u[inside] * sqrt(-2 * twin_log(square[inside]) / square[inside]))
  }
  values[seq_len(count)]
}

# 1..count in the order that sorts as many uniform numbers.
draw_permutation <- function(generator, count) {
  order(draw_uniform(generator, count), method = "radix")
}

# An epoch's order of rows: shuffled if there is a generator.
row_order <- function(rows, generator) {
  if (is.null(generator)) seq_len(rows) else draw_permutation(generator, rows)
}

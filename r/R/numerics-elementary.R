# exp, log, tanh, cos and sin from + - * / alone, as each platform's own differ in the last bit.
# Each is within a few ulp of the true value.

# ln 2 in two parts. The first is short enough to be multiplied by any exponent exactly.
# Constants are whole numbers times powers of two, as R can misread a long decimal by one bit.
ln2_high <- 2977044471 * 2^-32
ln2_low <- 7382048951581814 * 2^-85
sqrt2 <- sqrt(2)
exp_series <- 1 / cumprod(as.double(1:13))[13:2]
log_series <- 2 / seq(21, 3, by = -2)
powers_of_two <- 2^(-1022:1023)

power_of_two <- function(exponent) powers_of_two[exponent + 1023]

# The whole number e with 2^e <= x < 2^(e + 1), for a positive normal x.
binary_exponent <- function(x) {
  nearest <- floor(log(x) * (1 / ln2_high) + 0.5)
  nearest - (x < power_of_two(nearest))
}

# The least power of two that exceeds x >= 0, and is never so small as to underflow.
power_of_two_above <- function(x) power_of_two(binary_exponent(pmax.int(x, 2^-400)) + 1)

# Whole k and small f with exp(x) = 2^k * (1 + f), for x from -750 to 750.
split_exp <- function(x) {
  k <- floor(x * (1 / ln2_high) + 0.5)
  rest <- (x - k * ln2_high) - k * ln2_low
  series <- 0
  for (at in c(1, 5, 9)) { # within one expression, R works in place
    four <- exp_series[at + 0:3]
    series <- (((series * rest + four[1]) * rest + four[2]) * rest + four[3]) * rest + four[4]
  }
  list(k = k, fraction = rest + rest * rest * series)
}

twin_exp <- function(x) {
  moderate <- isTRUE(min(x, 0) > -700 && max(x, 0) < 700)
  if (!moderate) x[] <- pmin.int(pmax.int(x, -750), 750)
  parts <- split_exp(x)
  if (moderate) return((1 + parts$fraction) * powers_of_two[as.integer(parts$k + 1023)])
  half <- floor(parts$k / 2) # 2^k itself may be out of range when the result is not
  (1 + parts$fraction) * power_of_two(half) * power_of_two(parts$k - half)
}

# By way of exp(-2|x|) - 1, which keeps its digits near zero.
twin_tanh <- function(x) {
  parts <- split_exp(-2 * pmin.int(abs(x), 30))
  less_one <- parts$fraction * power_of_two(parts$k) + (power_of_two(parts$k) - 1)
  sign(x) * (abs(less_one) / (less_one + 2))
}

# For positive normal numbers.
twin_log <- function(x) {
  k <- binary_exponent(x * sqrt2)
  log_of_parts(x / power_of_two(k), k)
}

# The same, but quicker, for numbers from 1 to 2.
log_up_to_two <- function(x) {
  k <- (x * sqrt2 >= 2) + 0
  log_of_parts(x / (1 + k), k)
}

# That of near_one * 2^k.
log_of_parts <- function(near_one, k) {
  ratio <- (near_one - 1) / (near_one + 1)
  square <- ratio * ratio
  series <- 0
  for (at in c(1, 3, 5, 7, 9)) {
    series <- ((series + log_series[at]) * square + log_series[at + 1]) * square
  }
  k * ln2_high + (2 * ratio + (ratio * series + k * ln2_low))
}

# Two columns, for angles in whole turns, to within 1e-15, by Taylor's series.
cos_and_sin <- function(turns) {
  angle <- 2 * pi * (turns - floor(turns + 0.5))
  cos <- sin <- 1
  for (power in seq(30, 2, by = -2)) {
    cos <- 1 - cos * (angle * angle) / (power * (power - 1))
    sin <- 1 - sin * (angle * angle) / (power * (power + 1))
  }
  cbind(cos, angle * sin)
}

# The tails of chi-squared and F, which are also those of z and t once squared.
#
# R's and SciPy's differ in the last bits. These are the usual continued fractions for the
# incomplete gamma and beta functions, and are good to about nine digits.

nearly_zero <- 2^-900

# The chance of a larger chi-squared; or, given `residual_freedom`, of a larger F.
upper_tail <- function(statistic, freedom, residual_freedom) {
  if (is.na(statistic)) return(NA_real_)
  if (statistic <= nearly_zero || statistic >= 1 / nearly_zero) return(as.double(statistic < 1))
  if (is.null(residual_freedom)) return(upper_gamma(freedom / 2, statistic / 2))
  whole <- residual_freedom + freedom * statistic
  lower_beta(residual_freedom / 2, freedom / 2, residual_freedom / whole,
             freedom * statistic / whole)
}

# The size that z, or t, stays within with this probability. It is found by halving.
critical_value <- function(level, residual_freedom) {
  is_beyond <- function(size) upper_tail(size * size, 1, residual_freedom) < 1 - level
  ends <- c(0, 1)
  while (!is_beyond(ends[2])) ends <- ends[2] * 1:2
  for (step in 1:50) {
    middle <- (ends[1] + ends[2]) / 2
    ends[1 + is_beyond(middle)] <- middle
  }
  ends[2]
}

upper_gamma <- function(a, x) {
  front <- twin_exp(a * twin_log(x) - x - log_gamma(a))
  if (x >= a + 1) {
    return(front / continued_fraction(x + 1 - a, function(n) c(n * (a - n), x + 2 * n + 1 - a)))
  }
  1 - front / continued_fraction(a, function(n) {
    c((if (n %% 2 == 1) -(a + n %/% 2) else n %/% 2) * x, a + n)
  })
}

# `rest` is 1 - x, with all its digits. The fraction is slow beyond the mode, so there it is turned.
lower_beta <- function(a, b, x, rest, may_turn = TRUE) {
  if (may_turn && x > (a + 1) / (a + b + 2)) return(1 - lower_beta(b, a, rest, x, FALSE))
  term <- function(n) {
    m <- n %/% 2
    above <- if (n %% 2 == 1) -(a + m) * (a + b + m) else m * (b - m)
    c(above * x / ((a + n - 1) * (a + n)), 1)
  }
  log_beta <- log_gamma(a) + log_gamma(b) - log_gamma(a + b)
  twin_exp(a * twin_log(x) + b * twin_log(rest) - log_beta) / (a * continued_fraction(1, term))
}

# start + a1 / (b1 + a2 / (b2 + ...)), by Lentz's method.
continued_fraction <- function(start, term) {
  not_zero <- function(value) if (value == 0) nearly_zero else value
  value <- upper <- start
  lower <- n <- 0
  repeat {
    n <- n + 1
    pair <- term(n)
    upper <- not_zero(pair[2] + pair[1] / upper)
    lower <- 1 / not_zero(pair[2] + pair[1] * lower)
    value <- value * (upper * lower)
    if (n %% 2 == 1 && abs(upper * lower - 1) < 2^-50) return(value)
  }
}

# Stirling's series, once x has been made large enough for it.
log_gamma <- function(x) {
  shift <- 1
  while (x < 16) {
    shift <- shift * x
    x <- x + 1
  }
  small <- 1 / (x * x)
  series <- (1 / 12 - small * (1 / 360 - small * (1 / 1260 - small / 1680))) / x
  (x - 0.5) * twin_log(x) - x + twin_log(2 * pi) / 2 + series - twin_log(shift)
}

"""The tails of chi-squared and F, which are also those of z and t once squared.

SciPy's and R's differ in the last bits. These are the usual continued fractions for the incomplete
gamma and beta functions, and are good to about nine digits.
"""

import math
from collections.abc import Callable
from itertools import count

from .elementary import exp, log

NEARLY_ZERO = 2.0**-900


def upper_tail(statistic: float, freedom: float, residual_freedom: float | None) -> float:
    """The chance of a larger chi-squared; or, given `residual_freedom`, of a larger F."""
    if not NEARLY_ZERO < statistic < 1 / NEARLY_ZERO:
        return math.nan if math.isnan(statistic) else float(statistic < 1)
    if residual_freedom is None:
        return _upper_gamma(freedom / 2, statistic / 2)
    whole = residual_freedom + freedom * statistic
    shares = residual_freedom / whole, freedom * statistic / whole
    return _lower_beta(residual_freedom / 2, freedom / 2, *shares)


def critical_value(level: float, residual_freedom: float | None) -> float:
    """The size that z, or t, stays within with this probability. It is found by halving."""

    def is_beyond(size: float) -> bool:
        return upper_tail(size * size, 1, residual_freedom) < 1 - level

    low, high = 0.0, 1.0
    while not is_beyond(high):
        low, high = high, 2 * high
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (low, middle) if is_beyond(middle) else (middle, high)
    return high


def _upper_gamma(a: float, x: float) -> float:
    front = float(exp(a * log(x) - x - _log_gamma(a)))
    if x >= a + 1:
        return front / _fraction(x + 1 - a, lambda n: (n * (a - n), x + 2 * n + 1 - a))
    return 1 - front / _fraction(a, lambda n: ((-(a + n // 2) if n % 2 else n // 2) * x, a + n))


def _lower_beta(a: float, b: float, x: float, rest: float) -> float:
    """`rest` is 1 - x, with all its digits."""
    is_turned = x > (a + 1) / (a + b + 2)  # the fraction is slow on that side
    if is_turned:
        a, b, x, rest = b, a, rest, x

    def term(n: int) -> tuple[float, float]:
        m = n // 2
        above = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        return above * x / ((a + n - 1) * (a + n)), 1.0

    log_beta = _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b)
    share = float(exp(a * log(x) + b * log(rest) - log_beta)) / (a * _fraction(1.0, term))
    return 1 - share if is_turned else share


def _fraction(start: float, term: Callable[[int], tuple[float, float]]) -> float:
    """start + a1 / (b1 + a2 / (b2 + ...)), by Lentz's method."""
    value, upper, lower = start, start, 0.0
    for n in count(1):
        a, b = term(n)
        upper, lower = (b + a / upper) or NEARLY_ZERO, 1 / ((b + a * lower) or NEARLY_ZERO)
        value *= upper * lower
        if n % 2 and abs(upper * lower - 1) < 2.0**-50:
            break
    return value


def _log_gamma(x: float) -> float:
    """Stirling's series, once x has been made large enough for it."""
    shift = 1.0
    while x < 16:
        shift, x = shift * x, x + 1
    small = 1 / (x * x)
    series = (1 / 12 - small * (1 / 360 - small * (1 / 1260 - small / 1680))) / x
    return float((x - 0.5) * log(x) - x + log(2 * math.pi) / 2 + series - log(shift))

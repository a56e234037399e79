"""exp, log, tanh, cos and sin from + - * / alone, as each platform's own differ in the last bit.

Each function takes a number or a numpy array, and is within a few ulp of the true value.
"""

from math import factorial
from typing import Any

import numpy as np

from .compiler import compiled_as, inline_kernel, kernel
from .elementwise import elementwise
from .sizes import bits_of, from_bits

# ln 2 in two parts. The first is short enough to be multiplied by any exponent exactly.
LN2_HIGH = float.fromhex("0x1.62e42feep-1")
LN2_LOW = float.fromhex("0x1.a39ef35793c76p-33")
SQRT2 = float.fromhex("0x1.6a09e667f3bcdp+0")
EXP_SERIES = tuple(1 / factorial(power) for power in range(13, 1, -1))
LOG_SERIES = tuple(2 / power for power in range(21, 1, -2))


@inline_kernel
def power_of_two(exponent: Any) -> Any:
    """2 ** exponent for whole exponents from -1022 to 1023, built from its bits."""
    return from_bits((exponent + 1023) << 52)


@inline_kernel
def binary_exponent(x: Any) -> Any:
    """The whole number e with 2 ** e <= x < 2 ** (e + 1), for a positive normal x."""
    return (bits_of(x) >> 52) - 1023


@inline_kernel
def _whole_number(x: float) -> int:
    return int(x)


@compiled_as(_whole_number)
def _as_whole(x: Any) -> Any:
    return np.asarray(x).astype(np.int64)


@inline_kernel
def _split_exp(x: Any) -> Any:
    """Whole k and small f with exp(x) = 2 ** k * (1 + f)."""
    x = np.minimum(np.maximum(x, -750.0), 750.0)
    k = np.floor(x * (1 / LN2_HIGH) + 0.5)
    rest = (x - k * LN2_HIGH) - k * LN2_LOW
    series = 0.0
    for coefficient in EXP_SERIES:
        series = series * rest + coefficient
    return _as_whole(k), rest + rest * rest * series


@elementwise
def exp(x: Any) -> Any:
    """The exponential function."""
    k, fraction = _split_exp(x)
    half = k >> 1  # 2 ** k itself may be out of range when the result is not
    return (1 + fraction) * power_of_two(half) * power_of_two(k - half)


@elementwise
def tanh(x: Any) -> Any:
    """The hyperbolic tangent, by way of exp(-2|x|) - 1, which keeps its digits near zero."""
    k, fraction = _split_exp(-2 * np.minimum(np.abs(x), 30.0))
    less_one = fraction * power_of_two(k) + (power_of_two(k) - 1)
    return np.sign(x) * (np.abs(less_one) / (less_one + 2))


@elementwise
def log(x: Any) -> Any:
    """The natural logarithm of a positive normal number."""
    k = binary_exponent(x * SQRT2)
    near_one = x / power_of_two(k)
    ratio = (near_one - 1) / (near_one + 1)
    series = 0.0
    for coefficient in LOG_SERIES:
        series = (series + coefficient) * (ratio * ratio)
    return k * LN2_HIGH + (2 * ratio + (ratio * series + k * LN2_LOW))


def cos_and_sin(turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of angles in whole turns, to within 1e-15, by Taylor's series."""
    angle = 2 * np.pi * (turns - np.floor(turns + 0.5))
    cos = sin = np.ones(len(turns))
    for power in range(30, 0, -2):
        cos = 1 - cos * (angle * angle) / (power * (power - 1))
        sin = 1 - sin * (angle * angle) / (power * (power + 1))
    return cos, angle * sin


@kernel
def logs(values: np.ndarray) -> np.ndarray:
    """`log` of a vector, as a kernel of its own."""
    return log(values)

"""Sizes of numbers, worked out from their bits, which suits SIMD."""

from typing import Any

import numpy as np

from .compiler import compiled_as, inline_kernel

EXPONENT_BITS = 0x7FF << 52
LEAST_EXPONENT_BITS = (1023 - 400) << 52  # of 2 ** -400


@inline_kernel
def _number_bits(x: float) -> Any:
    return np.float64(x).view(np.int64)


@compiled_as(_number_bits)
def bits_of(x: Any) -> Any:
    """The 64 bits of a number, or of each in an array, as a whole number."""
    return np.asarray(x, dtype=np.float64).view(np.int64)


@inline_kernel
def _bits_number(bits: int) -> Any:
    return np.int64(bits).view(np.float64)


@compiled_as(_bits_number)
def from_bits(bits: Any) -> Any:
    """The number, or the numbers, with these bits."""
    return np.asarray(bits, dtype=np.int64).view(np.float64)


@inline_kernel
def power_of_two_above(x: Any) -> Any:
    """The least power of two that exceeds x >= 0, and is never so small as to underflow."""
    return 2 * from_bits(np.maximum(bits_of(x) & EXPONENT_BITS, LEAST_EXPONENT_BITS))


def units_along(matrix: np.ndarray, axis: int) -> np.ndarray:
    """`power_of_two_above` each row's, or each column's, largest size. In numpy."""
    exponents = matrix.view(np.int64) & EXPONENT_BITS
    largest = np.maximum.reduce(exponents, axis, keepdims=True, initial=LEAST_EXPONENT_BITS)
    return 2 * largest.view(np.float64)


@inline_kernel
def magnitude(value: float) -> Any:
    """|value| as its bits. They sort as the values do, NaN last, and have a max in SIMD."""
    return bits_of(value) & (2**63 - 1)


@inline_kernel
def unit_above(peak: int) -> float:
    """The least power of two above a `magnitude`."""
    return power_of_two_above(from_bits(peak))


@inline_kernel
def _largest_of(values: np.ndarray) -> float:
    peak = 0
    for at in range(len(values)):
        peak = max(peak, magnitude(values[at]))
    return from_bits(peak)


@compiled_as(_largest_of)
def largest_size(values: np.ndarray) -> float:
    """The largest absolute value in a vector, or NaN if there is one."""
    return float(max(values.max(), -values.min()))

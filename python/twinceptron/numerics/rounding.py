"""Rounds the operands of a product to 20 bits, as products.py describes."""

import numpy as np

from .compiler import compiled_as, kernel
from .elementwise import larger
from .sizes import magnitude, power_of_two_above, unit_above, units_along

# Adding GRID * u and removing it again rounds a number below u to a multiple of u / 2 ** 20.
GRID = 1.5 * 2.0**32


def to_grid(matrix: np.ndarray, shifts: np.ndarray | float) -> np.ndarray:
    """Round in place, in numpy."""
    matrix += shifts
    matrix -= shifts
    return matrix


@kernel
def _normalize_each(b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rounded, units = np.empty(b.shape), np.empty(len(b))
    for row in range(len(b)):
        peak = 0
        for column in range(b.shape[1]):
            peak = max(peak, magnitude(b[row, column]))
        units[row] = unit_above(peak)
        per_unit = 1 / units[row]
        for column in range(b.shape[1]):
            rounded[row, column] = (b[row, column] * per_unit + GRID) - GRID
    return rounded, units


@compiled_as(_normalize_each)
def normalized_rows(b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row over its unit and rounded, and those units."""
    units = units_along(b, 1) if b.shape[1] > 16 else units_along(b.T.copy(), 0).T  # quicker
    return to_grid(b * (1 / units), GRID), units.ravel()


@kernel
def _round_each_row(a: np.ndarray, units: np.ndarray) -> np.ndarray:
    rounded, ones = np.empty((len(a), len(units))), np.uint64(len(units) - a.shape[1])
    for row in range(len(a)):
        peak = magnitude(units[0]) if ones else 0
        for column in range(np.uint64(a.shape[1])):
            peak = max(peak, magnitude(a[row, column] * units[ones + column]))
        shift = GRID * unit_above(peak)
        rounded[row, 0] = (units[0] + shift) - shift
        for column in range(np.uint64(a.shape[1])):
            rounded[row, ones + column] = (a[row, column] * units[ones + column] + shift) - shift
    return rounded


@compiled_as(_round_each_row)
def rounded_rows(a: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Each column times its unit, then each row rounded. A spare unit puts ones before `a`."""
    scaled = np.empty((len(a), len(units)))
    scaled[:, 0] = units[0]
    np.multiply(a, units[-a.shape[1] :], scaled[:, -a.shape[1] :])
    return to_grid(scaled, GRID * units_along(scaled, 1))


@kernel
def _round_each_column(a: np.ndarray, units: np.ndarray) -> np.ndarray:
    rounded, shifts = np.empty((len(a), a.shape[1] + 1)), np.zeros(a.shape[1] + 1)
    for row in range(len(a)):
        unit = units[row]
        shifts[0] = max(shifts[0], unit)
        for column in range(a.shape[1]):
            shifts[column + 1] = larger(shifts[column + 1], abs(a[row, column] * unit))
    for column in range(len(shifts)):
        shifts[column] = GRID * power_of_two_above(shifts[column])
    for row in range(len(a)):
        unit = units[row]
        rounded[row, 0] = (unit + shifts[0]) - shifts[0]
        for column in range(a.shape[1]):
            shift = shifts[column + 1]
            rounded[row, column + 1] = (a[row, column] * unit + shift) - shift
    return rounded


@compiled_as(_round_each_column)
def rounded_columns(a: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Ones, then `a`, with each row times its unit, and then each column rounded."""
    scaled = np.empty((len(a), a.shape[1] + 1))
    scaled[:, 0] = units
    np.multiply(a, units[:, None], scaled[:, 1:])
    return to_grid(scaled, GRID * units_along(scaled, 0))

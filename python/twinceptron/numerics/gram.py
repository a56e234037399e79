"""The matrix of weighted sums of squares and products, exact on any BLAS.

It rounds as products.py does. A second slice of 20 bits gives it 41 when that is asked for.
The sum of two slices has 21 bits, so a double has room to add up 2,048 rows of their products.
"""

import numpy as np

from .coded import Coded, Rows
from .coded_sums import coded_crossproducts
from .compiler import compiled_as, kernel
from .jobs import Job, run
from .rounding import GRID, to_grid
from .sizes import magnitude, unit_above, units_along
from .sums import each_subtotal

SLICE = 2.0**21
ROWS_PER_TILE = 32
WELL_CONDITIONED = 2.0**-16  # while no column's unexplained share is less, 20 bits will do


def weighted_gram(x: Rows, weights: np.ndarray, precise: bool) -> np.ndarray:
    """The sum over the rows of weight * v v', where v is the row with a 1 before it."""
    if isinstance(x, Coded):
        upper = run(coded_crossproducts, x, np.ascontiguousarray(weights))
        return upper + np.triu(upper, 1).T
    job = Job(_slices, len(x))

    @np.errstate(all="ignore")  # Apple's BLAS warns of faults that did not happen
    def subtotal(rows: slice) -> np.ndarray:
        roots = np.sqrt(weights[rows])
        slices, units = job.run(len(roots), x[rows], roots, 3 if precise else 1)
        gram = np.dot(slices[0], slices[0].T)  # unlike @, it always lets other threads run
        if precise:  # Karatsuba's trick finds the cross terms from a third square
            fine = np.dot(slices[1], slices[1].T)
            cross = np.dot(slices[2], slices[2].T) - gram - fine
            gram += (cross + fine / SLICE) / SLICE
        return gram * units * units[:, None]

    return sum(each_subtotal(subtotal, x, 1 + precise, uses_blas=True), start=np.zeros(1))


@kernel
def _slice_each(x: np.ndarray, roots: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    width = x.shape[1] + 1
    slices, units = np.empty((count, width, len(x))), np.empty(width)
    for start in range(0, len(x), ROWS_PER_TILE):
        tile, tile_roots = x[start : start + ROWS_PER_TILE], roots[start : start + ROWS_PER_TILE]
        for column in range(width):
            for row in range(len(tile)):
                value = tile[row, column - 1] if column else 1.0
                slices[0, column, np.uint64(start + row)] = value * tile_roots[row]
    for column in range(width):
        coarse, peak = slices[0, column], 0
        for row in range(len(x)):
            peak = max(peak, magnitude(coarse[row]))
        units[column] = unit_above(peak)
        per_unit = 1 / units[column]
        for row in range(len(x)):
            value = coarse[row] * per_unit
            first = coarse[row] = (value + GRID) - GRID
            if count == 3:
                second = slices[1, column, row] = ((value - first) * SLICE + GRID) - GRID
                slices[2, column, row] = first + second
    return slices, units


@compiled_as(_slice_each)
def _slices(x: np.ndarray, roots: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The coarse slice, then the fine one and their sum, and each column's power of two.

    The slices are transposed, which suits both SIMD and the BLAS.
    """
    slices = np.empty((count, x.shape[1] + 1, len(x)))
    coarse = slices[0]
    coarse[0] = roots
    np.multiply(x.T, roots, coarse[1:])
    units = units_along(coarse, 1)
    coarse *= 1 / units
    slices[1:2] = coarse
    to_grid(coarse, GRID)
    if count == 3:
        slices[1] = to_grid((slices[1] - coarse) * SLICE, GRID)
        slices[2] = coarse + slices[1]
    return slices, units.ravel()

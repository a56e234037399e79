"""Rows to be multiplied again and again, where 20 bits will do, as in a Hessian times a vector.

They are rounded once, as products.py describes, so that the BLAS's products are exact.
"""

import numpy as np

from .blocks import for_each_block
from .coded import Coded, Rows
from .compiler import compiled_as, kernel
from .jobs import run
from .moments import input_sizes
from .products import EXACT_TERMS
from .rounding import GRID, to_grid
from .sizes import power_of_two_above, units_along
from .sums import each_subtotal, linear_scores, weighted_totals

ROWS_IN_CACHE = 256


class RoughRows:
    """Coded rows, and rows too long for an exact product, stay as they are."""

    def __init__(self, x: Rows) -> None:
        self.x, self.units = x, np.empty(0)
        if isinstance(x, Coded) or x.shape[1] >= EXACT_TERMS:
            return
        self.units = power_of_two_above(input_sizes(x))
        self.x = rounded = np.empty((len(x), len(self.units)))

        def fill(rows: slice) -> None:
            rounded[rows, 0] = 1 / self.units[0]
            to_grid(np.multiply(x[rows], 1 / self.units[1:], rounded[rows, 1:]), GRID)

        for_each_block(fill, len(x), ROWS_IN_CACHE)

    def rounded(self, weights: np.ndarray) -> np.ndarray:
        """The nearest weights that `curvature` can take."""
        if not len(self.units):
            return weights
        scaled = weights * self.units
        return to_grid(scaled, GRID * units_along(scaled, 1)) / self.units

    @np.errstate(all="ignore")  # Apple's BLAS warns of faults that did not happen
    def curvature(
        self, weights: np.ndarray, chances: np.ndarray, counted: np.ndarray
    ) -> np.ndarray:
        """The softmax's Hessian times some weights: X' ((diag(p) - p p') X weights) by row."""
        scaled = (weights * self.units).T.copy() if len(self.units) else weights

        def subtotal(rows: slice) -> np.ndarray:
            x, own = self.x[rows], (chances[rows], counted[rows])
            if not len(self.units):
                return run(_bent_totals, x, weights, *own)
            bent = run(_bent, np.dot(x, scaled), *own).T.copy()
            return np.dot(to_grid(bent, GRID * units_along(bent, 1)), x) * self.units

        parts = each_subtotal(subtotal, self.x, len(weights), uses_blas=len(self.units) > 0)
        return sum(parts, start=np.zeros(1))


@kernel
def _bent_totals(
    x: Rows, weights: np.ndarray, chances: np.ndarray, counted: np.ndarray
) -> np.ndarray:
    return weighted_totals(x, _bent(linear_scores(x, weights, 0), chances, counted), 0)


@kernel
def _bend_each(moves: np.ndarray, chances: np.ndarray, counted: np.ndarray) -> np.ndarray:
    bent = np.empty(moves.shape)
    for row in range(len(moves)):
        mean = 0.0
        for unit in range(moves.shape[1]):
            mean += chances[row, unit + 1] * moves[row, unit]
        for unit in range(moves.shape[1]):
            bent[row, unit] = counted[row, unit + 1] * (moves[row, unit] - mean)
    return bent


@compiled_as(_bend_each)
def _bent(moves: np.ndarray, chances: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """How the errors change as the scores move. The first class's score stays at 0."""
    return counted[:, 1:] * (moves - (chances[:, 1:] * moves).cumsum(axis=1)[:, -1:])

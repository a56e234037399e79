"""Solves Hessian * change = gradient roughly, from the Hessian's products with vectors alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..numerics.sums import total

MOST_PRODUCTS = 250
Operator = Callable[[np.ndarray], np.ndarray]


class Curvature(NamedTuple):
    """What is known of a Hessian that is too dear to build."""

    times: Operator
    nearly_solve: Operator  # a cheap stand-in for its inverse: the preconditioner
    rounded: Operator  # to a vector that it can multiply


def conjugate_gradients(
    curvature: Curvature, gradient: np.ndarray, cost: float
) -> tuple[np.ndarray, int]:
    """The change, and how many products it took. The nearer the minimum, the finer it is."""
    change, rest = 0 * gradient, gradient
    direction = curvature.nearly_solve(rest)
    size = total(rest * direction)
    enough = size * min(1 / 8, max(np.sqrt(size / cost), 2.0**-12))
    for products in range(1, MOST_PRODUCTS + 1):
        direction = curvature.rounded(direction)
        bent = curvature.times(direction)
        if not (bend := total(direction * bent)) > 0:
            return change if products > 1 else direction, products
        length = total(rest * direction) / bend
        change, rest = change + length * direction, rest - length * bent
        guess = curvature.nearly_solve(rest)
        size, last_size = total(rest * guess), size
        if size <= enough:
            break
        direction = guess + size / last_size * direction
    return change, products

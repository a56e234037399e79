"""Least squares, by the normal equations: X'X weights = X'y.

X'X is the Hessian of half the squared error, so this is Newton's method, which needs one step.
"""

import numpy as np

from ..numerics.cholesky import Factor
from .linear import Problem, total_loss
from .newton import newton_step


def least_squares(problem: Problem, hessian: Factor) -> tuple[np.ndarray, float]:
    """The best weights, and their sum of squared errors."""
    weights = problem.zeros()
    for _ in range(3):  # the later steps only mend the rounding errors of the first
        loss, gradient = total_loss(problem, weights)
        weights = weights - newton_step(hessian, gradient).change
    return weights, 2 * loss

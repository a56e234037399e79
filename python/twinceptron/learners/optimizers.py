"""How a gradient becomes a step, for any vector of weights: SGD with momentum, and Adam."""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.compiler import inline_kernel
from ..numerics.elementwise import everywhere

MEAN_KEPT, SQUARE_KEPT, ADAM_FLOOR = 0.9, 0.999, 1e-8


class Optimizer(NamedTuple):
    """The settings, and what is remembered from step to step."""

    is_adam: bool
    rate: float
    momentum: float
    decay: float  # the L2 penalty's share for one row
    is_penalised: np.ndarray  # which weights bear it
    means: np.ndarray  # the running mean of each weight's gradient; for SGD, its velocity
    squares: np.ndarray  # Adam's running mean of its square
    start_shares: np.ndarray  # how much of their start at zero those two still contain


def new_optimizer(
    name: str, rate: float, momentum: float, decay: float, is_penalised: np.ndarray
) -> Optimizer:
    """An "adam" or an "sgd" that has taken no step."""
    means, squares = np.zeros(len(is_penalised)), np.zeros(len(is_penalised))
    return Optimizer(
        name == "adam", rate, momentum, decay, is_penalised, means, squares, np.ones(2)
    )


@inline_kernel
def descend(optimizer: Optimizer, weights: np.ndarray, gradient: np.ndarray, rows: int) -> None:
    """Move the weights one step, given the gradient of the loss summed over some `rows`."""
    if optimizer.is_adam:
        _adam_step(optimizer, weights, gradient, 1 / rows)
    else:
        _sgd_step(optimizer, weights, gradient, 1 / rows)


@inline_kernel
def _sgd_step(sgd: Optimizer, weights: np.ndarray, gradient: np.ndarray, per_row: float) -> None:
    for at in everywhere(weights):
        uphill = gradient[at] * per_row + _penalty_slope(sgd, weights, at)
        sgd.means[at] = velocity = sgd.momentum * sgd.means[at] + uphill
        weights[at] -= sgd.rate * velocity


@inline_kernel
def _adam_step(adam: Optimizer, weights: np.ndarray, gradient: np.ndarray, per_row: float) -> None:
    adam.start_shares[0] *= MEAN_KEPT
    adam.start_shares[1] *= SQUARE_KEPT
    rate = adam.rate * np.sqrt(1 - adam.start_shares[1]) / (1 - adam.start_shares[0])
    for at in everywhere(weights):
        uphill = gradient[at] * per_row + _penalty_slope(adam, weights, at)
        mean = MEAN_KEPT * adam.means[at] + (1 - MEAN_KEPT) * uphill
        square = SQUARE_KEPT * adam.squares[at] + (1 - SQUARE_KEPT) * (uphill * uphill)
        adam.means[at], adam.squares[at] = mean, square
        weights[at] -= rate * mean / (np.sqrt(square) + ADAM_FLOOR)


@inline_kernel
def _penalty_slope(optimizer: Optimizer, weights: np.ndarray, at: Any) -> Any:
    return optimizer.decay * optimizer.is_penalised[at] * weights[at]

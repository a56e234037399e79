"""Gradient descent for linear and logistic regression: weights -= learning_rate * mean gradient.

With targets of -1 and +1, the linear one is Adaline, and its step is the delta rule.
"""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.coded import rows_of
from ..numerics.compiler import kernel
from ..numerics.elementwise import pick
from ..numerics.weighing import weights_of
from .linear import loss_and_gradient, penalty_slopes


class Rule(NamedTuple):
    """What stays fixed through training."""

    rate: float
    batch_size: int
    classes: int  # 0 for least squares
    decays: np.ndarray  # the L2 penalty's share for one row; empty if there is none
    row_weights: np.ndarray


@kernel
def descend_batches(
    x: Any, targets: np.ndarray, order: np.ndarray, weights: np.ndarray, rule: Rule
) -> np.ndarray:
    """The weights after a step for each batch of the rows in `order`."""
    for start in range(0, len(order), rule.batch_size):
        rows = order[start : start + rule.batch_size]
        batch = rows_of(x, rows), pick(targets, rows), weights_of(rule.row_weights, rows)
        _, summed = loss_and_gradient(*batch, weights, rule.classes)
        weights = step(weights, mean_gradient(summed, len(rows), weights, rule), rule)
    return weights


@kernel
def step(weights: np.ndarray, gradient: np.ndarray, rule: Rule) -> np.ndarray:
    """Downhill, by the learning rate."""
    return weights - rule.rate * gradient


@kernel
def mean_gradient(summed: np.ndarray, rows: int, weights: np.ndarray, rule: Rule) -> np.ndarray:
    """That of the loss over some `rows`, and of any penalty."""
    mean = summed / rows
    return mean + penalty_slopes(weights, rule.decays) if len(rule.decays) else mean

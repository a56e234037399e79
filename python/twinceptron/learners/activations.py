"""Activation functions: of one score for a hidden unit, and the softmax of a row of scores."""

from typing import Any

import numpy as np

from ..numerics.compiler import inline_kernel, kernel
from ..numerics.elementary import exp, tanh
from ..numerics.elementwise import elementwise
from ..numerics.rows import row_max, row_totals, rows_less, rows_over

RELU, SIGMOID, TANH = range(3)
HIDDEN_ACTIVATIONS = {"relu": RELU, "sigmoid": SIGMOID, "tanh": TANH}


@elementwise
def activate(scores: Any, activation: int) -> Any:
    """A hidden unit's output for each score."""
    if activation == RELU:
        return np.maximum(scores, 0.0)
    if activation == SIGMOID:
        return 1 / (1 + exp(-scores))
    return tanh(scores)


@inline_kernel
def slope(outputs: Any, activation: int) -> Any:
    """The derivative of `activate`, from its outputs."""
    if activation == RELU:
        return outputs > 0
    if activation == SIGMOID:
        return outputs * (1 - outputs)
    return 1 - outputs * outputs


@elementwise
def chained(errors: Any, outputs: Any, activation: int) -> Any:
    """The chain rule: from a loss's gradient by a unit's output, that by its score."""
    return errors * slope(outputs, activation)


@kernel
def softmax(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's probabilities, its top score, and its sum of exp(score - top)."""
    tops = row_max(scores)
    powers = exp(rows_less(scores, tops))  # so that exp cannot overflow
    sums = row_totals(powers)
    return rows_over(powers, sums), tops, sums

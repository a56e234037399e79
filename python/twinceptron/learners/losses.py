"""What a learner minimises. Each gives every row's losses, and their gradient by score."""

from typing import Any

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.elementary import exp, log
from ..numerics.elementwise import elementwise
from ..numerics.rows import at_labels, less_one_hot, row_totals, rows_less, side_by_side
from ..numerics.sums import total
from ..numerics.weighing import weighed
from .activations import SIGMOID, activate, chained, softmax

# What becomes of the last scores, and how that is compared with the targets.
SOFTMAX_ENTROPY, SOFTMAX_SQUARES, SIGMOID_ENTROPY, SIGMOID_SQUARES, SQUARES = range(5)
LOSSES = {
    ("softmax", "cross_entropy"): SOFTMAX_ENTROPY,
    ("softmax", "squared"): SOFTMAX_SQUARES,
    ("sigmoid", "cross_entropy"): SIGMOID_ENTROPY,
    ("sigmoid", "squared"): SIGMOID_SQUARES,
    ("identity", "squared"): SQUARES,
}


@kernel
def cross_entropy(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, ...]:
    """-log(probability of the label), its gradient, and the probabilities."""
    probabilities, tops, sums = softmax(scores)
    losses = log(sums) + (tops - at_labels(scores, labels))
    return losses.reshape(-1, 1), less_one_hot(probabilities, labels), probabilities


@kernel
def two_class_entropy(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, ...]:
    """The same from the second class's score, where the first's is 0. Each row needs one exp."""
    odds = exp(-np.abs(scores))  # of the less likely class
    sums = 1 + odds
    first, second = np.maximum(odds, scores <= 0) / sums, np.maximum(odds, scores >= 0) / sums
    losses = log(sums) + np.maximum((1 - 2 * labels) * scores, 0.0)
    return losses.reshape(-1, 1), (second - labels).reshape(-1, 1), side_by_side(first, second)


@kernel
def squared_error(scores: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Half of (score - target) squared, and its gradient."""
    errors = rows_less(scores, targets)
    return errors * errors / 2, errors


@elementwise
def binary_cross_entropy(scores: Any, labels: Any) -> Any:
    """-log(probability of a label of 0 or 1), where that of 1 is the sigmoid of the score."""
    against = (1 - 2 * labels) * scores
    return np.maximum(against, 0.0) + log(1 + exp(-np.abs(against)))


@kernel
def loss_of(
    loss: int, scores: np.ndarray, targets: np.ndarray, row_weights: np.ndarray
) -> tuple[float, np.ndarray]:
    """One of the `LOSSES`, summed over the rows by their weights, and its gradient."""
    losses, errors = _losses_of(loss, scores, targets)
    return total(weighed(losses, row_weights)), weighed(errors, row_weights)


@kernel
def _losses_of(loss: int, scores: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if loss == SOFTMAX_ENTROPY:
        losses, errors, _ = cross_entropy(scores, targets)
        return losses, errors
    outputs = outputs_of(loss, scores)
    if loss == SOFTMAX_SQUARES:  # each score moves every output
        errors = less_one_hot(outputs, targets)
        return errors * errors / 2, outputs * rows_less(errors, row_totals(errors * outputs))
    squares, errors = squared_error(outputs, targets)
    if loss == SIGMOID_ENTROPY:  # the sigmoid's slope cancels out
        return binary_cross_entropy(scores.ravel(), targets).reshape(-1, 1), errors
    return squares, chained(errors, outputs, SIGMOID) if loss == SIGMOID_SQUARES else errors


@kernel
def outputs_of(loss: int, scores: np.ndarray) -> np.ndarray:
    """What one of the `LOSSES` compares with the targets."""
    if loss in (SOFTMAX_ENTROPY, SOFTMAX_SQUARES):
        return softmax(scores)[0]
    return scores if loss == SQUARES else activate(scores, SIGMOID)

"""What a learner minimises. Each loss is summed over the rows, and has its gradient by score."""

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.elementary import log
from ..numerics.rows import at_labels, less_one_hot, rows_less
from ..numerics.sums import total
from .activations import softmax

CROSS_ENTROPY, SQUARED_ERROR = range(2)


@kernel
def cross_entropy(scores: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """The sum of -log(probability of the label), its gradient, and the probabilities."""
    probabilities, tops, sums = softmax(scores)
    loss = total(log(sums) + (tops - at_labels(scores, labels)))
    return loss, less_one_hot(probabilities, labels), probabilities


@kernel
def squared_error(scores: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """Half the sum of (score - target) squared, and its gradient."""
    errors = rows_less(scores, targets)
    return total(errors * errors / 2), errors


@kernel
def loss_of(loss: int, scores: np.ndarray, targets: np.ndarray) -> tuple[float, np.ndarray]:
    """One of the losses, and its gradient."""
    if loss == CROSS_ENTROPY:
        return cross_entropy(scores, targets)[:2]
    return squared_error(scores, targets)

"""How near some predictions are to the truth."""

from typing import Any

import numpy as np

from ..numerics.sums import total


def squared_misses(truth: np.ndarray, predicted: Any) -> float:
    """The sum of (truth - predicted) squared."""
    return total((truth - predicted) * (truth - predicted))


def r_squared(truth: np.ndarray, misses: float) -> float | None:
    """The share of the truth's variance that is explained, given the `squared_misses`."""
    variation = squared_misses(truth, total(truth) / len(truth))
    return 1 - misses / variation if truth.min() < truth.max() and variation else None

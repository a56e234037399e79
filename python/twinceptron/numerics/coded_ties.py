"""A perceptron's outputs for coded rows. Only those in doubt are made one-hot."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .blocks import each_block, rows_per_block
from .coded import Coded, Rows, cells_of, coded, dense
from .jobs import run
from .sizes import largest_size
from .sums import scores_of
from .ties import Threshold, error_bound


def largest_input(x: Rows) -> float:
    """A bound on the size of every input, and of the step from off to on."""
    largest = run(largest_size, cells_of(x).ravel())
    return max(largest, float((x.ons - x.offs).max())) if isinstance(x, Coded) else largest


def coded_outputs(
    x: Coded,
    weights: np.ndarray,
    peaks: np.ndarray,
    threshold: Threshold,
    kind: str,
    of_matrix: Callable[[np.ndarray, str], np.ndarray],
) -> np.ndarray:
    """What `of_matrix` would give. A class is plain if its score leads by more than rounding."""

    def settled(some: Any) -> np.ndarray:
        size = rows_per_block(x.shape[1])
        parts = each_block(lambda rows: of_matrix(dense(some[rows]), kind), len(some), size)
        return np.concatenate(list(parts))

    if kind != "class":
        return settled(x)
    weights, largest = np.atleast_2d(weights), max(1.0, largest_input(x))
    all_off = weights[:, 1:] @ x.offs + threshold.bias_input * weights[:, 0]
    gains = np.column_stack([all_off, weights[:, 1:] * (x.ons - x.offs)])
    scores = scores_of(coded(x.cells, np.diff(x.starts)), gains)
    bound = 2 * error_bound(np.atleast_2d(peaks).max(axis=0), 0.0, largest, threshold)
    if len(weights) == 1:
        classes, leads = (scores[:, 0] > 0) * 1, np.abs(scores[:, 0])
    else:
        best = np.partition(scores, -2, axis=1)
        classes, leads = scores.argmax(axis=1), best[:, -1] - best[:, -2]
    if len(in_doubt := np.flatnonzero(~(leads > bound))):
        classes[in_doubt] = settled(x[in_doubt])
    return classes

"""A perceptron's scores and outputs for coded rows."""

import numpy as np

from .coded import Coded, Rows
from .compiler import kernel, or_coded
from .elementwise import everywhere
from .jobs import run
from .sizes import largest_size
from .sums import scores_of
from .ties import Threshold, error_bound, fires, outputs, plain_scores, settle_near_zero, settled


def largest_input(x: Rows) -> float:
    """A bound on the size of every input, and of its step from off to on."""
    return run(_largest, x) if isinstance(x, Coded) else run(largest_size, x.ravel())


@kernel
def _largest(x: Coded) -> float:
    return largest_size(x.cells.ravel()) + largest_size(x.offs)


@kernel
def _outputs(x: Coded, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold) -> np.ndarray:
    """For training: exactly those of the one-hot matrix."""
    scores = plain_scores(x, weights.reshape(1, -1), threshold).ravel()
    bound = error_bound(peaks, 0.0, max(1.0, _largest(x)), threshold)
    settle_near_zero(x, weights, peaks, threshold, bound, scores)
    for at in everywhere(scores):
        scores[at] = fires(scores[at], threshold)
    return scores.astype(np.int64)


outputs_of = or_coded(_outputs)(outputs)


def settled_coded_scores(
    x: Coded, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold
) -> np.ndarray:
    """For predicting: `settled_scores`, by the sums of coded rows."""
    sizes = scores_of(Coded(np.abs(x.cells), x.places, x.starts, np.abs(x.offs), x.spare), peaks)
    return settled(run(plain_scores, x, weights, threshold), sizes, threshold)

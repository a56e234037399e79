"""When a perceptron's score counts as zero.

On paper 0.1 + 0.2 - 0.3 is a tie; in doubles it is 5.6e-17. A weight's rounding error is a
few last bits of the largest value that it has had, its peak, so a score within
2 ** -40 of the sum of |input| * peak is a tie on paper too.
"""

from typing import Any, NamedTuple

import numpy as np

from .blocks import rows_per_block
from .coded import Rows, dense, input_of, row_of
from .compiler import any_order_kernel, compiled_as, inline_kernel, kernel
from .sizes import largest_size
from .sums import linear_scores, total

TIE_BAND = 2.0**-40


class Threshold(NamedTuple):
    """How a unit turns inputs and weights into a decision."""

    bias_input: float
    fires_at_zero: bool
    band: float  # TIE_BAND, or 0 to take scores as they come
    per_unit: float  # 100 to round scores to two decimals, or 0 not to round


def make_threshold(bias_input: float, tie: str, rounding: str | int) -> Threshold:
    """The threshold that the perceptron's options describe."""
    per_unit = 0.0 if isinstance(rounding, str) else float(10**rounding)
    band = TIE_BAND if rounding == "auto" else 0.0
    return Threshold(float(bias_input), tie == "fire", band, per_unit)


@inline_kernel
def fires(score: Any, threshold: Threshold) -> Any:
    """Whether the output is 1, for a score or an array of them."""
    return score >= 0 if threshold.fires_at_zero else score > 0


@inline_kernel
def settled_score(
    inputs: np.ndarray, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold
) -> Any:
    """The score summed from left to right, then rounded as the threshold says.

    numpy can do the same for many rows at once.
    """
    score, size = _score_and_size(inputs, weights, peaks, threshold.bias_input)
    return settled(score, size, threshold)


@inline_kernel
def settled(score: Any, size: Any, threshold: Threshold) -> Any:
    """A score as the threshold rounds it, given the sum of |input| * peak."""
    if threshold.per_unit:  # halves go away from zero; round() differs between the languages
        score = np.sign(score) * (
            np.floor(np.abs(score) * threshold.per_unit + 0.5) / threshold.per_unit
        )
    return score * (np.abs(score) > threshold.band * size) + 0.0


@inline_kernel
def _add_each_term(
    inputs: np.ndarray, weights: np.ndarray, peaks: np.ndarray, bias_input: float
) -> tuple[float, float]:
    score, size = bias_input * weights[0], peaks[0]
    for column in range(len(inputs)):
        score += inputs[column] * weights[column + 1]
        size += abs(inputs[column]) * peaks[column + 1]
    return score, size


@compiled_as(_add_each_term)
def _score_and_size(
    inputs: np.ndarray, weights: np.ndarray, peaks: np.ndarray, bias_input: float
) -> tuple[Any, Any]:
    terms = np.empty((2, *inputs.shape[:-1], len(weights)))
    terms[0, ..., 0], terms[0, ..., 1:] = bias_input * weights[0], inputs * weights[1:]
    terms[1, ..., 0], terms[1, ..., 1:] = peaks[0], np.abs(inputs) * peaks[1:]
    score, size = terms.cumsum(axis=-1)[..., -1]
    return score, size


@inline_kernel
def error_bound(
    peaks: np.ndarray, growth: float, largest_input: float, threshold: Threshold
) -> float:
    """How far from zero a score summed in any order must be for its sign to stand.

    It holds while no input is above `largest_input`, and no peak grows by more than `growth`.
    """
    size = (total(peaks) + len(peaks) * growth) * largest_input
    rounding = 1 / threshold.per_unit if threshold.per_unit else 0.0
    return size * (2 * TIE_BAND + len(peaks) * 2.0**-50) + 2.0**-1000 + rounding


@any_order_kernel
def _add_in_any_order(inputs: np.ndarray, weights: np.ndarray, bias_input: float) -> float:
    score = bias_input * weights[0]
    for column in range(len(inputs)):
        score += inputs[column] * weights[column + 1]
    return score


@compiled_as(_add_in_any_order)
def quick_score(inputs: np.ndarray, weights: np.ndarray, bias_input: float) -> Any:
    """The score to within an `error_bound`. numpy can do the same for many rows at once."""
    return inputs @ weights[1:] + bias_input * weights[0]


@kernel
def _fire_each(
    x: np.ndarray, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold, bound: float
) -> np.ndarray:
    fired = np.empty(len(x), np.int64)
    _fill_outputs(x, weights, peaks, threshold, bound, fired)
    return fired


@inline_kernel
def _fill_outputs(
    x: np.ndarray,
    weights: np.ndarray,
    peaks: np.ndarray,
    threshold: Threshold,
    bound: float,
    fired: np.ndarray,
) -> None:
    for row in range(len(x)):
        score = quick_score(x[row], weights, threshold.bias_input)
        if abs(score) <= bound:
            score = settled_score(x[row], weights, peaks, threshold)
        fired[row] = fires(score, threshold)


@compiled_as(_fire_each)
def _outputs(
    x: np.ndarray, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold, bound: float
) -> np.ndarray:
    scores = quick_score(x, weights, threshold.bias_input)
    settle_near_zero(x, weights, peaks, threshold, bound, scores)
    return fires(scores, threshold).astype(np.int64)


@kernel
def outputs(
    x: np.ndarray, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold
) -> np.ndarray:
    """One unit's output, 0 or 1, for each row of `x`."""
    bound = error_bound(peaks, 0.0, max(1.0, largest_size(x.ravel())), threshold)
    return _outputs(x, weights, peaks, threshold, bound)


@kernel
def plain_scores(x: Any, weights: np.ndarray, threshold: Threshold) -> np.ndarray:
    """Those of each row of `x` and each row of `weights`, before any is settled."""
    with_bias = weights.copy()
    for unit in range(len(weights)):
        with_bias[unit, 0] *= threshold.bias_input
    return linear_scores(x, with_bias, 0)


@kernel
def settled_scores(
    x: np.ndarray, weights: np.ndarray, peaks: np.ndarray, threshold: Threshold
) -> np.ndarray:
    """`settled_score` for each row of `x` and each row of `weights`."""
    scores, largest = plain_scores(x, weights, threshold), max(1.0, largest_size(x.ravel()))
    for unit in range(len(weights)):
        bound = np.inf if threshold.per_unit else error_bound(peaks[unit], 0.0, largest, threshold)
        settle_near_zero(x, weights[unit], peaks[unit], threshold, bound, scores[:, unit])
    return scores


@inline_kernel
def _settle_each(
    x: Any,
    weights: np.ndarray,
    peaks: np.ndarray,
    threshold: Threshold,
    bound: float,
    scores: np.ndarray,
) -> None:
    for row in range(len(scores)):
        if abs(scores[row]) <= bound:
            scores[row] = settled_score(row_of(x, row)[0], weights, peaks, threshold)


@compiled_as(_settle_each)
def settle_near_zero(
    x: Any,
    weights: np.ndarray,
    peaks: np.ndarray,
    threshold: Threshold,
    bound: float,
    scores: np.ndarray,
) -> None:
    """Replace the scores that are within `bound` of zero with settled ones."""
    near, size = np.flatnonzero(np.abs(scores) <= bound), rows_per_block(len(weights))
    for first in range(0, len(near), size):
        rows = near[first : first + size]
        scores[rows] = settled_score(dense(x[rows]), weights, peaks, threshold)


@kernel
def same_weights(first: np.ndarray, second: np.ndarray, peaks: np.ndarray) -> bool:
    """Whether two sets of weights are equal on paper."""
    return bool((np.abs(first - second) <= TIE_BAND * peaks).all())


def is_visible(x: Rows, step: float, peaks: np.ndarray) -> bool:
    """Whether `same_weights` would surely notice corrections of `step` times the rows.

    The finest thing that they can add to a weight is the least gap between its input's values.
    """
    gaps = (np.diff(np.unique(input_of(x, place))) for place in range(x.shape[1]))
    finest = np.array([1.0, *(each.min(initial=np.inf) for each in gaps)])
    return bool((TIE_BAND * peaks * 2.0**16 < step * finest).all())

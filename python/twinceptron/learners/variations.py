"""The perceptron as people write it, slips and all, for telling what somebody's program did.

It goes number by number, as their programs do, so that it runs on plain lists as well as compiled.
"""

from math import floor
from typing import Any, NamedTuple

import numpy as np

from ..numerics.compiler import kernel

FIRE, HOLD, MISTAKE = range(3)


class Variation(NamedTuple):
    """One way to write it. The bias is an input like any other."""

    inputs: Any
    moves: Any  # for each row, what an error of 1 adds to the weights
    targets: Any
    threshold: float
    tie: int
    band: float  # and `per_unit`, as in ties.py
    per_unit: float
    is_batch: bool


@kernel
def run_variation(
    way: Variation, weights: Any, path: np.ndarray, steps: np.ndarray
) -> tuple[int, int, bool]:
    """Fill `path` with the start and each epoch's weights, until it is full or they recur.

    If `steps` has any lines, each gets a step's score, its error, and the weights after it. Returns
    the epochs run, the length of the cycle or else 0, and whether the last epoch was clean.
    """
    places, rows = range(len(weights)), len(way.targets)
    peaks, held, landmark, since = weights.copy(), weights.copy(), weights.copy(), 0
    for at in places:
        path[0, at], peaks[at], held[at] = weights[at], abs(weights[at]), 0.0
    for epoch in range(1, len(path)):
        is_clean = True
        for row in range(rows):
            score = _score(way, way.inputs[row], weights, peaks)
            error = way.targets[row] - (score > 0 or (score == 0 and way.tie == FIRE))
            if score == 0 and way.tie == MISTAKE:
                error = 2 * way.targets[row] - 1
            is_clean = is_clean and error == 0
            if error or (way.is_batch and row == rows - 1):
                for at in places:
                    held[at] += error * way.moves[row][at]
                    if not way.is_batch or row == rows - 1:
                        weights[at], held[at] = weights[at] + held[at], 0.0
                        peaks[at] = max(peaks[at], abs(weights[at]))
            if len(steps):
                line = steps[(epoch - 1) * rows + row]
                line[0], line[1] = score, error
                for at in places:
                    line[at + 2] = weights[at]
        is_back = True
        for at in places:
            path[epoch, at] = weights[at]
            is_back = is_back and abs(weights[at] - landmark[at]) <= way.band * peaks[at]
        if is_clean or is_back:
            return epoch, 1 if is_clean else epoch - since, is_clean
        if epoch >= 2 * since:  # Brent's way to find a cycle
            landmark, since = weights.copy(), epoch
    return len(path) - 1, 0, False


@kernel
def _score(way: Variation, inputs: Any, weights: Any, peaks: Any) -> float:
    score = size = 0.0
    for at in range(len(weights)):
        score += weights[at] * inputs[at]
        size += peaks[at] * abs(inputs[at])
    if way.per_unit and abs(score) < 1e9:
        score = floor(abs(score) * way.per_unit + 0.5) / way.per_unit * (1 if score > 0 else -1)
    score -= way.threshold
    return score if abs(score) > way.band * size else 0.0

"""The ordered sums of coded rows.

Skipping a zero does not change an ordered sum, so these give the bits of the one-hot matrix.
Standardised rows have no zeros. But they differ from the row of `offs` only in their cells, so the
share of that row is worked out once for all. That is the same sum but for its last bits.
"""

from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np

from .coded import Coded
from .compiler import compiled_as, inline_kernel, kernel


@inline_kernel
def _place_and_gain(x: Coded, row: Any, column: int) -> tuple[Any, float]:
    """A cell's place among weights that have a bias, and how much it exceeds being off."""
    place = x.places[row, column]
    return place + np.uint64(1), x.cells[row, column] - x.offs[place]


@inline_kernel
def with_gains(score: float, x: Coded, row: Any, weights: np.ndarray) -> float:
    """For compiled code: a row's score, from that of the `offs`."""
    for column in range(x.cells.shape[1]):
        place, gain = _place_and_gain(x, row, column)
        score += gain * weights[place]
    return score


def _columns(x: Coded) -> list[tuple[np.ndarray, np.ndarray]]:
    """For numpy: `_place_and_gain` of each column."""
    places = x.places.T.astype(np.intp, order="C")
    gains = x.cells.T - x.offs.take(places) if x.offs.any() else x.cells.T.copy()
    return list(zip(places + 1, gains, strict=True))


@kernel
def _score_each(x: Coded, weights: np.ndarray, zeros: int) -> np.ndarray:
    scores = np.zeros((len(x.cells), zeros + len(weights)))
    for unit in range(len(weights)):
        own, all_off = weights[unit], 0.0 + weights[unit, 0]
        for at in range(len(x.offs)):
            if x.offs[at] != 0:
                all_off += x.offs[at] * own[at + 1]
        for row in range(len(scores)):
            scores[row, zeros + unit] = with_gains(all_off, x, row, own)
    return scores


@compiled_as(_score_each)
def coded_scores(x: Coded, weights: np.ndarray, zeros: int) -> np.ndarray:
    """`linear_scores`."""
    scores = np.zeros((zeros + len(weights), len(x)))
    scores[zeros:] += (weights * np.append(1.0, x.offs)).cumsum(axis=1)[:, -1:]
    for places, gains in _columns(x):
        scores[zeros:] += weights.take(places, axis=1) * gains
    return scores.T.copy()


@kernel
def _total_each(x: Coded, factors: np.ndarray, skipped: int) -> np.ndarray:
    totals = np.zeros((factors.shape[1] - skipped, len(x.offs) + 1))
    for unit in range(len(totals)):
        own, of_ones = totals[unit], 0.0
        for row in range(len(factors)):
            factor = factors[row, skipped + unit]
            of_ones += factor
            for column in range(x.cells.shape[1]):
                place, gain = _place_and_gain(x, row, column)
                own[place] += gain * factor
        own[0] = of_ones
        for at in range(len(x.offs)):
            own[at + 1] += x.offs[at] * of_ones
    return totals


@compiled_as(_total_each)
def coded_totals(x: Coded, factors: np.ndarray, skipped: int) -> np.ndarray:
    """`weighted_totals`."""
    places, gains = x.places.ravel() + 1, x.cells - x.offs.take(x.places)
    totals = np.empty((factors.shape[1] - skipped, len(x.offs) + 1))
    for own, factor in zip(totals, factors.T[skipped:], strict=True):
        own[:] = np.bincount(places, (gains * factor[:, None]).ravel(), len(own))
        own += np.append(1.0, x.offs) * factor.cumsum()[-1]
    return totals


@kernel
def _cross_each(x: Coded, weights: np.ndarray) -> np.ndarray:
    count, upper = x.cells.shape[1] + 1, np.zeros((len(x.offs) + 1, len(x.offs) + 1))
    places, values = np.zeros(count, np.uint64), np.ones(count)
    for row in range(len(weights)):
        for column in range(1, count):
            places[column], values[column] = _place_and_gain(x, row, column - 1)
        for first in range(count):
            line, factor = upper[places[first]], weights[row] * values[first]
            for second in range(np.uint64(first), np.uint64(count)):
                line[places[second]] += factor * values[second]
    return upper


@compiled_as(_cross_each)
def coded_crossproducts(x: Coded, weights: np.ndarray) -> np.ndarray:
    """The upper triangle of `weighted_gram`, in full precision, of rows with `offs` of 0."""
    upper = np.zeros((len(x.offs) + 1, len(x.offs) + 1))
    spans = [slice(*ends) for ends in pairwise([0, *x.starts + 1])]
    columns: list[Any] = [(spans[0], 0, 1.0)]
    for span, (places, values) in zip(spans[1:], _columns(x), strict=True):
        columns.append((span, places - span.start, values))
    for first, second in combinations_with_replacement(columns, 2):
        block, terms = upper[first[0], second[0]], weights * first[2] * second[2]
        pairs = np.broadcast_to(first[1] * block.shape[1] + second[1], len(terms))
        block[:] = np.bincount(pairs, terms, block.size).reshape(block.shape)
    return upper

"""Passes over the rows that a perceptron plainly gets right, which are most of them."""

from typing import Any, NamedTuple

import numpy as np

from .coded import Coded, dense, row_of
from .coded_sums import with_gains
from .compiler import compiled_as, inline_kernel, or_coded
from .prefetch import fetch_ahead
from .ties import Threshold, quick_score, settled_score

ROWS_PER_GLANCE = 32


class Scan(NamedTuple):
    """A run of rows as one unit meets them. A score beyond `bound` is no tie."""

    x: Any
    labels: np.ndarray
    order: np.ndarray
    label: int  # for which the unit should fire
    threshold: Threshold
    bound: float
    signed: Any  # for numpy: the inputs in order, negated where the unit should not fire


@inline_kernel
def _scan_in_place(
    x: Any,
    labels: np.ndarray,
    order: np.ndarray,
    label: int,
    threshold: Threshold,
    bound: float,
) -> Scan:
    return Scan(x, labels, order, label, threshold, bound, 0)


@compiled_as(_scan_in_place)
def start_scan(
    x: Any,
    labels: np.ndarray,
    order: np.ndarray,
    label: int,
    threshold: Threshold,
    bound: float,
) -> Scan:
    """A scan of the rows in `order`."""
    signed = np.empty((len(order), x.shape[1] + 1))
    signed[:, 0], signed[:, 1:] = threshold.bias_input, dense(x[order])
    signed *= np.where(labels.take(order) == label, 1.0, -1.0)[:, None]
    return Scan(x, labels, order, label, threshold, bound, signed)


@inline_kernel
def next_in_doubt(
    scan: Scan, start: int, weights: np.ndarray, peaks: np.ndarray
) -> tuple[int, np.ndarray, float]:
    """The first step from `start` whose row is not plainly right, if any; its inputs and score."""
    step, score = _first_in_doubt(scan.x, scan, start, weights)
    (inputs,) = row_of(scan.x, scan.order[min(step, len(scan.order) - 1)])
    if abs(score) <= scan.bound:
        score = settled_score(inputs, weights, peaks, scan.threshold)
    return step, inputs, score


@inline_kernel
def _row_by_row(x: np.ndarray, scan: Scan, start: int, weights: np.ndarray) -> tuple[int, float]:
    for step in range(start, len(scan.order)):
        fetch_ahead(x, scan.labels, scan.order, step)
        row = np.uint64(scan.order[np.uint64(step)])  # unsigned, so never counted from the end
        score = quick_score(x[row], weights, scan.threshold.bias_input)
        if score * (2 * (scan.labels[row] == scan.label) - 1) <= scan.bound:
            return step, score
    return len(scan.order), np.nan


@inline_kernel
def _code_by_code(x: Coded, scan: Scan, start: int, weights: np.ndarray) -> tuple[int, float]:
    all_off = quick_score(x.offs, weights, scan.threshold.bias_input)
    for step in range(start, len(scan.order)):
        fetch_ahead(x.cells, scan.labels, scan.order, step)
        fetch_ahead(x.places, scan.labels, scan.order, step)
        row = np.uint64(scan.order[np.uint64(step)])
        score = with_gains(all_off, x, row, weights)
        if score * (2 * (scan.labels[row] == scan.label) - 1) <= scan.bound:
            return step, score
    return len(scan.order), np.nan


@compiled_as(_code_by_code)
def _first_coded_in_doubt(x: Coded, scan: Scan, start: int, weights: np.ndarray) -> Any:
    return _first_in_doubt(scan.signed, scan, start, weights)


@or_coded(_first_coded_in_doubt)
@compiled_as(_row_by_row)
def _first_in_doubt(x: Any, scan: Scan, start: int, weights: np.ndarray) -> tuple[int, float]:
    """One product scores a block of rows. The longer all goes well, the larger the blocks."""
    signed, size = scan.signed, ROWS_PER_GLANCE
    while start < len(signed):
        margins = signed[start : start + size].dot(weights)
        at = int((margins <= scan.bound).argmax())
        if (margin := margins.item(at)) <= scan.bound:
            should_fire = scan.labels.item(scan.order.item(start + at)) == scan.label
            return start + at, margin if should_fire else -margin
        start, size = start + size, 4 * size
    return len(signed), np.nan

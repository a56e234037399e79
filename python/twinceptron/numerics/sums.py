"""Sums in one defined order: from left to right, starting at zero, in double precision.

numpy's `sum` adds in pairs. Its running sum cannot, and nor can a repeated subtraction.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .blocks import Result, each_block, rows_per_block
from .coded import Coded, Rows, cells_of, dense, row_of
from .coded_sums import coded_scores, coded_totals
from .compiler import compiled_as, inline_kernel, kernel, or_coded
from .jobs import run

# A sum over many rows is made of subtotals of this many, so that threads can share the work.
ROWS_PER_SUBTOTAL = 2048
LEAST_WORK_FOR_THREADS = 1_000_000


def each_subtotal(
    subtotal: Callable[[slice], Result], x: Rows, scores: int = 1, uses_blas: bool = False
) -> Iterator[Result]:
    """For each run of rows in turn. Threads would slow a light job down."""
    is_light = len(x) * (cells_of(x).shape[1] + 12) * scores < LEAST_WORK_FOR_THREADS
    return each_block(subtotal, len(x), ROWS_PER_SUBTOTAL, uses_blas, is_light)


@inline_kernel
def _add_up(values: np.ndarray) -> float:
    running = 0.0
    for value in values.flat:
        running += value
    return running


@compiled_as(_add_up)
def total(values: np.ndarray) -> float:
    """The sum of all the values, row by row."""
    return float(values.cumsum()[-1]) + 0.0


def column_totals(matrix: np.ndarray) -> np.ndarray:
    """The sum of each column."""
    return matrix.cumsum(axis=0)[-1] + 0.0


def less_products(start: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """start[i, j] - left[0, i] * right[0, j] - left[1, i] * right[1, j] - ..., in numpy."""
    size = min(len(left), rows_per_block(2 * start.size))
    terms = np.empty((size + 1, *start.shape))
    for first in range(0, len(left), size):
        some = terms[: min(size, len(left) - first) + 1]
        some[0] = start
        np.multiply(
            left[first : first + size, :, None], right[first : first + size, None], some[1:]
        )
        start = np.subtract.reduce(some)
    return start


@kernel
def _score_each(x: np.ndarray, weights: np.ndarray, zeros: int) -> np.ndarray:
    scores, last = np.zeros((len(x), zeros + len(weights))), len(x) - 1
    # Each addition waits for the one before, so four rows share the wait.
    for a in range(0, len(x), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for unit in range(len(weights)):
            sum_a = sum_b = sum_c = sum_d = 0.0 + weights[unit, 0]
            for column in range(x.shape[1]):
                weight = weights[unit, column + 1]
                sum_a += x[a, column] * weight
                sum_b += x[b, column] * weight
                sum_c += x[c, column] * weight
                sum_d += x[d, column] * weight
            at = zeros + unit
            scores[a, at], scores[b, at], scores[c, at], scores[d, at] = sum_a, sum_b, sum_c, sum_d
    return scores


@or_coded(coded_scores)
@compiled_as(_score_each)
def linear_scores(x: Any, weights: np.ndarray, zeros: int) -> np.ndarray:
    """w0 + x1 w1 + x2 w2 + ... for each row of `x` and of `weights`, after columns of `zeros`."""
    scores = np.zeros((len(x), zeros + len(weights)))
    scores[:, zeros:] += weights[:, 0]
    if x.shape[1]:
        scores[:, zeros:] = less_products(scores.T[zeros:], -weights.T[1:], x.T.copy()).T
    return scores


@kernel
def _weigh_each(x: np.ndarray, factors: np.ndarray, skipped: int) -> np.ndarray:
    totals = np.zeros((factors.shape[1] - skipped, x.shape[1] + 1))
    for row in range(len(x)):
        for unit in range(len(totals)):
            factor = factors[row, skipped + unit]
            totals[unit, 0] += factor
            for column in range(x.shape[1]):
                totals[unit, column + 1] += x[row, column] * factor
    return totals


@or_coded(coded_totals)
@compiled_as(_weigh_each)
def weighted_totals(x: Any, factors: np.ndarray, skipped: int) -> np.ndarray:
    """For each column f of `factors` but the first `skipped`, the sums of f, f x1, f x2, ..."""
    zeros = np.zeros((factors.shape[1] - skipped, x.shape[1] + 1))
    return less_products(zeros, -factors[:, skipped:], np.column_stack([np.ones(len(x)), x]))


def scores_of(x: Rows, weights: np.ndarray) -> np.ndarray:
    """`linear_scores`, from outside a kernel."""
    weights, size = np.ascontiguousarray(weights), rows_per_block(cells_of(x).shape[1] + 1)
    scores = coded_scores if isinstance(x, Coded) else linear_scores
    if len(x) <= size:
        return run(scores, x, weights, 0)
    parts = each_block(lambda rows: run(scores, x[rows], weights, 0), len(x), size)
    return np.concatenate(list(parts))


def totals_of(x: Rows, factors: np.ndarray, prepare: Callable = lambda rows: rows) -> np.ndarray:
    """`weighted_totals` of every column of `factors`, made of subtotals."""
    totals = coded_totals if isinstance(x, Coded) else weighted_totals

    def subtotal(rows: slice) -> np.ndarray:
        return run(totals, prepare(x[rows]), np.ascontiguousarray(factors[rows]), 0)

    return sum(each_subtotal(subtotal, x, factors.shape[1]), start=np.zeros(1))


def square_totals(x: Rows, factors: np.ndarray) -> np.ndarray:
    """`totals_of` the inputs' squares. Coded rows have `offs` of 0."""
    if not isinstance(x, Coded):
        return totals_of(x, factors, np.square)
    return totals_of(x, factors, lambda some: some.with_cells(np.square(some.cells)))


@inline_kernel
def _add_each_row(totals: np.ndarray, x: Any, rows: np.ndarray, factors: np.ndarray) -> None:
    for at in range(len(rows)):
        (inputs,), factor = row_of(x, rows[at]), factors[at, 0]
        totals[0] += factor
        for column in range(len(inputs)):
            totals[column + 1] += inputs[column] * factor


@compiled_as(_add_each_row)
def add_rows(totals: np.ndarray, x: Any, rows: np.ndarray, factors: np.ndarray) -> None:
    """Add each of some `rows`, after a 1, times its factor, with the bits of the whole matrix."""
    size = rows_per_block(len(totals))
    for first in range(0, len(rows), size):
        some = dense(x[rows[first : first + size]])
        inputs = np.column_stack([np.ones(len(some)), some])
        totals[:] = less_products(totals[None], -factors[first : first + size], inputs)[0]


@kernel
def _multiply_each(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    result, ones = np.zeros((len(a), b.shape[1])), len(b) - a.shape[1]
    for row in range(len(a)):
        for term in range(len(b)):
            factor = a[row, term - ones] if term >= ones else 1.0
            for column in range(b.shape[1]):
                result[row, column] += factor * b[term, column]
    return result


@compiled_as(_multiply_each)
def ordered_product(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The product a @ b in full precision. If b has a row more, that comes first and meets ones."""
    ones = len(b) - a.shape[1]
    return less_products(np.zeros((len(a), b.shape[1])) + b[:ones].sum(axis=0), -a.T, b[ones:])

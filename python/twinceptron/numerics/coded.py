"""Rows whose categories stay codes, so that work follows the table's cells and not its inputs.

Skipping a zero does not change an ordered sum, so these give the bits of the one-hot matrix.
"""

from itertools import combinations_with_replacement, pairwise
from typing import Any, NamedTuple

import numpy as np

from .compiler import compiled_as, inline_kernel, kernel
from .elementwise import copy_into


class _Fields(NamedTuple):
    cells: np.ndarray  # a number; or which of a column's inputs is on, from 1, and 0 for none
    starts: np.ndarray  # each column's first input, and then the count of inputs
    offs: np.ndarray  # each input's value when it is off: 0, unless standardised for a perceptron
    ons: np.ndarray
    spare: np.ndarray  # room for one row of inputs


class Coded(_Fields):
    """Outside a kernel, its length, shape and rows are those of the matrix that it stands for."""

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Any) -> "Coded":  # type: ignore[override]
        return self.with_cells(self.cells[rows])

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and inputs."""
        return len(self.cells), len(self.offs)

    @property
    def size(self) -> int:
        """Rows times inputs."""
        return len(self.cells) * len(self.offs)

    @property
    def are_numbers(self) -> np.ndarray:
        """Which columns have one input, and so hold its value."""
        return np.diff(self.starts) == 1

    def with_cells(self, cells: np.ndarray) -> "Coded":
        """Other rows of the same columns."""
        return Coded(cells, self.starts, self.offs, self.ons, self.spare)

    def copy(self) -> "Coded":
        """With its rows together in memory."""
        return self.with_cells(self.cells.copy())

    def of_numbers(self, values: np.ndarray, otherwise: float) -> np.ndarray:
        """From a value for each input, one for each column: `otherwise` for categories."""
        return np.where(self.are_numbers, values[self.starts[:-1]], otherwise)

    def for_inputs(self, of_columns: np.ndarray, otherwise: Any) -> np.ndarray:
        """The reverse of `of_numbers`."""
        sizes = np.diff(self.starts)
        return np.where(self.are_numbers.repeat(sizes), of_columns.repeat(sizes), otherwise)


Rows = np.ndarray | Coded


def coded(cells: np.ndarray, sizes: Any) -> Coded:
    """Rows of columns that have so many inputs each."""
    starts = np.cumsum([0, *sizes])
    return Coded(cells, starts, np.zeros(starts[-1]), np.ones(starts[-1]), np.zeros(starts[-1]))


def cells_of(x: Rows) -> np.ndarray:
    """The numbers that are held."""
    return x.cells if isinstance(x, Coded) else x


def dense(x: Rows) -> np.ndarray:
    """The matrix of inputs."""
    if not isinstance(x, Coded):
        return x
    matrix, numbers = np.tile(x.offs, (len(x), 1)), x.are_numbers
    matrix[:, x.starts[:-1][numbers]] = x.cells[:, numbers]
    for column in np.flatnonzero(~numbers):
        rows = np.flatnonzero(x.cells[:, column])
        places = x.cells[rows, column].astype(np.intp) + (x.starts[column] - 1)
        matrix[rows, places] = x.ons[places]
    return matrix


def input_of(x: Rows, place: int) -> np.ndarray:
    """One column of the matrix of inputs."""
    if not isinstance(x, Coded):
        return x[:, place]
    column = int(np.searchsorted(x.starts, place, "right")) - 1
    if x.are_numbers[column]:
        return x.cells[:, column]
    return np.where(x.cells[:, column] == place - x.starts[column] + 1, x.ons[place], x.offs[place])


def only_inputs(x: Rows, kept: np.ndarray) -> Rows:
    """The rows without the inputs that are not `kept`."""
    if not isinstance(x, Coded):
        return x.compress(kept, axis=1)
    cells, owns = x.cells.copy(), [kept[start:end] for start, end in pairwise(x.starts)]
    for column in np.flatnonzero(~x.are_numbers):
        codes = np.append(0, owns[column].cumsum() * owns[column])
        cells[:, column] = codes[cells[:, column].astype(np.intp)]
    sizes = np.array([own.sum() for own in owns])
    return coded(cells.compress(sizes > 0, axis=1), sizes[sizes > 0])


def _columns(x: Coded) -> list[Any]:
    """For numpy: each column's places among weights after a bias, its codes and its values."""
    return [
        (slice(start + 1, end + 1), *((1, own) if end - start == 1 else (own.astype(np.intp), 1.0)))
        for (start, end), own in zip(pairwise(x.starts.tolist()), x.cells.T.copy(), strict=True)
    ]


@inline_kernel
def _place_and_value(x: Coded, row: Any, column: int) -> tuple[Any, float]:
    """Of a cell's one input that may not be 0. With no branch, as codes follow no pattern."""
    start, cell = x.starts[column], x.cells[row, column]
    if x.starts[column + 1] - start == 1:
        return np.uint64(start + 1), cell
    return np.uint64(start + max(int(cell), 1)), min(cell, 1.0)


@kernel
def _score_each(x: Coded, weights: np.ndarray, zeros: int) -> np.ndarray:
    scores = np.zeros((len(x.cells), zeros + len(weights)))
    for unit in range(len(weights)):
        for row in range(len(scores)):
            score = 0.0 + weights[unit, 0]
            for column in range(x.cells.shape[1]):
                place, value = _place_and_value(x, row, column)
                score += value * weights[unit, place]
            scores[row, zeros + unit] = score
    return scores


@compiled_as(_score_each)
def coded_scores(x: Coded, weights: np.ndarray, zeros: int) -> np.ndarray:
    """`linear_scores`."""
    scores, none = np.zeros((zeros + len(weights), len(x))), np.zeros((len(weights), 1))
    scores[zeros:] += weights[:, :1]
    for places, codes, values in _columns(x):
        scores[zeros:] += np.hstack([none, weights[:, places]]).take(np.ravel(codes), 1) * values
    return scores.T.copy()


@kernel
def _total_each(x: Coded, factors: np.ndarray, skipped: int) -> np.ndarray:
    totals = np.zeros((factors.shape[1] - skipped, len(x.offs) + 1))
    for unit in range(len(totals)):
        for row in range(len(factors)):
            factor = factors[row, skipped + unit]
            totals[unit, 0] += factor
            for column in range(x.cells.shape[1]):
                place, value = _place_and_value(x, row, column)
                totals[unit, place] += value * factor
    return totals


@compiled_as(_total_each)
def coded_totals(x: Coded, factors: np.ndarray, skipped: int) -> np.ndarray:
    """`weighted_totals`."""
    columns = [(slice(0, 1), 1, 1.0), *_columns(x)]
    return np.array(
        [
            np.concatenate([_sums(at, codes, values * own) for at, codes, values in columns])
            for own in factors.T[skipped:].copy()
        ]
    )


def _sums(places: slice, codes: Any, terms: np.ndarray) -> np.ndarray:
    if isinstance(codes, int):
        return terms.cumsum()[-1:] + 0.0
    return np.bincount(codes, terms, places.stop - places.start + 1)[1:]


@kernel
def _cross_each(x: Coded, weights: np.ndarray) -> np.ndarray:
    count, upper = x.cells.shape[1] + 1, np.zeros((len(x.offs) + 1, len(x.offs) + 1))
    places, values = np.zeros(count, np.uint64), np.ones(count)
    for row in range(len(weights)):
        for column in range(1, count):
            places[column], values[column] = _place_and_value(x, row, column - 1)
        for first in range(count):
            line, factor = upper[places[first]], weights[row] * values[first]
            for second in range(np.uint64(first), np.uint64(count)):
                line[places[second]] += factor * values[second]
    return upper


@compiled_as(_cross_each)
def coded_crossproducts(x: Coded, weights: np.ndarray) -> np.ndarray:
    """The upper triangle of `weighted_gram`, in full precision and in the order of the rows."""
    upper = np.zeros((len(x.offs) + 1, len(x.offs) + 1))
    for first, second in combinations_with_replacement([(slice(0, 1), 1, 1.0), *_columns(x)], 2):
        block, terms = upper[first[0], second[0]], weights * first[2] * second[2]
        height, width = np.add(block.shape, 1)
        pairs = np.broadcast_to(first[1] * width + second[1], len(terms))
        block[:] = np.bincount(pairs, terms, height * width).reshape(height, width)[1:, 1:]
    return upper


@inline_kernel
def _fill_row(x: Coded, row: Any) -> tuple[np.ndarray]:
    copy_into(x.offs, x.spare)
    for column in range(x.cells.shape[1]):
        start, cell = x.starts[column], x.cells[row, column]
        if x.starts[column + 1] - start == 1:
            x.spare[start] = cell
        elif cell > 0:
            x.spare[start + int(cell) - 1] = x.ons[start + int(cell) - 1]
    return (x.spare,)


@compiled_as(_fill_row)
def coded_row(x: Coded, row: Any) -> tuple[np.ndarray]:
    """One row's inputs, which last until the next is asked for."""
    return (dense(x.with_cells(x.cells[[row]]))[0],)


@inline_kernel
def gain_over_off(x: Coded, row: Any, weights: np.ndarray) -> float:
    """For compiled code: how much a row's score exceeds that of all the `offs`."""
    gain = 0.0
    for column in range(x.cells.shape[1]):
        place, value = _place_and_value(x, row, column)
        at = place - np.uint64(1)
        gain += value * (x.ons[at] - x.offs[at]) * weights[place]
    return gain

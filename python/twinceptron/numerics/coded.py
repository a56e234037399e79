"""Rows whose categories stay codes, so that work follows the table's cells and not its inputs.

A column of categories, or a term that has one, stands for many inputs, of which one at most is on
in a row. So a cell is a place among the inputs and a value. A column of numbers has one place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .blocks import aligned
from .compiler import compiled_as, inline_kernel, kernel, or_coded
from .elementwise import copy_into, pick_rows


class _Fields(NamedTuple):
    cells: np.ndarray  # the values. A row with no input on has the first input, as it is when off
    places: np.ndarray  # unsigned, so never counted from the end
    starts: np.ndarray  # each column's first input, and then the count of inputs
    offs: np.ndarray  # each input's value when it is off: 0, unless it is standardised
    spare: np.ndarray  # room for one row of inputs


class Coded(_Fields):
    """Outside a kernel, its length, shape and rows are those of the matrix that it stands for."""

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Any) -> "Coded":  # type: ignore[override]
        return Coded(self.cells[rows], self.places[rows], self.starts, self.offs, self.spare)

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
        """Which inputs have a column to themselves."""
        return self.for_inputs(np.diff(self.starts) == 1)

    def with_cells(self, cells: np.ndarray) -> "Coded":
        """Other values in the same places."""
        return Coded(cells, self.places, self.starts, self.offs, self.spare)

    def copy(self) -> "Coded":
        """With its rows together in memory."""
        return Coded(self.cells.copy(), self.places.copy(), self.starts, self.offs, self.spare)

    def for_inputs(self, of_columns: np.ndarray) -> np.ndarray:
        """From a value for each column, one for each of its inputs."""
        return of_columns.repeat(np.diff(self.starts))


Rows = np.ndarray | Coded


def coded(cells: np.ndarray, places: np.ndarray, sizes: Any) -> Coded:
    """Rows of columns that have so many inputs each."""
    starts = np.cumsum([0, *sizes])
    places = np.ascontiguousarray(places, np.uint32)
    offs = np.zeros(starts[-1])
    return Coded(np.ascontiguousarray(cells), places, starts, offs, aligned(offs))


def cells_of(x: Rows) -> np.ndarray:
    """The numbers that are held."""
    return x.cells if isinstance(x, Coded) else x


def dense(x: Rows) -> np.ndarray:
    """The matrix of inputs."""
    if not isinstance(x, Coded):
        return x
    matrix = np.tile(x.offs, (len(x), 1)) if x.offs.any() else np.zeros(x.shape)
    matrix.ravel()[x.places + np.arange(len(x))[:, None] * len(x.offs)] = x.cells
    return matrix


def stacked(parts: Sequence[Rows]) -> Rows:
    """The rows of each part in turn."""
    if len(parts) == 1:
        return parts[0]
    if not isinstance(first := parts[0], Coded):
        return np.concatenate(parts)
    cells, places = (np.concatenate([getattr(x, f) for x in parts]) for f in ("cells", "places"))
    return Coded(cells, places, first.starts, first.offs, first.spare)


def input_of(x: Rows, place: int) -> np.ndarray:
    """One column of the matrix of inputs."""
    if not isinstance(x, Coded):
        return x[:, place]
    column = int(np.searchsorted(x.starts, place, "right")) - 1
    return np.where(x.places[:, column] == place, x.cells[:, column], x.offs[place])


def only_inputs(x: Rows, kept: np.ndarray) -> Rows:
    """Rows with `offs` of 0, without the inputs that are not `kept`."""
    if not isinstance(x, Coded):
        return x.compress(kept, axis=1)
    before = np.append(0, kept.cumsum())
    sizes = np.diff(before[x.starts])
    moved = np.where(kept, before[:-1], x.for_inputs(before[x.starts[:-1]])).astype(np.uint32)
    cells, places = x.cells.compress(sizes > 0, axis=1), x.places.compress(sizes > 0, axis=1)
    cells[~kept[places]] = 0
    return coded(cells, moved[places], sizes[sizes > 0])


def with_inputs(x: Coded, at: np.ndarray, values: np.ndarray) -> Coded:
    """Rows with `offs` of 0, where some inputs get other values, and columns of their own."""
    starts = np.union1d(x.starts, [at, at + 1]).astype(np.uint32)
    parents = np.searchsorted(x.starts, starts[:-1], "right") - 1
    cells, places = x.cells.take(parents, axis=1), x.places.take(parents, axis=1)
    elsewhere = (places < starts[:-1]) | (places >= starts[1:])
    cells[elsewhere] = 0
    cells[:, np.searchsorted(starts, at)] = values
    return coded(cells, np.where(elsewhere, starts[:-1], places), np.diff(starts).tolist())


@kernel
def _pick_each(x: Coded, rows: np.ndarray) -> Coded:
    return Coded(pick_rows(x.cells, rows), pick_rows(x.places, rows), x.starts, x.offs, x.spare)


@or_coded(_pick_each)
@kernel
def rows_of(x: Any, rows: np.ndarray) -> Any:
    """x[rows], for a kernel."""
    return pick_rows(x, rows)


@inline_kernel
def _fill_row(x: Coded, row: Any) -> tuple[np.ndarray]:
    copy_into(x.offs, x.spare)
    for column in range(x.cells.shape[1]):
        x.spare[x.places[row, column]] = x.cells[row, column]
    return (x.spare,)


@compiled_as(_fill_row)
def _coded_row(x: Coded, row: Any) -> tuple[np.ndarray]:
    return (dense(x[np.array([row])])[0],)


@or_coded(_coded_row)
@inline_kernel
def row_of(x: Any, row: Any) -> tuple[np.ndarray]:
    """One row's inputs, which last until the next is asked for.

    Only an inline kernel may call it: any other would free a view that was never counted.
    """
    return (x[row],)  # an inline kernel may return a view only within a tuple

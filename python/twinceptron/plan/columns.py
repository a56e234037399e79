"""What the training rows say of one column, and how columns become a matrix of inputs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..numerics.blocks import for_each_block, rows_per_block
from ..numerics.coded import Rows, coded
from ..options import check_limit
from ..text import quoted
from .labels import find_level
from .matrices import check_values
from .spelling import EMPTY, text_order
from .values import Categories, Values


class Column(NamedTuple):
    """A column of numbers, or, given `levels`, of categories."""

    name: str
    levels: tuple[str, ...] | None = None
    baseline: bool = False  # the first level has no input of its own: it is all the others at 0
    fill: float | str | None = None  # what stands in for a missing value; None refuses one

    @property
    def width(self) -> int:
        """How many inputs it has."""
        return 1 if self.levels is None else len(self.levels) - self.baseline

    @property
    def input_names(self) -> list[str]:
        """What its inputs are called: its name, or name=level."""
        if self.levels is None:
            return [self.name]
        return [f"{self.name}={level}" for level in self.levels[self.baseline :]]


def learn_column(name: str, values: Values, baseline: bool, fills: bool, reference: Any) -> Column:
    """Gaps get the median or the most common category. Two levels need only one input."""
    if not isinstance(values, Categories):
        return Column(name, fill=_median(values) if fills else None)
    levels, fill = values.in_order(), None
    check_limit(len(levels), "categories", f"categories in column {quoted(name)}")
    if fills and len(levels) == 1 and values.codes.min() < 0:
        levels, fill = text_order([*levels, EMPTY]), EMPTY  # a tick or nothing
    elif fills and levels:
        fill = max(levels, key=dict(zip(values.levels, values.counts(), strict=True)).__getitem__)
    if reference is not None:  # which a fold's rows may lack, as they may a factor's first level
        known = values.levels + [EMPTY] * (fill == EMPTY)
        first = known[find_level(f"The reference of {quoted(name)}", reference, known)]
        levels.sort(key=lambda level: level != first)
    return Column(name, tuple(levels), len(levels) == 2 or (baseline and len(levels) > 2), fill)


def _median(values: np.ndarray) -> float:
    ordered = np.sort(values)  # NaN sorts last
    known = int(np.searchsorted(ordered, np.nan))
    return float(ordered[(known - 1) // 2] + ordered[known // 2]) / 2


def encode(columns: Sequence[Column], table: Sequence[Values], first_row: int = 0) -> Rows:
    """The inputs, from values that have no gaps, and whose levels are those of their columns."""
    names, sizes = [column.name for column in columns], [column.width for column in columns]
    cells, starts = np.empty((len(table[0]), len(columns))), np.cumsum([0, *sizes])
    places, is_coded = np.empty(cells.shape, np.uint32), max(sizes) > 1

    def fill(rows: slice) -> None:
        own_cells, own_places = (np.empty(a[rows].shape[::-1], a.dtype) for a in (cells, places))
        for at, (column, values) in enumerate(zip(columns, table, strict=True)):
            if isinstance(some := values[rows], Categories):
                own_cells[at] = some.codes >= column.baseline
                own_places[at] = np.maximum(some.codes - column.baseline, 0) + starts[at]
            else:
                own_cells[at], own_places[at] = some, starts[at]
        cells[rows] = own_cells.T
        check_values(cells[rows], names, first_row + rows.start)
        if is_coded:
            places[rows] = own_places.T

    for_each_block(fill, len(cells), max(2048, rows_per_block(len(columns))))
    return coded(cells, places, sizes) if is_coded else cells

"""A formula's terms as data, and the inputs that they make of the encoded columns."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.coded import Coded, Rows, coded
from ..numerics.elementary import log
from ..options import check_limit
from ..text import number_text, quoted
from .columns import Column
from .matrices import check_values

POWERS = tuple(f"^{power}" for power in range(2, 10))
FUNCTIONS = ("", "log", "sqrt", *POWERS)
LEAST = {"log": 2.0**-1022, "sqrt": 0.0}  # of the values that each can take


class Part(NamedTuple):
    """A column, as it is or through one of the `FUNCTIONS`."""

    column: str
    function: str = ""

    @property
    def name(self) -> str:
        """As a formula spells it."""
        if self.function in POWERS:
            return f"I({self.column}{self.function})"
        return f"{self.function}({self.column})" if self.function else self.column


Terms = tuple[tuple[Part, ...], ...]  # each is the product of its parts


def part_values(part: Part, values: np.ndarray, first_row: int | None = 0) -> np.ndarray:
    """Its function of some numbers. A plot's mesh has no rows to blame, and is held in range."""
    if part.function in LEAST:
        if first_row is not None and (low := values < LEAST[part.function]).any():
            shown, row = number_text(values[low.argmax()]), first_row + int(low.argmax()) + 1
            raise InputError(f"{part.name} has no value in row {row}, which holds {shown}")
        values = np.maximum(values, LEAST[part.function])
        return np.sqrt(values) if part.function == "sqrt" else log(values) + 0 * values
    return reduce(np.multiply, [values] * int(part.function[1:] or 1))


def term_names(columns: Sequence[Column], terms: Terms) -> list[str]:
    """What each input is called. The first part's levels change fastest, as in R."""
    names = [
        [column.input_names if column.levels else [part.name] for part, column in term]
        for term in _with_baselines(columns, terms)
    ]
    check_limit(sum(prod(map(len, term)) for term in names), "columns", "columns")
    return [":".join(each[::-1]) for term in names for each in product(*term[::-1])]


class _Factor(NamedTuple):
    """A part of a term, or the product of some: the `values` of `width` inputs."""

    values: np.ndarray  # a column for each input; or if they are coded, for the one that is on
    places: np.ndarray | int
    width: int


@np.errstate(all="ignore")  # what overflows is refused
def term_inputs(
    columns: Sequence[Column], terms: Terms, encoded: Rows, first_row: int | None
) -> Rows:
    """The inputs that the encoded columns make. They are coded if those are."""
    names, starts = [c.name for c in columns], np.cumsum([0, *(c.width for c in columns)]).tolist()

    def factor_of(part: Part, column: Column) -> _Factor:
        at = names.index(part.column)
        start, end = starts[at : at + 2]
        wants_baseline = end - start < column.width
        if isinstance(encoded, Coded):
            values, places = encoded.cells[:, at, None], encoded.places[:, at] - start
            if wants_baseline:
                values, places = np.ones(values.shape), (places + 1) * (values[:, 0] > 0)
        else:
            values, places = encoded[:, start:end].astype(np.float64), 0
            if wants_baseline:
                values = np.column_stack([1 - values.sum(axis=1), values])
        if part.function:
            values = part_values(part, values[:, 0], first_row)[:, None]
        return _Factor(values, places, column.width)

    products = [
        reduce(_crossed, [factor_of(*pair) for pair in term])
        for term in _with_baselines(columns, terms)
    ]
    cells = np.ascontiguousarray(np.hstack([each.values for each in products]))
    cells += 0.0
    if first_row is not None:
        labels = [":".join(part.name for part in term) for term in terms]
        widths = [each.values.shape[1] for each in products]
        check_values(cells, np.repeat(labels, widths).tolist(), first_row)
    if not isinstance(encoded, Coded):
        return cells
    sizes, places = [p.width for p in products], np.column_stack([p.places for p in products])
    return coded(cells, places + np.cumsum([0, *sizes[:-1]], dtype=np.uint32), sizes)


def _crossed(left: _Factor, right: _Factor) -> _Factor:
    values = (left.values[:, None] * right.values[:, :, None]).reshape(len(left.values), -1)
    return _Factor(values, left.places + left.width * right.places, left.width * right.width)


def _with_baselines(columns: Sequence[Column], terms: Terms) -> Iterator[list[tuple[Part, Column]]]:
    """R's rule: a baseline has no input only if an earlier term holds the rest of this one."""
    by_name = {column.name: column for column in columns}

    def column_of(part: Part, place: int) -> Column:
        column, rest = by_name[part.column], set(terms[place]) - {part}
        if column.levels and part.function:
            raise InputError(f"{part.name} needs numbers, but {quoted(part.column)} holds text")
        if not (column.baseline and rest) or any(rest <= set(term) for term in terms[:place]):
            return column
        return column._replace(baseline=False)

    return ([(part, column_of(part, place)) for part in term] for place, term in enumerate(terms))

"""A formula's terms as data, and the inputs that they make of the encoded columns."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.elementary import log
from ..options import check_limit
from ..text import number_text, quoted
from .columns import Column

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
        [coded.input_names if coded.levels else [part.name] for part, coded in term]
        for term in _coded(columns, terms)
    ]
    check_limit(sum(prod(map(len, term)) for term in names), "columns", "columns")
    return [":".join(each[::-1]) for term in names for each in product(*term[::-1])]


@np.errstate(all="ignore")  # what overflows is refused with the other inputs
def term_inputs(
    columns: Sequence[Column], terms: Terms, encoded: np.ndarray, first_row: int | None
) -> np.ndarray:
    """The inputs, from a matrix of the encoded columns."""
    ends = np.cumsum([column.width for column in columns])
    of_column = dict(zip([c.name for c in columns], np.split(encoded, ends[:-1], 1), strict=True))

    def inputs_of(part: Part, coded: Column) -> np.ndarray:
        own = of_column[part.column]
        if own.shape[1] < coded.width:  # the baseline is wanted too
            return np.column_stack([1 - own.sum(axis=1), own])
        return part_values(part, own[:, 0], first_row)[:, None] if part.function else own

    def crossed(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return (left[:, None] * right[:, :, None]).reshape(len(left), -1)

    parts = ([inputs_of(*pair) for pair in term] for term in _coded(columns, terms))
    return np.ascontiguousarray(np.hstack([reduce(crossed, each) for each in parts])) + 0.0


def _coded(columns: Sequence[Column], terms: Terms) -> Iterator[list[tuple[Part, Column]]]:
    """R's rule: a baseline has no input only if an earlier term holds the rest of this one."""
    by_name = {column.name: column for column in columns}

    def coded(part: Part, place: int) -> Column:
        column, rest = by_name[part.column], set(terms[place]) - {part}
        if column.levels and part.function:
            raise InputError(f"{part.name} needs numbers, but {quoted(part.column)} holds text")
        if not (column.baseline and rest) or any(rest <= set(term) for term in terms[:place]):
            return column
        return column._replace(baseline=False)

    return ([(part, coded(part, place)) for part in term] for place, term in enumerate(terms))

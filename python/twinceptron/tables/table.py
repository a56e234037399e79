"""A table in memory: named columns of numbers or of categories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..errors import InputError
from ..plan.spelling import match_spellings, tidy
from ..plan.values import Values
from ..text import listed, quoted
from .spelling import LIMITS, RULES, fold_name

Names = Sequence[str | int] | str | int


@dataclass
class Table:
    """Columns by name, with what a message needs to point at a cell."""

    columns: dict[str, Values]
    row_numbers: np.ndarray
    has_header: bool = True
    notes: list[str] = field(default_factory=list)
    empty_rows: np.ndarray = field(default_factory=lambda: np.zeros(0, int))  # by their numbers
    # A column that could not be read stops only those who use it.
    faults: dict[str, str] = field(default_factory=dict)

    def column(self, name: str) -> Values:
        """The column of exactly that name, unless it could not be read."""
        if name in self.faults:
            raise InputError(self.faults[name])
        return self.columns[name]


def column_names(header: Sequence[str]) -> list[str]:
    """Give every column a name, and refuse two of one name."""
    if len(header) > LIMITS["columns"]:
        raise InputError(f"The table has {len(header)} columns; the limit is {LIMITS['columns']}.")
    names = [
        tidy(name) or (f"column{number}" if number > 1 else RULES["row_names"])
        for number, name in enumerate(header, 1)
    ]
    repeated = [name for name, count in Counter(names).items() if count > 1]
    if repeated:
        raise InputError(f"More than one column is named {listed(repeated)}. Rename them.")
    return names


def match_names(wanted: Sequence[str], names: Sequence[str]) -> list[str | None]:
    """The column among `names` for each wanted name, if there is one."""
    return match_spellings([tidy(name) for name in wanted], names, fold_name)


def listed_names(wanted: Names) -> list[str | int]:
    """One column needs no list."""
    return [wanted] if isinstance(wanted, str | int) else list(wanted)


def find_columns(wanted: Names, names: Sequence[str]) -> list[str]:
    """The names of columns that a user gave by name or by number, from 1."""
    keys, found = listed_names(wanted), []
    for key, name in zip(keys, match_names([str(key) for key in keys], names), strict=True):
        is_position = str(key).isascii() and str(key).isdigit() and 1 <= int(key) <= len(names)
        if is_position and (name is None or not isinstance(key, str)):
            name = names[int(key) - 1]
        if name is None:
            raise InputError(
                f"There is no column {quoted(str(key))}. The columns are {listed(list(names))}."
            )
        found.append(name)
    return found

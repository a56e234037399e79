"""What a user may say about a table, to settle what its text leaves open."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..options import check_option_names
from .spelling import RULES
from .table import find_columns, match_names

READ_OPTIONS = ("encoding", "separator", "decimal", "header", "na", "categorical")


class ReadOptions:
    """The checked options of `read_table`."""

    def __init__(
        self,
        encoding: str = "utf-8",
        separator: str | None = None,
        decimal: str | None = None,
        header: bool | None = None,
        na: Sequence[str] | str = (),
        categorical: Sequence[str | int] | str | int = (),
    ) -> None:
        name = str(encoding).lower()  # as either language spells it
        self.encoding = RULES["encodings"].get(re.sub("[-_ ]", "", name), name.replace("_", "-"))
        self.separator = named_mark("separator", separator, RULES["separators"])
        self.decimal = named_mark("decimal", decimal, {"point": ".", "comma": ","})
        if header not in (None, True, False):
            raise InputError("header must be true or false.")
        self.header = header
        self.na = [na] if isinstance(na, str) else [str(word) for word in na]
        self.categorical = categorical

    def refuse_those_of_files(self) -> None:
        """A data frame has been read already."""
        if self.encoding != "utf-8" or self.separator is not None or self.header is not None:
            raise InputError("encoding, separator and header are for a file, not a data frame.")

    def text_columns(self, names: list[str], has_header: bool, needed: dict[str, bool]) -> set[str]:
        """The columns to keep as written, however much they look like numbers.

        `needed` has the columns that a fitted model asks for, and whether each holds categories.
        """
        found = zip(match_model_columns(list(needed), names, has_header), needed, strict=True)
        categories = {name for name, own_name in found if name and needed[own_name]}
        return categories | set(find_columns(self.categorical, names))


def read_options(owner: str, options: dict[str, Any]) -> ReadOptions:
    """The further options of a function that takes only those of `read_table`."""
    check_option_names(owner, options, READ_OPTIONS)
    return ReadOptions(**options)


def match_model_columns(wanted: list[str], names: list[str], has_header: bool) -> list[str | None]:
    """Columns are matched by name; by position only if they have none and are just enough."""
    if not has_header and len(names) == len(wanted):
        return list(names)
    found = match_names(wanted, names)
    taken = Counter(found)  # x must not stand for both x and X
    return [
        name if name == own or taken[name] == 1 else None
        for name, own in zip(found, wanted, strict=True)
    ]


def named_mark(option: str, value: str | None, marks: dict[str, str]) -> str | None:
    """A mark given as itself or by its name."""
    if value is None or value in marks.values():
        return value
    if value not in marks:
        raise InputError(f"--{option} must be one of {', '.join(marks)}.")
    return marks[value]

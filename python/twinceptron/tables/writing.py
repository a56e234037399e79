"""Writing CSV that a spreadsheet or a terminal shows as it is."""

import os
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..errors import InputError
from ..paths import write_whole
from ..plan.values import as_categories, named_columns, plain, row_count
from ..text import exact_text, label_text, printable
from .spelling import matches


def write_table(data: Any, path: str | os.PathLike) -> None:
    """Write a CSV file whose numbers `read_table` reads back exactly, in either language.

    A gap is an empty cell. Text that a spreadsheet would run as a formula gets an apostrophe.

    Parameters
    ----------
    data : data frame or dict
        The columns.
    path : path
        The file, which is written whole or not at all.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_table({"x": [0.1, 0.1 + 0.2]}, path := pathlib.Path(folder, "table.csv"))
    ...     path.read_text().split()
    ['x', '0.1', '0.30000000000000004']
    """
    if not (table := named_columns(data)):
        raise InputError("The data must be a data frame or a dict of columns.")
    columns = {name: _cells_of(column) for name, column in table.items()}
    row_count(list(columns.values()))
    write_whole(csv_text(columns) + "\n", path)


def _cells_of(column: Any) -> np.ndarray:
    is_plain = hasattr(column, "dtype") and np.ndim(column) == 1
    if is_plain and (numbers := np.asarray(column)).dtype.kind in "iuf":
        return numbers
    return plain(as_categories(column))


def csv_cell(text: str) -> str:
    """One text cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = "\n".join(printable(line) for line in text.split("\n"))
    if re.match(r"(?s)[-+=@].", text) and not matches("point_number", text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\n]', text) else text


def csv_text(columns: dict[str, np.ndarray]) -> str:
    """A header and a line for each row. No line is blank, as readers would skip it."""
    cells = [[csv_cell(name), *column_cells(column)] for name, column in columns.items()]
    return "\n".join(",".join(row) or '""' for row in zip(*cells, strict=True))


def column_cells(column: np.ndarray) -> Iterable[str]:
    """Numbers exactly, and each distinct label made safe once."""
    values = column.tolist()
    if column.dtype.kind == "f":
        return (exact_text(value) if value == value else "" for value in values)
    cells = {label: csv_cell(label_text(label)) for label in set(values)} | {None: ""}
    return map(cells.__getitem__, values)

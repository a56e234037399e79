"""Writing CSV that a spreadsheet or a terminal shows as it is."""

import re
from collections.abc import Iterable

import numpy as np

from ..text import exact_text, label_text, printable
from .spelling import matches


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

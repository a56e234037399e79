"""Where the table is in a file's text: its separator, its header and its decimal mark.

Everything here is decided from the first rows, by rules that R shares, so that neither
language's reader is left to guess.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from ..plan.spelling import tidy
from .header import is_header
from .spelling import RULES, is_number, matches

QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'
# A quote that opens a cell hides line breaks; a quote elsewhere (5" disk) is only a character.
ROW = re.compile(rf'(?:(?<![^\n\t;|, ]){QUOTED}(?=[\n\t;|, ])|[^\n"]++|")*+\n'.encode())


@dataclass
class Layout:
    """The place and shape of a table. Its data starts `start` bytes into the text."""

    header: list[str]
    has_header: bool
    title_rows: int
    first_row_number: int
    start: int
    sample: list[list[str]]


def first_rows(text: bytes) -> list[str]:
    """The rows that the layout is decided from, each with its line break."""
    return [found[0].decode() for found in islice(ROW.finditer(text), RULES["sample_rows"])]


def refuse_other_formats(rows: list[str]) -> None:
    """Name what a file is, if it would only seem to be a table."""
    for name, message in RULES["other_formats"].items():
        if matches(name, "".join(rows)):
            raise InputError(message)


def find_separator(rows: list[str]) -> str:
    """The separator that splits the most rows into one same number of cells."""
    bare = [re.sub(QUOTED, "q", row).strip(" \n") for row in rows if row.strip(" \t\n")]
    bare = [row for row in bare if not matches("remark", row)] or bare

    def agreeing(separator: str) -> int:
        widths = Counter(len(re.findall(separator, row)) for row in bare)
        return max((count for width, count in widths.items() if width > 0), default=0)

    marks = [mark for mark in RULES["separators"].values() if mark != " "]
    best = max(marks, key=lambda mark: agreeing(re.escape(mark)))
    fit, spaced = agreeing(re.escape(best)), agreeing("[ \t]+")
    if (
        best == "\t"
        and spaced >= fit
        and 2 * sum(matches("numbers_apart", row) for row in bare) > fit > 0
    ):
        return " "  # a tab is then only one more space
    return " " if 2 * fit <= len(bare) < 2 * spaced and "," not in bare[-1] else best


def split_row(row: str, separator: str) -> list[str]:
    """The cells of one row, without their quotes and padding."""
    cells = re.findall(rf"(?: *({QUOTED}) *|([^{separator}\n]*))[{separator}\n]", row)
    return [tidy(inside[1:-1].replace('""', '"') if inside else bare) for inside, bare in cells]


def find_layout(
    rows: list[str], separator: str, header: bool | None, expected: Sequence[str]
) -> Layout:
    """Find the first row of the table, below any title, and tell whether it is a header."""
    split = {at: split_row(row, separator) for at, row in enumerate(rows)}
    cells = {at: row for at, row in split.items() if any(row)}
    if not cells:
        raise InputError("The file is empty.")
    width = table_width(list(cells.values()))

    def below(top: int) -> list[list[str]]:
        return [(row + [""] * width)[:width] for at, row in cells.items() if at > top]

    # A title fills at most half of a row. An empty corner is the header of row names.
    full = [at for at, row in cells.items() if 2 * (1 + sum(map(bool, row[1:]))) > width]
    top = next((at for at in full if len(cells[at]) >= width), min(cells))
    if header is False or not (header or is_header(cells[top][:width], below(top), expected)):
        # With no header to go by, rows with gaps or of the wrong length must not pass as titles.
        top = min([top, *full, *(at for at in cells if any(map(is_number, cells[at])))])
    has_header = is_header(cells[top][:width], below(top), expected) if header is None else header

    names = [f"column{number}" for number in range(1, width + 1)]
    if has_header:
        names = cells[top][: max(width, extent(cells[top]))]
        if len(names) == width - 1 and all(rows[at][0] == '"' for at in cells if at >= top):
            names = ["", *names]  # as R's write.table does
    first = top + has_header
    title_rows = sum(at < top for at in cells)
    start = len("".join(rows[:first]).encode())
    return Layout(names, has_header, title_rows, first + 1, start, below(first - 1))


def table_width(rows: list[list[str]]) -> int:
    """The number of columns, less any after the last that holds anything."""
    lengths = Counter(map(len, rows))
    usual = max(lengths, key=lambda length: (lengths[length], length))
    return max(extent(row) for row in rows if len(row) == usual)


def extent(row: list[str]) -> int:
    """The position of the last cell that holds anything."""
    return max((number for number, cell in enumerate(row, 1) if cell), default=0)


def usual_decimal_mark(sample: list[list[str]]) -> str:
    """A comma if some numbers can only have a decimal comma and none a decimal point."""
    cells = {cell for row in sample for cell in row}
    if not any("," in cell for cell in cells):
        return "."
    fits = {(matches("point_number", cell), matches("comma_number", cell)) for cell in cells}
    return "," if (False, True) in fits and (True, False) not in fits else "."

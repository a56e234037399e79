"""Where the table is in a file's text: its separator, its header and its decimal mark.

Everything here is decided from the first rows, by rules that R shares, so that neither
language's reader is left to guess.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from ..errors import InputError
from ..plan.spelling import tidy
from .spelling import MISSING_NUMBER, RULES, is_number, matches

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


def find_separator(rows: list[str]) -> str:
    """The separator that splits the most rows into one same number of cells."""
    bare = [re.sub(QUOTED, "q", row).strip(" \n") for row in rows if row.strip(" \t\n")]

    def agreeing(separator: str) -> int:
        widths = Counter(len(re.findall(separator, row)) for row in bare)
        return max((count for width, count in widths.items() if width > 0), default=0)

    marks = [mark for mark in RULES["separators"].values() if mark != " "]
    best = max(marks, key=lambda mark: agreeing(re.escape(mark)))
    fit = agreeing(re.escape(best))
    if 2 * fit <= len(bare) < 2 * agreeing("[ \t]+") and "," not in bare[-1]:
        return " "
    return best


def split_row(row: str, separator: str) -> list[str]:
    """The cells of one row, without their quotes and padding."""
    cells = re.findall(rf"(?: *({QUOTED}) *|([^{separator}\n]*))[{separator}\n]", row)
    return [tidy(inside[1:-1].replace('""', '"') if inside else bare) for inside, bare in cells]


def find_layout(rows: list[str], separator: str, header: bool | None) -> Layout:
    """Find the first row of the table, below any title, and tell whether it is a header."""
    split = {at: split_row(row, separator) for at, row in enumerate(rows)}
    cells = {at: row for at, row in split.items() if any(row)}
    if not cells:
        raise InputError("The file is empty.")
    lengths = Counter(len(row) for row in cells.values())
    usual = max(lengths, key=lambda length: (lengths[length], length))
    width = max(extent(row) for row in cells.values() if len(row) == usual)

    def below(top: int) -> list[list[str]]:
        return [(row + [""] * width)[:width] for at, row in cells.items() if at > top]

    # A title fills at most half of a row. An empty corner is the header of row names.
    full = [at for at, row in cells.items() if 2 * (1 + sum(map(bool, row[1:]))) > width]
    top = next((at for at in full if len(cells[at]) >= width), min(cells))
    if header is False or not (header or is_header(cells[top][:width], below(top))):
        # With no header to go by, rows with gaps or of the wrong length must not pass as titles.
        top = min([top, *full, *(at for at in cells if any(map(is_number, cells[at])))])
    has_header = is_header(cells[top][:width], below(top)) if header is None else header

    names = [f"column{number}" for number in range(1, width + 1)]
    if has_header:
        names = cells[top][: max(width, extent(cells[top]))]
        names[0] = names[0].removeprefix("# ")  # as numpy.savetxt writes it
        if len(names) == width - 1 and all(rows[at][0] == '"' for at in cells if at >= top):
            names = ["", *names]  # as R's write.table does
    first = top + has_header
    title_rows = sum(at < top for at in cells)
    start = len("".join(rows[:first]).encode())
    return Layout(names, has_header, title_rows, first + 1, start, below(first - 1))


def extent(row: list[str]) -> int:
    """The position of the last cell that holds anything."""
    return max((number for number, cell in enumerate(row, 1) if cell), default=0)


def is_header(first: list[str], rest: list[list[str]]) -> bool:
    """Whether `first` names the columns of `rest`, rather than being one more row of them."""
    columns = list(zip(first, zip(*(rest or [first]), strict=True), strict=False))
    over_numbers = [cell for cell, column in columns if holds_numbers(column)]
    numbers = [cell for cell in over_numbers if is_number(cell)]
    words = [cell for cell in over_numbers if cell.lower() not in MISSING_NUMBER]
    has_words = len(words) > len(numbers)
    labels = [(cell, column) for cell, column in columns if cell and not holds_numbers(column)]
    recurs = [cell in column for cell, column in labels if rest]
    if not numbers:
        return has_words or 2 * sum(recurs) <= len(recurs)
    if counts_up(numbers):  # years, or pandas' 0, 1, 2
        if has_words or not all(recurs):
            return True
    elif not has_words:
        return False
    raise InputError(
        "The first row could be column names or data. Say which with --header yes or --header no."
    )


def holds_numbers(cells: tuple[str, ...]) -> bool:
    """Whether most of the values among `cells` are numbers."""
    values = [cell for cell in cells if cell.lower() not in MISSING_NUMBER]
    return 2 * sum(map(is_number, values)) > len(values)


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are three or more whole numbers, each one more than the last."""
    if len(cells) < 3 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        return False
    return all(int(left) + 1 == int(right) for left, right in pairwise(cells))


def usual_decimal_mark(sample: list[list[str]]) -> str:
    """A comma if some numbers can only have a decimal comma and none a decimal point."""
    cells = {cell for row in sample for cell in row}
    if not any("," in cell for cell in cells):
        return "."
    fits = {(matches("point_number", cell), matches("comma_number", cell)) for cell in cells}
    return "," if (False, True) in fits and (True, False) not in fits else "."

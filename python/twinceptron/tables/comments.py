"""Rows that begin with #. Each is a comment, unless it could be a row of the table."""

import re
from typing import NamedTuple

from .header import holds_numbers
from .layout import QUOTED, extent, first_rows, split_row, table_width
from .spelling import MISSING_NUMBER, is_number, matches

# A quoted cell is matched only to be passed over: a line within it may begin with # too.
HASH_ROW = re.compile(rf"(?<![^\n\t;|, ]){QUOTED}(?=[\n\t;|, ])|(?m:^(#.*\n))".encode())
BLANK = b" \n"  # what a comment becomes, so that the rows keep their numbers


class Shape(NamedTuple):
    """What the table's rows are like: for each column, whether it holds numbers."""

    are_numbers: list[bool]

    def is_as_wide(self, cells: list[str]) -> bool:
        """Whether a row has a cell for each column, and nothing after them."""
        return extent(cells) <= len(self.are_numbers) <= len(cells)

    def fits(self, cells: list[str]) -> bool:
        """Whether a row could be data."""
        over_numbers = [cell for cell, is_so in zip(cells, self.are_numbers, strict=False) if is_so]
        are_values = all(is_number(cell) or cell.lower() in MISSING_NUMBER for cell in over_numbers)
        return self.is_as_wide(cells) and any(cells[1:]) and are_values

    def is_comment(self, cells: list[str]) -> bool:
        """Without a space after the #, as in #ff0000, only a row of one cell is a comment."""
        if matches("remark", cells[0]):
            return not self.fits(cells)
        return cells[0].startswith("#") and len(cells) == 1 < len(self.are_numbers)


def without_comments(text: bytes, separator: str, header: bool | None) -> tuple[bytes, int]:
    """The text with blank rows for its comments, and their number. One may become the header."""
    if b"#" not in text or not (text.startswith(b"#") or b"\n#" in text):
        return text, 0
    rows = first_rows(text)
    cells = [split_row(row, separator) for row in rows]
    plain = [row for row in cells if any(row) and not matches("remark", row[0])]
    if not plain:
        return text, 0
    width, count = table_width(plain), 0
    columns = zip(*(row[:width] for row in plain if len(row) >= width), strict=True)
    shape = Shape(list(map(holds_numbers, columns)))

    def blanked(found: re.Match) -> bytes:
        nonlocal count
        is_comment = bool(found[1]) and shape.is_comment(split_row(found[1].decode(), separator))
        count += is_comment
        return BLANK if is_comment else found[0]

    if header is False or (named := _header_comment(cells, shape)) is None:
        return HASH_ROW.sub(blanked, text), count
    at, names = named
    above, below = ("".join(rows[:end]).encode() for end in (at, at + 1))
    line = separator.join('"' + name.replace('"', '""') + '"' for name in names) + "\n"
    parts = HASH_ROW.sub(blanked, above), line.encode(), HASH_ROW.sub(blanked, text[len(below) :])
    return b"".join(parts), count


def _header_comment(cells: list[list[str]], shape: Shape) -> tuple[int, list[str]] | None:
    """Where a comment names the columns right above the data, as numpy writes it, and the names."""
    filled = [at for at, row in enumerate(cells) if any(row)]
    top = next(
        at for at in filled if shape.is_as_wide(cells[at]) and not matches("remark", cells[at][0])
    )
    if top == filled[0] or not shape.fits(cells[top]):
        return None
    at = filled[filled.index(top) - 1]
    names = cells[at][: extent(cells[at])]
    if not matches("remark", names[0]):
        return None
    names[0] = re.sub("^#+ +", "", names[0])
    names = names[1:] if len(names) > len(shape.are_numbers) and not names[0].strip("#") else names
    is_data = any(shape.are_numbers) and shape.fits(names)
    return (at, names) if len(names) == len(shape.are_numbers) and not is_data else None

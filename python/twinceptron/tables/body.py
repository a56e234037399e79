"""The rows below the header, checked and put in the one form that both readers agree on.

A file is held as UTF-8 bytes, and a plain one is never copied: copies cost more than parsing.
"""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..numerics.blocks import each_block
from ..text import counted
from .layout import QUOTED, Layout
from .spelling import matches

BYTES_AT_A_TIME = 2**19


@dataclass
class Body:
    """Text for the reader, where its rows start, their lengths, and which of them hold data."""

    text: bytes
    start: int
    is_quoted: bool
    lengths: np.ndarray
    is_data: np.ndarray
    is_empty: np.ndarray  # a record with all its cells, but nothing in them, before the last
    has_totals: bool


def spaces_to_tabs(text: bytes) -> bytes:
    """Turn columns lined up with spaces into tab-separated ones."""
    pieces = re.split(rb'("[^"\n]*")', text)
    pieces[::2] = [re.sub(rb"[ \t]+", b"\t", piece) for piece in pieces[::2]]
    return b"".join(pieces).replace(b"\t\n", b"\n").replace(b"\n\t", b"\n").removeprefix(b"\t")


def check_body(text: bytes, separator: str, layout: Layout) -> Body:
    """Refuse ragged rows and broken quotes, which readers repair each in their own way."""
    start, mark, width = layout.start, separator.encode(), len(layout.header)
    outline, quoted_cells = text, 0
    if text.find(b'"', start) >= 0:
        text, start = text[start:], 0
        if b'" ' in text or b' "' in text:
            padded = rf"(?<![^{separator}\n]) *({QUOTED}) *(?=[{separator}\n])"
            text = re.sub(padded.encode(), rb"\1", text)
        cell = rf'"(?<![^{separator}\n]"){QUOTED[1:]}(?=[{separator}\n])'
        outline, quoted_cells = re.subn(cell.encode(), b"q", text)

    bounds, lengths = measure_rows(outline, start, mark)
    if quoted_cells and b'"' in outline:
        stray = np.searchsorted(bounds, outline.index(b'"'), "right") - 1
        raise InputError(
            f"Row {layout.first_row_number + stray} has a stray quote. "
            'Put the whole cell in quotes, and write each quote inside it twice ("").'
        )

    def filled_part(at: int) -> bytes:
        return outline[bounds[at] : bounds[at + 1]].rstrip(nothing)

    nothing = mark + b" \t\n"
    first_bytes = np.frombuffer(outline, np.uint8)[bounds[:-1]]
    is_data = ~np.isin(first_bytes, list(nothing))
    for at in np.flatnonzero(~is_data | (lengths != width)).tolist():
        is_data[at] = filled_part(at) != b""
        if is_data[at] and (lengths[at] < width or filled_part(at).count(mark) >= width):
            raise InputError(
                f"Row {layout.first_row_number + at} has {counted(lengths[at], 'cell')}, but the "
                f"table has {counted(width, 'column')}. Mend the row, or check --separator"
                + (
                    "; for runs of tabs and spaces, use --separator space."
                    if mark == b"\t"
                    else "."
                )
            )
    if not is_data.any():
        raise InputError("The file has no rows of data.")

    others, last = np.split(np.flatnonzero(is_data), [-1])
    word = filled_part(last.item()).split(mark)[0]
    may_be_totals = len(others) > 0 and matches("totals", word.decode())
    has_totals = may_be_totals and not any(outline.startswith(word, at) for at in bounds[others])
    is_data[last] = not has_totals
    is_empty = ~is_data & (lengths >= width if width > 1 else first_bytes == ord("\n"))
    is_empty[others[-1] if has_totals else last.item() :] = False
    return Body(text, start, quoted_cells > 0, lengths, is_data, is_empty, has_totals)


def measure_rows(text: bytes, start: int, mark: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Where the rows from `start` begin and the last one ends, and how many cells each has."""
    codes = np.frombuffer(text, np.uint8, offset=start)

    def measure(block: slice) -> tuple[np.ndarray, np.ndarray, int]:
        ends, marks = (np.flatnonzero(codes[block] == code) for code in b"\n" + mark)
        return start + block.start + ends + 1, np.searchsorted(marks, ends), len(marks)

    bounds, marks_before, passed = [np.array([start])], [np.array([0])], 0
    for ends, before, marks in each_block(measure, len(codes), BYTES_AT_A_TIME):
        bounds.append(ends)
        marks_before.append(passed + before)
        passed += marks
    return np.concatenate(bounds), np.diff(np.concatenate(marks_before)) + 1

"""Numbers, labels and tables as plain text, the same as R prints them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np


def number_text(value: float, size: float = 0.0, digits: int = 6) -> str:
    """Six digits. What is only rounding error beside `size` is shown as 0."""
    return "0" if abs(value) <= size * 2.0**-40 else f"{value:.{digits}g}"


def exact_text(number: float) -> str:
    """15 digits where they read back exactly, otherwise 17."""
    short = f"{number + 0.0:.15g}".replace("inf", "Inf")
    return short if float(short) == number else f"{number:.17g}"


def label_text(label: Any) -> str:
    """A label or a category as both languages spell it."""
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    return exact_text(float(label)) if isinstance(label, float | np.floating) else str(label)


def vector_text(values: Iterable[float]) -> str:
    """Numbers with commas between, such as weights."""
    values = list(values)
    size = max(map(abs, values))
    return ", ".join(number_text(value, size) for value in values)


def table_lines(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """Cells in aligned columns."""
    table = [list(map(printable, row)) for row in [header, *rows]]
    widths = [max(map(display_width, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in table]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))


def display_width(text: str) -> int:
    """The cells that text takes in a terminal: two for Hangul, say, and none for an accent."""
    if text.isascii():
        return len(text)
    letters = [each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf")]
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", text)


def quoted(text: str) -> str:
    """A user's text as it appears in a message."""
    return f"'{printable(text if len(text) <= 60 else text[:57] + '...')}'"


def listed(texts: Sequence[str]) -> str:
    """The first few of a user's texts, as they appear in a message."""
    shown = ", ".join(quoted(text) for text in texts[:12])
    return shown if len(texts) <= 12 else f"{shown} and {len(texts) - 12} more"


def counted(count: int, noun: str) -> str:
    """`1 row`, `2 rows`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"

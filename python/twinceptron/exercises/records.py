"""Class lists and tables of answers. They are read line by line, so a bad line spoils no other."""

import csv
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..tables.reading import read_text
from ..text import label_text

Record = dict[str, str]
SURPLUS = " "  # the key of what a line has beyond the header's columns
NAME_HEADINGS = {
    **dict.fromkeys(["name", "names", "student", "students", "student_name", "full_name"], "name"),
    **dict.fromkeys(["first_name", "firstname", "given_name", "forename"], "first"),
    **dict.fromkeys(["last_name", "lastname", "family_name", "surname"], "last"),
}


def words_of(text: str) -> list[str]:
    """Its runs of letters and digits, in small letters."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def lines_of(source: Any, encoding: str) -> list[str]:
    """A file's lines, or those that a data frame or a dict of columns would have."""
    if isinstance(source, str | os.PathLike):
        return read_text(Path(source), encoding).decode().split("\n")
    if not hasattr(source, "columns") and not hasattr(source, "keys"):
        raise InputError("The table must be a file's path, a data frame or a dict of columns.")
    names = list(getattr(source, "columns", source))
    rows = [names, *zip(*(source[name] for name in names), strict=True)]
    return [",".join(map(_quoted_cell, row)) for row in rows]


def _quoted_cell(value: Any) -> str:
    text = "" if str(value) in ("None", "nan", "<NA>") else " ".join(label_text(value).split())
    return '"' + text.replace('"', '""') + '"'


def records_of(lines: list[str], is_header: Callable[[set[str]], bool]) -> list[Record] | None:
    """The lines below the first header that are not empty, by its headings in small letters."""
    for place, line in enumerate(lines[:50]):
        for separator in sorted(",;\t|", key=line.count, reverse=True):
            headings = ["_".join(words_of(cell)) for cell in _cells(line, separator)]
            headings = [NAME_HEADINGS.get(heading, heading) for heading in headings]
            if is_header(set(headings)):
                separator = separator if separator in line else "\t"  # Lovelace, Ada is one name
                rows = (_cells(later, separator) for later in lines[place + 1 :] if later != line)
                return [_record(headings, cells) for cells in rows if any(cells)]
    return None


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _record(headings: list[str], cells: list[str]) -> Record:
    record = dict(zip(headings, [*cells, *[""] * len(headings)], strict=False))
    if "name" not in record and {"first", "last"} & {*record}:
        record["name"] = f"{record.get('first', '')} {record.get('last', '')}".strip()
    return record | {SURPLUS: "".join(cells[len(headings) :])}


def class_list(path: Any, encoding: str) -> list[str]:
    """The names in a table that has a heading for them, or else one on each line."""
    lines = lines_of(path, encoding)
    if broken := [at for at, line in enumerate(lines, 1) if line.count('"') % 2]:
        raise InputError(f"Line {broken[0]} of the class list has a quote that it does not close.")
    records = records_of(lines, lambda headings: bool({"name", "first", "last"} & headings))
    if records is None:
        if any(re.search(r"[;\t|]|,.*,|,\S|\d,", line.strip().rstrip(",;")) for line in lines):
            raise InputError("The class list has several columns: head the one of names 'name'.")
        return [name for line in lines for name in _cells(line.strip().rstrip(",;"), "\t") if name]
    if any(record[SURPLUS] or not record["name"] for record in records):
        raise InputError(
            "The class list has a row with no name, or with more cells than its header."
        )
    return [record["name"] for record in records]

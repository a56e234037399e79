"""Writes an exercise's or a marking's files, and never over anything."""

import os
from pathlib import Path

from ..errors import InputError
from ..tables.writing import csv_cell
from ..text import printable


def write_new(folder: str | os.PathLike, files: dict[str, str], replaces: bool) -> None:
    """A file may be there already only if it is the same, or if the user says that it `replaces`.

    A key may be all that is left of a class's sheets, and a table may have been filled in.
    """
    contents = {Path(folder, name): text.encode(errors="replace") for name, text in files.items()}
    for path, data in contents.items():
        if not replaces and path.exists() and path.read_bytes() != data:
            shown = printable(str(path))
            raise InputError(
                f"{shown} exists, and differs. Choose another --out, or say --replace."
            )
    for path, data in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def spreadsheet(header: list[str], rows: list[list]) -> str:
    """CSV in which text stays text. Its first mark tells Excel that it is UTF-8."""
    cells = [
        [csv_cell("" if cell is None else str(cell)) for cell in row] for row in [header, *rows]
    ]
    return "\ufeff" + "".join(",".join(row) + "\n" for row in cells)

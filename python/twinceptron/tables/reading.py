"""Reading a text file into a table, with polars."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from ..errors import InputError
from ..text import counted, printable
from .body import Body, check_body, spaces_to_tabs
from .cells import Spelling, add_column, as_words
from .comments import without_comments
from .header import holds_numbers, refuse_repeated_header
from .layout import (
    find_layout,
    find_separator,
    first_rows,
    refuse_other_formats,
    usual_decimal_mark,
)
from .options import ReadOptions
from .spelling import LIMITS, RULES
from .table import Table, column_names


def read_file(
    path: str | os.PathLike, options: ReadOptions, needed: dict[str, bool], expected: Sequence[str]
) -> Table:
    """Read a delimited text file by the rules in docs/data.md."""
    text = read_text(Path(path), options.encoding)
    if options.separator is None:
        refuse_other_formats(first_rows(text))
    separator = options.separator or find_separator(first_rows(text))
    if separator == " ":
        text, separator = spaces_to_tabs(text), "\t"
    text, comments = without_comments(text, separator, options.header)
    layout = find_layout(first_rows(text), separator, options.header, expected)
    names = column_names(layout.header)
    body = check_body(text, separator, layout)

    table = Table({}, layout.first_row_number + np.flatnonzero(body.is_data), layout.has_header)
    table.empty_rows = layout.first_row_number + np.flatnonzero(body.is_empty)
    if comments:
        table.notes.append(f"Skipped {counted(comments, 'comment')} marked with #.")
    if layout.title_rows:
        table.notes.append(f"Skipped {counted(layout.title_rows, 'row')} above the table.")
    if not layout.has_header:
        table.notes.append("The file has no header, so its columns are column1, column2 and so on.")
    if body.has_totals:
        table.notes.append("Skipped the last row, which holds totals.")

    mark = options.decimal or usual_decimal_mark(layout.sample)
    spelling = Spelling(options.na, options.decimal, mark)
    as_written = options.text_columns(names, layout.has_header, needed)
    plain = []
    if mark == "." and not options.na:
        sampled = zip(names, zip(*layout.sample, strict=True), strict=False)
        plain = [name for name, cells in sampled if name not in as_written and holds_numbers(cells)]
    columns = read_columns(body, separator, names, plain)
    del text, body  # the memory of a large file serves again for its numbers
    for name, cells in columns.items():
        if name in as_written:
            table.columns[name] = as_words(cells, [""])
        elif cells.dtype == pl.String:
            add_column(table, name, cells, spelling)
        else:
            numbers = np.concatenate([chunk.to_numpy() for chunk in cells.get_chunks()])
            add_column(table, name, np.add(numbers, 0.0, out=numbers), spelling)  # -0 + 0 is 0
    if layout.has_header:
        refuse_repeated_header(table)
    return table


def read_text(path: Path, encoding: str) -> bytes:
    """The file's text as UTF-8, with one kind of line break and one after the last row."""
    shown = printable(str(path))
    if path.suffix[1:].lower() in RULES["workbooks"]:
        raise InputError(f"{shown} is a workbook. Save the sheet as CSV and give that file.")
    try:
        if path.stat().st_size > LIMITS["file_bytes"]:
            raise InputError(f"{shown} is over the limit of {LIMITS['file_bytes']} bytes.")
        text = path.read_bytes()
        if not (encoding == "utf-8" and text.isascii()):  # which is UTF-8 already
            text = text.decode(encoding).removeprefix("\ufeff").encode()
    except OSError:
        raise InputError(f"Cannot read {shown}: no such file, or no permission.") from None
    except LookupError:
        raise InputError(f"--encoding {printable(encoding)} is not a known encoding.") from None
    except UnicodeError:
        text = b"\0"
    if b"\0" in text:
        raise InputError(
            f"{shown} is not {encoding} text. If it is text, name its encoding with --encoding, "
            "such as cp1252, cp949 or utf-16."
        )
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text if text.endswith(b"\n") else text + b"\n"


def read_columns(
    body: Body, separator: str, names: list[str], plain: Sequence[str]
) -> dict[str, pl.Series]:
    """Columns in `plain` as numbers if polars can parse every cell, and all others as text."""
    keys = [f"column_{number + 1}" for number in range(body.lengths.max())]
    source, skipped, has_header = body.text, body.text.count(b"\n", 0, body.start), False
    # polars takes the width from the first line, and is misled by quotes in the lines it skips.
    if body.lengths[0] < len(keys) or b'"' in source[: body.start] or not body.is_data[0]:
        source = separator.join(keys).encode() + b"\n" + source[body.start :]
        skipped, has_header = 0, True

    def read(wanted: set[str], numbers: set[str]) -> dict[str, pl.Series]:
        named = {key: name for key, name in zip(keys, names, strict=False) if name in wanted}
        frame = pl.read_csv(
            source,
            has_header=has_header,
            skip_lines=skipped,
            separator=separator,
            quote_char='"' if body.is_quoted else None,
            schema={key: pl.Float64 if named.get(key) in numbers else pl.String for key in keys},
            columns=list(named),
            ignore_errors=True,
        )
        frame = frame if body.is_data.all() else frame.filter(body.is_data)
        return {name: frame[key] for key, name in named.items()}

    columns = read(set(names), set(plain))
    failed = {name for name in plain if not columns[name].is_finite().all(ignore_nulls=False)}
    return columns | read(failed, set()) if failed else columns

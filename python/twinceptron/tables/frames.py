"""From a pandas or polars data frame, or a dict of columns, to a table."""

from typing import Any

import numpy as np
import polars as pl

from ..errors import InputError
from ..plan.values import Categories, as_categories, as_values, row_count
from .cells import Spelling, add_column, tidied
from .forks import claim_polars
from .options import ReadOptions
from .table import Table, column_names


def read_frame(frame: Any, options: ReadOptions, needed: dict[str, bool]) -> Table:
    """Text in a frame goes by the same rules as text in a file."""
    if not hasattr(frame, "columns") and not hasattr(frame, "keys"):
        raise InputError("The data must be a file's path, a data frame or a dict of columns.")
    keys = list(frame.columns if hasattr(frame, "columns") else frame)
    names = column_names([str(key) for key in keys])
    options.refuse_those_of_files()
    as_written = options.text_columns(names, True, needed)
    columns = {}
    for key, name in zip(keys, names, strict=True):
        if str(getattr(frame[key], "dtype", "")).lower().startswith(("categor", "enum")):
            as_written.add(name)
        as_text = name in as_written or options.na
        columns[name] = as_categories(frame[key]) if as_text else as_values(frame[key], name, True)
    if not (rows := row_count(list(columns.values()))):
        raise InputError("The table has no rows of data.")

    table, spelling = Table({}, np.arange(1, rows + 1)), Spelling(options.na, options.decimal)
    for name, values in columns.items():
        if not isinstance(values, Categories):
            add_column(table, name, values.astype(float) + 0.0, spelling)
        elif name in as_written:
            table.columns[name] = tidied(values, [""])
        else:
            claim_polars()
            add_column(table, name, pl.Series([*values.levels, ""]).gather(values.codes), spelling)
    return table

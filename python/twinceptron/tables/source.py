"""The one way in for tables, whether they are files or data frames."""

import os
from typing import Any

import numpy as np

from ..plan.values import plain
from .options import ReadOptions, read_options
from .table import Table


def open_table(data: Any, options: ReadOptions, needed: dict[str, bool] | None = None) -> Table:
    """A table from a file's path or a data frame."""
    # Imported here, as they bring in polars.
    from .frames import read_frame
    from .reading import read_file

    read = read_file if isinstance(data, str | os.PathLike) else read_frame
    return read(data, options, needed or {})


def read_table(path: str | os.PathLike, **options: Any) -> dict[str, np.ndarray]:
    """Read a text table as people save it, to the same values as R's `read_table()`.

    The separator, the decimal mark, a title and the header are found from the first rows.
    What is ambiguous raises `InputError`, which names the option that settles it.

    Args:
        path: A file with commas, semicolons, tabs, bars or spaces between its cells.
        **options: `encoding` (UTF-8 by default); `separator`; `decimal` ("point" or "comma");
            `header` (True or False); `na`, more words that mean missing; and `categorical`,
            columns to keep as text.

    Returns:
        An array for each column name: float64 with NaN for missing numbers, or text with None.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "marks.csv")
    ...     _ = path.write_text("Spring term\\nhours;passed\\n3,5;yes\\n;no\\n")
    ...     read_table(path)
    {'hours': array([3.5, nan]), 'passed': array(['yes', 'no'], dtype=object)}
    """
    table = open_table(path, read_options("read_table", options))
    return {name: plain(table.column(name)) for name in table.columns}

"""The one way in for tables, whether they are files or data frames."""

import os
from typing import Any

import numpy as np

from ..plan.values import plain
from .forks import claim_polars
from .options import ReadOptions, read_options
from .spelling import is_number
from .table import Table


def open_table(
    data: Any, options: ReadOptions, needed: dict[str, bool] | None = None, target: Any = None
) -> Table:
    """A table from a file's path or a data frame.

    Finding the `needed` columns of a model, or a `target`, in a first row shows it to be a header.
    """
    # Imported here, as they bring in polars.
    from .frames import read_frame
    from .reading import read_file

    needed = needed or {}
    if not isinstance(data, str | os.PathLike):
        return read_frame(data, options, needed)
    claim_polars()
    is_name = isinstance(target, str) and not is_number(target)
    return read_file(data, options, needed, [target] if is_name else list(needed))


def read_table(path: str | os.PathLike, **options: Any) -> dict[str, np.ndarray]:
    """Read a text table as people save it, to the same values as R's `read_table()`.

    The separator, the decimal mark, a title, comments and the header are found from the first rows.

    Parameters
    ----------
    path : path
        A file with commas, semicolons, tabs, bars or spaces between its cells.
    **options
        `encoding`, "utf-8" by default; `separator`, as a mark or its name; `decimal`, "point" or
        "comma"; `header`, True or False; `na`, more words that mean missing; and `categorical`, the
        columns to keep as text.

    Returns
    -------
    dict of ndarray
        For each column, float64 with NaN for a gap, or text with None.

    Raises
    ------
    InputError
        The file is ambiguous. The message names the option that settles it.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "marks.csv")
    ...     _ = path.write_text("Spring term\\nhours;passed\\n3,5;yes\\n;no\\n")
    ...     read_table(path)
    {'hours': array([3.5, nan]), 'passed': array(['yes', 'no'], dtype=object)}
    """
    table = open_table(path, read_options("read_table", options))
    return {name: plain(table.column(name)) for name in table.columns}

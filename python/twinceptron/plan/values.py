"""A column in memory, whatever it came from: numbers, or codes of categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ..errors import InputError
from ..text import label_text
from .spelling import text_order


@dataclass
class Categories:
    """Held like an R factor: each row has an index into `levels`, or -1 if it is missing."""

    codes: np.ndarray
    levels: list[str]
    is_factor: bool = False  # the levels are in an order that the user gave
    is_ordered: bool = False  # and that order is a ranking

    def __getitem__(self, rows: np.ndarray | slice) -> "Categories":
        return replace(self, codes=self.codes[rows])

    def __len__(self) -> int:
        return len(self.codes)

    def counts(self) -> np.ndarray:
        """The number of rows that hold each level."""
        return np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:]

    def present(self) -> list[str]:
        """The levels that some row holds."""
        return [self.levels[code] for code in np.flatnonzero(self.counts())]

    def in_order(self) -> list[str]:
        """The levels that some row holds, in a factor's own order or else in that of text."""
        return self.present() if self.is_factor else text_order(self.present())

    def recoded(self, levels: Sequence[str], names: Sequence[str | None]) -> "Categories":
        """The rows with new `levels`, given each old level's new name. Any other is missing."""
        code_of: dict[str | None, int] = {level: code for code, level in enumerate(levels)}
        codes = np.array([code_of.get(name, -1) for name in [*names, None]])[self.codes]
        return replace(self, codes=codes, levels=list(levels))

    def renamed(self, names: Sequence[str | None]) -> "Categories":
        """Give each level a new name. Levels of one name merge, and None makes one missing."""
        levels = [name for name in dict.fromkeys(names) if name is not None]
        return self.recoded(levels if self.is_factor else sorted(levels), names)


Values = np.ndarray | Categories


def is_missing(values: Values) -> np.ndarray:
    """Which rows have no value."""
    return values.codes < 0 if isinstance(values, Categories) else np.isnan(values)


def plain(values: Values) -> np.ndarray:
    """Numbers as they are; categories as each row's text, None where it is missing."""
    if isinstance(values, Categories):
        return np.array([*values.levels, None], dtype=object)[values.codes]
    return values


def named_columns(x: Any) -> dict[str, Any] | None:
    """The columns of a data frame or a dict as they are, or None for anything without names."""
    if isinstance(x, np.ndarray):
        return None
    is_dict = isinstance(x, Mapping) and not hasattr(x, "toarray")  # as one sparse matrix is too
    keys = list(x if is_dict else getattr(x, "columns", ()))
    if not is_dict and not any(isinstance(key, str) for key in keys):
        return None
    table = {str(key): x[key] for key in keys}
    if len(table) < len(keys):
        names = list(map(str, keys))
        raise InputError(f"two columns are called {max(names, key=names.count)}")
    return table


def row_count(columns: Sequence[Values]) -> int:
    """The length that all the columns share."""
    if len(set(map(len, columns))) > 1:
        raise InputError("Every column must be a vector of the same length.")
    return len(columns[0]) if columns else 0


def as_values(column: Any, name: str, dates_as_text: bool = False) -> Values:
    """Numbers, with NaN for a gap, if every value is a number and it is no factor."""
    if isinstance(column, Categories) or factor_parts(column):
        return as_categories(column)
    if words := _word_parts(column):
        return _categories_of(*words)
    array = _flat_array(column)
    if array.dtype.kind in "iuf":
        return array
    codes, cells = distinct_cells(array)
    are_dates = array.dtype.kind in "Mm" or any(isinstance(c, date | timedelta) for c in cells)
    if are_dates and not dates_as_text:
        raise InputError(f"column {name} holds dates or times, but the model needs numbers")
    known = [np.nan if _is_gap(cell) else cell for cell in cells]
    if all(issubclass(kind, Real | Decimal) and kind is not bool for kind in set(map(type, known))):
        return np.array(known, dtype=np.float64)[codes]
    return _categories_of(codes, cells)


def as_categories(column: Any) -> Categories:
    """Any column as categories, even one of numbers."""
    if isinstance(column, Categories):
        return column
    if parts := factor_parts(column):
        return _categories_of(*parts, True, bool(getattr(column.dtype, "ordered", False)))
    return _categories_of(*_word_parts(column) or distinct_cells(_flat_array(column)))


def _word_parts(column: Any) -> tuple[np.ndarray, list[Any]] | None:
    """The codes and words of a pandas or polars column of text, as its own library finds them."""
    kind = type(getattr(column, "dtype", None)).__name__
    if kind == "StringDtype" and hasattr(column, "factorize"):
        codes, words = column.factorize()
    elif kind == "String":
        words = column.drop_nulls().unique()
        codes = column.replace_strict(words, range(len(words)), default=-1).to_numpy()
    else:
        return None
    return (codes, words.to_list()) if len(words) else None


def factor_parts(column: Any) -> tuple[np.ndarray, list[Any]] | None:
    """The codes and levels of a pandas category or a polars Enum, or None for anything else."""
    kind = type(getattr(column, "dtype", None)).__name__
    if kind == "CategoricalDtype":
        codes = getattr(column, "cat", column).codes
    elif kind == "Enum":
        codes = column.to_physical().cast(int).fill_null(-1)
    else:
        return None
    return np.asarray(codes, dtype=np.intp), column.dtype.categories.to_list()


def distinct_cells(array: np.ndarray) -> tuple[np.ndarray, list[Any]]:
    """Each cell's place among the distinct ones, and those."""
    if array.dtype.kind in "biuf":
        distinct, codes = np.unique(array, return_inverse=True)
        return codes, distinct.tolist()
    cells = (array.astype(str) if array.dtype.kind in "Mm" else array).tolist()
    try:
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    except TypeError:
        raise InputError("Every column must be a vector of single values.") from None
    return np.fromiter(map(places.__getitem__, cells), np.intp, len(cells)), list(places)


def _flat_array(column: Any) -> np.ndarray:
    array = np.atleast_1d(np.asarray(column, dtype=None if hasattr(column, "dtype") else object))
    if array.ndim != 1:
        raise InputError("Every column must be a vector of single values.")
    return array


def _categories_of(codes: np.ndarray, cells: list[Any], *order: bool) -> Categories:
    texts = [None if _is_gap(cell) else label_text(cell) for cell in cells]
    return Categories(codes, list(map(str, texts)), *order).renamed(texts)


def _is_gap(cell: Any) -> bool:
    return cell is None or type(cell).__name__ == "NAType" or cell != cell

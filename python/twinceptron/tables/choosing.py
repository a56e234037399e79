"""Which columns describe a row, and which only name it."""

import numpy as np

from ..options import limit
from ..plan.values import Categories, Values
from .spelling import matches

# Below these sizes, a pattern in a column is too likely to be chance.
FEW_ROWS = 5
MANY_ROWS = 30
FEW_CATEGORIES = 10

COUNTER = "it counts the rows"


def reason_to_leave_out(name: str, column: Values, is_first: bool, is_faulty: bool) -> str | None:
    """Why a column is no feature, if it is none. Such columns leak the label or mean nothing."""
    if matches("row_names_name", name):
        return "it holds row names"
    if is_faulty:  # numbers with a stray word look like free text, but must be reported
        return "it is an identifier" if matches("identifier_name", name) else None
    if isinstance(column, Categories):
        return reason_among_words(name, column)
    # Most number columns are cleared by their first rows, without a pass over the rest.
    if (column[:MANY_ROWS] % 1 > 0).any() and not matches("date_name", name):
        return None
    return reason_among_numbers(name, column[~np.isnan(column)], is_first)


def reason_among_words(name: str, column: Categories) -> str | None:
    """Dates, identifiers and free text."""
    present = column.present()
    distinct, rows = len(present), column.counts().sum()
    tried = present[: limit("categories")]
    if 2 * sum(matches("date", level) for level in tried) > len(tried):
        return "it holds dates"
    mostly_distinct = 2 * distinct > rows
    if mostly_distinct and matches("identifier_name", name):
        return "it is an identifier"
    if (mostly_distinct and distinct > FEW_CATEGORIES) or distinct == rows >= FEW_ROWS:
        return "it is an identifier or free text"
    if distinct > limit("categories"):
        return f"it has more than {limit('categories')} categories"
    return None


def reason_among_numbers(name: str, values: np.ndarray, is_first: bool) -> str | None:
    """Dates as serial numbers, identifiers and row counters."""
    rows = len(values)
    if rows and matches("date_name", name) and values.min() >= 10_000:
        return "it holds dates"
    if (values != np.floor(values)).any():
        return None
    if matches("identifier_name", name) and 2 * len(np.unique(values)) > rows:
        return "it is an identifier"
    return COUNTER if counts_rows(values, is_first) else None


def counts_rows(values: np.ndarray, is_first: bool) -> bool:
    """Whether whole numbers are a row counter."""
    rows, steps = len(values), np.diff(values)
    if rows < MANY_ROWS:
        return rows >= FEW_ROWS and bool((steps == 1).all()) and values[0] in (0, 1)
    # A counter is still one after rows were deleted, or after they were sorted or shuffled.
    span = values.max() - values.min() + 1
    with_gaps = is_first and (steps > 0).all() and span <= 2 * rows
    return bool(with_gaps or (span == rows and len(np.unique(values)) == rows))

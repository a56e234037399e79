"""Whether a row names the columns, and whether it comes again among the data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..errors import InputError
from ..plan.spelling import fold, number_in
from ..plan.values import Categories
from .spelling import MISSING_NUMBER, RULES, is_number
from .table import Table, match_names

ROWS_TO_TELL = 10  # with fewer, a label that does not come again is nothing odd
ROWS_FOR_A_COPY = 3  # a first row that comes again more often than this is data


def is_header(first: list[str], rest: list[list[str]], expected: Sequence[str]) -> bool:
    """Whether `first` names the columns of `rest`. `expected` are names that the caller needs."""
    if ROWS_FOR_A_COPY * rest.count(first) < len(rest):  # as where files were joined
        rest = [row for row in rest if row != first]
    columns = list(zip(first, zip(*(rest or [first]), strict=True), strict=False))
    labels = [(cell, column) for cell, column in columns if cell and not holds_numbers(column)]
    recurring = [cell for cell, column in labels if rest and cell in column]
    if expected and not {None, *recurring} & set(match_names(expected, first)):
        return True
    over_numbers = [cell for cell, column in columns if holds_numbers(column)]
    numbers = [cell for cell in over_numbers if is_number(cell)]
    has_words = sum(cell.lower() not in MISSING_NUMBER for cell in over_numbers) > len(numbers)
    if not numbers:
        return has_words or 2 * len(recurring) <= len(labels)
    # Numbers may be names too: years, wavelengths, or pandas' 0, 1, 2.
    step, is_odd = common_step(numbers), has_words or any(stands_out(*pair) for pair in labels)
    if (step and is_odd) or (step == 1 and rest and len(recurring) < len(labels)):
        return True
    if step == 1 or is_odd:
        raise InputError(
            "The first row could be column names or data. "
            "Say which with --header yes or --header no."
        )
    return False


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether most of the values among `cells` are numbers."""
    values = [cell for cell in cells if cell.lower() not in MISSING_NUMBER]
    return 2 * sum(map(is_number, values)) > len(values)


def common_step(cells: list[str]) -> int:
    """The step between three or more evenly spaced whole numbers, or else 0."""
    if len(cells) < 3 or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
        return 0
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    return steps.pop() if len(steps) == 1 else 0


def stands_out(cell: str, column: Sequence[str]) -> bool:
    """Whether a word is new to a column in which every other comes again."""
    counts = Counter(fold(word) for word in column if word.lower() not in MISSING_NUMBER)
    is_new = fold(cell) not in counts and cell.lower() not in MISSING_NUMBER
    return is_new and counts.total() >= ROWS_TO_TELL and min(counts.values()) > 1


def refuse_repeated_header(table: Table) -> None:
    """Where files were joined, the second one's header would be one more class."""
    repeats = np.ones(len(table.row_numbers), dtype=bool)
    for name, values in table.columns.items():
        if name == RULES["row_names"]:
            continue
        if isinstance(values, Categories):
            repeats &= values.codes == (values.levels.index(name) if name in values.levels else -2)
        else:
            repeats &= values == (np.nan if (number := number_in(name)) is None else number)
        if not repeats.any():
            return
    if ROWS_FOR_A_COPY * repeats.sum() < len(repeats):
        raise InputError(
            f"Row {table.row_numbers[repeats.argmax()]} repeats the header. Delete it; "
            "or, if the first row is data, say so with --header no."
        )

"""From a column of text cells to numbers or words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..plan.spelling import SPELLING, tidy
from ..plan.values import Categories, Values
from ..text import quoted
from .spelling import MISSING_NUMBER, PATTERNS, RULES
from .table import Table

MARKS = {".": "point_number", ",": "comma_number"}


@dataclass
class Spelling:
    """How one table spells its cells. `decimal` is the user's word, `usual_mark` the file's."""

    na: Sequence[str]
    decimal: str | None
    usual_mark: str = "."


class CellError(Exception):
    """A cell that keeps its column from being read: the row's index, and what is wrong."""


def add_column(table: Table, name: str, cells: pl.Series | np.ndarray, spelling: Spelling) -> None:
    """Put text cells or ready numbers in `table`, or note there why they cannot be used."""
    try:
        column = cells if isinstance(cells, np.ndarray) else parse_cells(cells, spelling)
        table.columns[name] = column
        if isinstance(column, np.ndarray) and np.isinf(column).any():
            raise CellError(np.isinf(column).argmax(), "the number is infinite.")
    except CellError as error:
        at, problem = error.args
        table.faults[name] = f"Row {table.row_numbers[at]}, column {quoted(name)}: {problem}"
        if isinstance(cells, pl.Series):
            table.columns[name] = as_words(cells, [""])


def as_words(cells: pl.Series, missing: Sequence[str]) -> Categories:
    """The cells as text, whatever they look like."""
    cells = cells.fill_null("")
    distinct = cells.unique()
    codes = cells.cast(pl.Enum(distinct)).to_physical().to_numpy()
    return tidied(Categories(codes, distinct.to_list()), missing)


def tidied(words: Categories, missing: Sequence[str]) -> Categories:
    """Without padding, and with gaps for the words that mean `missing`."""
    return words.renamed([None if name in missing else name for name in map(tidy, words.levels)])


def parse_cells(cells: pl.Series, spelling: Spelling) -> Values:
    """Numbers if every value is one, otherwise words."""
    if not cells.str.contains("[0-9]").any():  # spares labels the patterns below
        return words_or_nothing(cells, spelling)
    cells = cells.fill_null("").str.strip_chars(SPELLING["padding"])
    absent = cells.str.to_lowercase().is_in(MISSING_NUMBER) | cells.is_in(list(spelling.na))
    values = cells.filter(~absent)
    rows = np.flatnonzero(~absent.to_numpy())
    marks = [spelling.decimal] if spelling.decimal else list(MARKS)
    fits = {mark: values.str.contains(PATTERNS[MARKS[mark]]).to_numpy() for mark in marks}
    is_number = np.logical_or.reduce(list(fits.values()))

    if len(values) == 0 or not is_number.all():
        if has_stray_words(values, is_number, spelling.decimal):
            at = int(is_number.argmin())
            raise CellError(
                rows[at],
                f"{quoted(values[at])} is not a number. Mend it, list it in --na if it means "
                "missing, or name the column in --categorical.",
            )
        return words_or_nothing(cells, spelling)

    mark = spelling.decimal or decimal_mark(values, rows, fits, spelling.usual_mark)
    plain = values.str.replace("\u2212", "-", literal=True)
    plain = plain.str.replace_all(f"[^-+0-9eE{mark}]", "").str.replace(",", ".", literal=True)
    numbers = np.full(len(cells), np.nan)
    numbers[rows] = plain.cast(pl.Float64).to_numpy() + 0.0  # -0 + 0 is 0
    return numbers


def words_or_nothing(cells: pl.Series, spelling: Spelling) -> Values:
    """Words, unless every one means missing: an empty column counts as numbers."""
    words = as_words(cells, [*RULES["missing"], *spelling.na])
    return words if words.levels else np.full(len(cells), np.nan)


def has_stray_words(values: pl.Series, is_number: np.ndarray, decimal: str | None) -> bool:
    """Whether a column that is not all numbers was meant to be, rather than being categories."""
    numbers, words = values.filter(is_number), values.filter(~is_number)
    near_misses = [PATTERNS["amount"], *(PATTERNS[name] for name in MARKS.values() if decimal)]
    if 2 * words.str.contains("|".join(near_misses)).sum() > len(words):  # 5 kg, $3, 12%
        return len(numbers) > len(words) or values.n_unique() > 10 or decimal is not None
    if words.n_unique() <= 3 and numbers.n_unique() > 10:
        return True
    few_words = len(words) == 1 or 20 * len(words) <= len(values)
    # Codes, such as ticket numbers, mix with words too, but have no decimals.
    return len(numbers) > len(words) and (few_words or numbers.str.contains("[.,]").any())


def decimal_mark(
    values: pl.Series, rows: np.ndarray, fits: dict[str, np.ndarray], usual_mark: str
) -> str:
    """The one mark that fits the whole column. Never guess whether 1,234 is above a thousand."""
    fitting = [mark for mark in fits if fits[mark].all()]
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        at = int(fits[usual_mark].argmin())
        raise CellError(rows[at], f"{quoted(values[at])} has another decimal mark than the rest.")
    unusual = values.str.contains("," if usual_mark == "." else ".", literal=True).to_numpy()
    if unusual.any():
        at = int(unusual.argmax())
        raise CellError(
            rows[at],
            f"{quoted(values[at])} could have a decimal mark or a thousands separator. "
            "Name the decimal mark with --decimal point or --decimal comma.",
        )
    return usual_mark

"""Applying a plan to rows: find its columns, match their categories, fill their gaps, encode."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.coded import Coded, Rows, dense, stacked
from ..text import counted, listed, quoted
from .columns import Column, encode
from .matrices import as_array, check_shape, checked_matrix
from .plan import Plan
from .spelling import match_levels, number_in
from .values import (
    Categories,
    Values,
    as_categories,
    as_values,
    is_missing,
    named_columns,
    row_count,
)

CELLS_AT_A_TIME = 2**22
# A column with so many values or rows, and none that training saw, is not the same column.
MANY_VALUES, MANY_ROWS = 3, 5


class Inputs(NamedTuple):
    """Rows to which the plan has been applied already, but for standardising."""

    matrix: Rows


class Encoded(NamedTuple):
    """A plot's points: one-hot encoded columns, of which any terms are yet to be made."""

    matrix: Rows


def apply_plan(
    plan: Plan, x: Any, notes: list[str], who: str, as_codes: bool = False
) -> Iterator[Any]:
    """The inputs of rows `x`, some rows at a time. Those of a bare array are yet to be checked."""
    if isinstance(x, Inputs | Encoded):
        inputs = x.matrix if isinstance(x, Inputs) else plan.inputs(x.matrix, None)
        yield inputs if as_codes else dense(inputs)
        return
    for start, encoded in _encoded_parts(plan, x, notes, who, as_codes):
        inputs = plan.inputs(encoded, start)
        yield inputs if as_codes else dense(inputs)


def input_matrix(
    plan: Plan, x: Any, notes: list[str], who: str = "the model", takes_codes: bool = False
) -> Any:
    """The checked inputs of all the rows at once: coded, if they may be and are worth it."""
    whole = stacked(list(apply_plan(plan, x, notes, who, takes_codes)))
    if isinstance(whole, Coded) and plan.is_worth_codes(len(whole)):
        return whole
    return checked_matrix(dense(whole), plan.input_names)[0]


def encoded_matrix(plan: Plan, x: Any) -> Rows:
    """The same without any terms, so that a plot's axes are the columns."""
    return input_matrix(replace(plan, terms=None), x, [], takes_codes=True)


def _encoded_parts(
    plan: Plan, x: Any, notes: list[str], who: str, as_codes: bool
) -> Iterator[tuple[int, Rows]]:
    """Each with the number of rows before it."""
    if not plan.columns:  # an intercept alone
        yield 0, np.empty((len(next(iter((named_columns(x) or {"": x}).values()))), 0))
    elif isinstance(found := _find_columns(plan, x, who), np.ndarray):
        yield 0, found
    else:
        table = fill_gaps(plan, match_values(plan, found, notes), notes)
        check_shape((row_count(table), len(table)))
        width = plan.cells_in_a_row() if as_codes else len(plan.input_names)
        size = max(2048, CELLS_AT_A_TIME // width)
        for start in range(0, len(table[0]), size):
            some = [values[start : start + size] for values in table]
            yield start, encode(plan.columns, some, start)


def _find_columns(plan: Plan, x: Any, who: str) -> list[Any] | np.ndarray:
    """The plan's columns of `x`, or else an array that holds them encoded."""
    if (table := named_columns(x)) is not None:
        return _columns_by_name(plan, table)
    if levels := plan.every_level:
        cells = np.asarray(x, dtype=None if hasattr(x, "dtype") else object)
        if cells.shape[1:] == (len(plan.columns),) and (
            None not in map(number_in, levels)
            or any(isinstance(cell, str) for cell in cells[:1].flat)
        ):
            return list(cells.T)
    array = as_array(x)
    if array.shape[1] != len(plan.encoded_names):
        raise InputError(
            f"X has {array.shape[1]} features, but {who} "
            f"is expecting {len(plan.encoded_names)} features as input"
        )
    return array


def _columns_by_name(plan: Plan, table: dict[str, Any]) -> list[Any]:
    wanted = plan.column_names
    if not plan.named and len(table) == len(wanted):
        if list(table) != wanted and set(table) == set(wanted):
            raise InputError(
                f"the model takes its columns by position: order them as {listed(wanted)}"
            )
        return list(table.values())
    if absent := [name for name in wanted if name not in table]:
        raise InputError(f"the data has no column {', '.join(absent)}")
    return [table[name] for name in wanted]


def match_values(
    plan: Plan, table: Sequence[Any], notes: list[str], missing: Collection[str] = ()
) -> list[Values]:
    """Each column as the kind that it was in training, and with the same levels.

    A category that training never saw becomes a gap: silently, if it is a word for `missing`.
    """
    return [
        _as_numbers(column, as_values(values, column.name))
        if column.levels is None
        else _with_levels(column, as_categories(values), notes, missing)
        for column, values in zip(plan.columns, table, strict=True)
    ]


def _as_numbers(column: Column, values: Values) -> np.ndarray:
    if not isinstance(values, Categories):
        return values
    numbers = {level: number_in(level) for level in values.present()}
    if None in numbers.values():
        raise InputError(f"The model needs numbers in {quoted(column.name)}, but it holds text.")
    return np.array([*map(numbers.get, values.levels), None], dtype=np.float64)[values.codes]


def _with_levels(
    column: Column, values: Categories, notes: list[str], missing: Collection[str]
) -> Categories:
    levels = column.levels or ()
    known = match_levels(values.levels, levels)
    new = [
        at for at, level in enumerate(values.levels) if known[at] is None and level not in missing
    ]
    counts = values.counts()[new] if new else np.zeros(0)
    if unseen := [values.levels[at] for at, count in zip(new, counts, strict=True) if count]:
        message = f"Training never saw {listed(unseen)} in {quoted(column.name)}"
        are_many = len(unseen) >= MANY_VALUES or counts.sum() >= MANY_ROWS
        if column.fill is None or (are_many and not any(known)):
            raise InputError(f"{message}. It saw {listed(levels)}.")
        notes.append(f"{message}; each counts as a gap.")
    return values.recoded(levels, known)


def fill_gaps(
    plan: Plan, table: Sequence[Values], notes: list[str], row_numbers: np.ndarray | None = None
) -> list[Values]:
    """The columns with their gaps filled, if the plan has fills. `row_numbers` are a file's."""
    filled = list(table)
    for place, (column, values) in enumerate(zip(plan.columns, table, strict=True)):
        if column.fill is None and column.levels is None and row_numbers is None:
            continue  # encoding looks at every number anyway
        if not (gaps := is_missing(values)).any():
            continue
        if column.fill is None:
            row = gaps.argmax() + 1 if row_numbers is None else row_numbers[gaps.argmax()]
            raise InputError(
                f"There is a missing value (NA or NaN) in row {row}, column {quoted(column.name)}, "
                "and only a model from train can fill it."
            )
        notes.append(f"Filled {counted(int(gaps.sum()), 'gap')} in {quoted(column.name)}.")
        if isinstance(values, Categories):
            code = values.levels.index(str(column.fill))
            filled[place] = replace(values, codes=np.where(gaps, code, values.codes))
        else:
            filled[place] = np.where(gaps, column.fill, values)
    return filled

"""Predictions for a table whose columns may be spelled, ordered and filled differently."""

import os
from typing import Any

import numpy as np

from ..errors import InputError, give_notes
from ..models.base import Model
from ..plan.applying import fill_gaps, match_values
from ..plan.plan import Plan
from ..plan.values import Values, plain
from ..tables.options import match_model_columns, read_options
from ..tables.source import open_table
from ..tables.spelling import RULES
from ..tables.table import Names, Table, find_columns, listed_names, match_names
from ..text import counted, listed


def predict_table(
    model: Model, data: Any, probabilities: bool = False, keep: Names = (), **options: Any
) -> dict[str, np.ndarray]:
    """Predict each row of a file or a data frame, in order.

    Columns are matched by name, in any letter case, and others are ignored. A model from
    `train` fills gaps, and takes an unseen category for a gap; each is said in a `Note`.

    Parameters
    ----------
    model : fitted model
        Of any kind.
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    probabilities : bool, default False
        Add a column `probability_LABEL` for each class, in the model's own order.
    keep : list of str or int, default ()
        Columns to copy as they are, before the others: an id keeps its leading zeros.
    **options
        Those of `read_table`.

    Returns
    -------
    dict of ndarray
        Columns by name: any kept, then "prediction". A file's empty record gets None or NaN.

    Examples
    --------
    >>> from twinceptron import train
    >>> model = train({"hours": [1, 3, 8, 9], "passed": ["no", "no", "yes", "yes"]}, "passed").model
    >>> predict_table(model, {"name": ["Row A", "Row B"], "Hours": [0.5, 10]})
    {'prediction': array(['no', 'yes'], dtype=object)}
    """
    model.check_fitted()
    if probabilities and "prob" not in model.declared["outputs"]:
        raise InputError(f"A {model.declared['title'].lower()} gives no probabilities.")
    notes: list[str] = []
    plan = model.plan_
    table, x = planned_table(model, data, "predict_table", options, notes, keep)
    if plan.classes is None:
        result = {"prediction": model.predict_as(x, "number")}
    else:
        result = {"prediction": plan.classes[model.predict_as(x, "class")]}
    if probabilities:
        shares = zip(plan.class_names, model.predict_as(x, "prob").T, strict=True)
        result |= {f"probability_{label}": share for label, share in shares}
    kept = kept_columns(table, data, keep)
    if clashes := [name for name in kept if name in result]:
        raise InputError(f"Cannot keep {listed(clashes)}, as a new column has that name.")
    result = kept | result
    if len(table.empty_rows):
        notes.append(f"Left {counted(len(table.empty_rows), 'empty row')} without a prediction.")
        places = np.searchsorted(table.row_numbers, table.empty_rows)
        result = {name: with_gaps(column, places) for name, column in result.items()}
    give_notes(notes)
    return result


def planned_table(
    model: Model, data: Any, owner: str, options: dict[str, Any], notes: list[str], keep: Names = ()
) -> tuple[Table, dict[str, Values]]:
    """The table, and its columns as the model needs them."""
    plan, reading = model.plan_, read_options(owner, options)
    if isinstance(data, str | os.PathLike):  # what is only kept is read as it is written
        only_kept = [
            k for k in listed_names(keep) if match_names([str(k)], plan.column_names) == [None]
        ]
        reading.categorical = [*listed_names(reading.categorical), *only_kept]
    table = open_table(data, reading, {c.name: c.levels is not None for c in plan.columns})
    notes += table.notes
    values = match_values(plan, model_columns(plan, table), notes, [*RULES["missing"], *reading.na])
    filled = fill_gaps(plan, values, notes, table.row_numbers)
    # An intercept alone still has rows.
    return table, dict(zip(plan.column_names, filled, strict=True)) or {"": table.row_numbers}


def kept_columns(table: Table, data: Any, keep: Names) -> dict[str, np.ndarray]:
    """A data frame's own values, or else a file's as they were read."""
    names = find_columns(keep, list(table.columns))
    if not names or isinstance(data, str | os.PathLike):
        return {name: plain(table.column(name)) for name in names}
    keys = dict(zip(table.columns, getattr(data, "columns", data), strict=True))
    return {name: np.asarray(data[keys[name]]) for name in names}


def with_gaps(column: np.ndarray, places: np.ndarray) -> np.ndarray:
    """NaN among decimals, or None among labels, before each of these places."""
    gap: Any = np.nan if column.dtype == float else None
    return np.insert(column if column.dtype == float else column.astype(object), places, gap)


def model_columns(plan: Plan, table: Table) -> list[Values]:
    """The table's column for each of the plan's."""
    wanted, width = plan.column_names, len(table.columns)
    if (
        plan.table_widths
        and not table.has_header
        and width not in [len(wanted), *plan.table_widths]
    ):
        raise InputError(
            f"The table has no header and {width} columns, so it is unclear which is which. "
            f"Give the {plan.table_widths[0]} of the training file, or only {listed(wanted)}."
        )
    found = match_model_columns(wanted, list(table.columns), table.has_header and plan.named)
    if absent := [name for name, match in zip(wanted, found, strict=True) if match is None]:
        raise InputError(
            f"The model needs {listed(absent)}, but the table has {listed(list(table.columns))}."
        )
    return [table.column(str(name)) for name in found]

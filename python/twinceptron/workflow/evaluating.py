"""Measuring a fitted model on other rows."""

import copy
from typing import Any

from ..errors import InputError, give_notes
from ..learners.measures import Measures
from ..models.base import Model
from ..numerics.weighing import spelled_out
from ..options import check_option_names, checked_options, option_defaults
from ..plan.formulas import read_outcome
from ..plan.labels import as_numbers, class_numbers
from ..plan.picking import outcome_values
from ..plan.spelling import match_levels
from ..plan.values import as_categories, is_missing
from ..plan.weighing import as_row_weights
from ..tables.table import find_columns, match_names
from ..text import counted, listed, quoted
from .fitting import predictions
from .predicting import planned_table
from .scoring import measured


def evaluate_model(
    model: Model,
    x: Any,
    y: Any,
    *,
    sample_weight: Any = None,
    threshold: float | None = None,
    **options: Any,
) -> Measures:
    """Every measure of a fitted model on some rows.

    Parameters
    ----------
    model : fitted model
        Of any kind.
    x : list, array, dict, data frame or path
        The rows.
    y : array-like, str or int
        Their labels or numbers; or the column of `x` that has them, which is then read as by
        `predict_table`.
    sample_weight : array-like, str or int, optional
        How much each row counts; or its column, if `y` names one.
    threshold : float, optional
        To try in place of the model's own.
    **options
        Those of `read_table`, if `y` names a column.

    Returns
    -------
    dict
        "accuracy", "balanced_accuracy", "precision", "recall", "f1", "auc", "log_loss" and "brier";
        or for a regression "rmse", "mae" and "r2". One that the model or the rows cannot give is
        None.

    Examples
    --------
    >>> from twinceptron import LogisticRegression
    >>> x, y = [[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1]
    >>> round(evaluate_model(LogisticRegression().fit(x, y), x, y)["auc"], 4)
    0.8889
    """
    model.check_fitted()
    if threshold is not None:
        check_option_names("This model", ["threshold"], option_defaults(model.kind))
        model = copy.copy(model)
        model.options_ = model.options_ | checked_options(model.kind, {"threshold": threshold})
        model.check_threshold()
    notes: list[str] = []
    if isinstance(y, str | int):
        x, y, sample_weight = _from_table(model, x, y, sample_weight, options, notes)
    else:
        check_option_names("evaluate_model", options, ["sample_weight", "threshold"])
    predicted, classes = predictions(model, x, notes), model.plan_.classes
    rows, count = len(predicted), len(model.plan_.class_names)
    truth = as_numbers(y, rows) if classes is None else class_numbers(y, rows, classes)
    give_notes(notes)
    weights = spelled_out(as_row_weights(sample_weight, rows), rows)
    return measured(truth, predicted, count, "prob" in model.declared["outputs"], weights)


def _from_table(
    model: Model,
    data: Any,
    target: str | int,
    weights: Any,
    options: dict[str, Any],
    notes: list[str],
) -> tuple[dict[str, Any], Any, Any]:
    """The rows that have a target. A label is found again in any spelling of its value."""
    table, x = planned_table(model, data, "evaluate_model", options, notes)
    (name,) = find_columns(target, list(table.columns))
    y = table.column(name)
    if isinstance(weights, str | int):
        weights = table.column(*find_columns(weights, list(table.columns)))
    weights = spelled_out(as_row_weights(weights, len(y)), len(y))
    if (gaps := is_missing(y)).all():
        raise InputError(f"{quoted(name)} is empty.")
    if gaps.any():
        notes.append(f"Dropped {counted(int(gaps.sum()), 'row')} with no {quoted(name)}.")
        x, y = {column: values[~gaps] for column, values in x.items()}, y[~gaps]
    outcome = read_outcome(model.options_["formula"] or "~")
    if outcome and match_names([outcome.column], [name]) != [None]:
        y = outcome_values(outcome, y)
    if model.plan_.classes is None:
        return x, as_numbers(y, len(y), quoted(name)), weights[~gaps]
    labels, names = as_categories(y), model.plan_.class_names
    codes = labels.recoded(names, match_levels(labels.levels, names)).codes
    if codes.min() < 0:
        label = quoted(labels.levels[labels.codes[codes.argmin()]])
        raise InputError(
            f"{quoted(name)} has {label}, but the model's classes are {listed(names)}."
        )
    return x, model.plan_.classes[codes], weights[~gaps]

"""Learning a plan from the training rows, for `fit` and for `train` alike."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.moments import center_and_scale
from ..text import counted, label_text, listed, number_text, quoted
from .applying import fill_gaps, match_values
from .columns import Column, encode, learn_column
from .labels import Labels, as_labels, as_numbers, class_numbers, learn_labels
from .matrices import as_array, check_shape, checked_matrix
from .plan import Plan
from .spelling import match_levels
from .values import Categories, Values, as_values, is_missing, named_columns, row_count


class Settings(NamedTuple):
    """What a model asks of its plan, and where `train` differs from `fit` on purpose."""

    task: str = "classification"
    baseline: bool = False  # the first of any number of levels has no input
    standardize: bool = False
    scales_target: bool = False  # a regression's, if it standardises
    positive: str | None = None
    classes: Any = None  # every label that there is, if the training rows may lack some
    reference: Mapping[str, Any] = MappingProxyType({})  # the level to put first, by column
    fills_gaps: bool = False  # and leaves out columns that are all gaps
    drops_constants: bool = False
    most_cells: int | None = None
    table_widths: tuple[int, ...] = ()


class Prepared(NamedTuple):
    """The training rows by their `plan`, and the `choices` made for the user in learning it."""

    plan: Plan
    x: np.ndarray  # in the data's own units
    y: np.ndarray  # class numbers, or a regression's standardised targets
    is_copy: bool  # so that x may be kept or overwritten
    largest: float | None  # the largest size in x, if checking it has found that already
    choices: list[str]


def make_plan(x: Any, y: Any, settings: Settings) -> Prepared:
    """Learn the columns of `x` and the classes of `y`, and apply what was learned to both."""
    choices: list[str] = []
    if (table := named_columns(x)) is None:
        array = as_array(x)
        plan = Plan(tuple(Column(f"x{place + 1}") for place in range(array.shape[1])), named=False)
        matrix, largest = checked_matrix(array, plan.input_names)
        is_copy = matrix is not array
    else:
        values = {name: as_values(column, name) for name, column in table.items()}
        plan = Plan(_learn_columns(values, settings, choices), True, settings.table_widths)
        matrix, largest, is_copy = _training_inputs(plan, values, settings.most_cells), None, True
    center, scale = center_and_scale(matrix) if settings.standardize else (None, None)
    learn = _learn_numbers if settings.task == "regression" else _learn_classes
    targets, fields = learn(y, len(matrix), settings)
    plan = replace(plan, center=center, scale=scale, **fields)
    return Prepared(plan, matrix, targets, is_copy, largest, choices)


def _learn_columns(
    table: dict[str, Values], settings: Settings, choices: list[str]
) -> tuple[Column, ...]:
    names, rows = list(table), row_count(list(table.values()))
    check_shape((rows, len(names)))

    def learn(some: slice) -> list[tuple[Column | None, list[str]]]:
        return [_learn_or_leave_out(name, table[name], settings) for name in names[some]]

    # Finding medians is worth threads in a large table. A small one's columns make one block.
    size = rows_per_block(rows) if settings.fills_gaps else len(names)
    columns, remarks = zip(*chain(*each_block(learn, len(names), size)), strict=True)
    choices += chain(*remarks)
    if not any(columns):
        raise InputError(" ".join(["No column is left to learn from.", *choices]))
    return tuple(filter(None, columns))


def _learn_or_leave_out(
    name: str, values: Values, settings: Settings
) -> tuple[Column | None, list[str]]:
    gaps = int(np.count_nonzero(is_missing(values))) if settings.fills_gaps else 0
    if gaps == len(values):
        return None, [f"Left out {quoted(name)}: it is empty."]
    reference = settings.reference.get(name)
    column = learn_column(name, values, settings.baseline, settings.fills_gaps, reference)
    if settings.drops_constants and _is_constant(column, values):
        return None, [f"Left out {quoted(name)}: it has only one value."]
    remarks = []
    if gaps and column.fill is not None:
        shown = quoted(column.fill) if isinstance(column.fill, str) else number_text(column.fill)
        remarks.append(f"Filled {counted(gaps, 'gap')} in {quoted(name)} with {shown}.")
    if column.levels:
        remarks.append(f"One-hot encoded {quoted(name)}: {listed(column.levels)}.")
        if reference is not None and match_levels([label_text(reference)], column.levels) == [None]:
            remarks.append(f"No training row has the reference of {quoted(name)}.")
    return column, remarks


def _is_constant(column: Column, values: Values) -> bool:
    if isinstance(values, Categories):
        return len(column.input_names) + column.baseline == 1
    return np.nanmin(values) == np.nanmax(values)


def _training_inputs(plan: Plan, table: dict[str, Values], most_cells: int | None) -> np.ndarray:
    columns = [table[name] for name in plan.column_names]
    columns = fill_gaps(plan, match_values(plan, columns, []), [])
    rows, inputs = len(columns[0]), len(plan.input_names)
    check_shape((rows, inputs))
    if most_cells and rows * inputs > most_cells:
        raise InputError(
            f"{rows} rows of {inputs} inputs are over the limit of {most_cells} numbers. "
            "Choose fewer columns with --features."
        )
    return encode(plan.columns, columns)


def _learn_classes(y: Any, rows: int, settings: Settings) -> tuple[np.ndarray, dict[str, Any]]:
    if settings.classes is None:
        labels = learn_labels(y, rows, positive=settings.positive)
    else:
        every = _with_order_of(as_labels(y, rows), settings.classes)
        labels = learn_labels(every, len(every), "classes", settings.positive)
        labels = replace(labels, numbers=class_numbers(y, rows, labels.classes))
    return labels.numbers, {"classes": labels.classes, "factor": labels.factor}


def _with_order_of(labels: Labels, classes: Any) -> Labels:
    """A plain list of classes takes the order of labels that are a factor."""
    every = as_labels(classes, len(classes))
    if every.factor or not labels.factor or not set(every.texts()) <= set(labels.factor.levels):
        return every
    places = np.argsort([labels.factor.levels.index(text) for text in every.texts()])
    return replace(every.with_classes(places), factor=labels.factor)


def _learn_numbers(y: Any, rows: int, settings: Settings) -> tuple[np.ndarray, dict[str, Any]]:
    targets, center, scale = as_numbers(y, rows), 0.0, 1.0
    if settings.standardize and settings.scales_target:
        center, scale = (moment.item() for moment in center_and_scale(targets.reshape(-1, 1)))
    return (targets - center) / scale, {"target_center": center, "target_scale": scale}

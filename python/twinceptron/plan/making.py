"""Learning a plan from the training rows, for `fit` and for `train` alike."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.coded import Rows, dense
from ..numerics.digest import digest
from ..numerics.moments import center_and_scale
from ..numerics.sums import total
from ..numerics.weighing import NO_WEIGHTS
from ..text import counted, label_text, listed, number_text, quoted
from .applying import fill_gaps, match_values
from .columns import Column, encode, learn_column
from .labels import Labels, as_labels, as_numbers, class_numbers, learn_labels
from .matrices import as_array, check_shape, checked_matrix
from .plan import Plan
from .spelling import match_levels
from .terms import Terms
from .values import Categories, Values, as_values, is_missing, named_columns, row_count
from .weighing import as_row_weights, with_class_weights

MOST_DIGESTED = 2**15


class Settings(NamedTuple):
    """What a model asks of its plan, and where `train` differs from `fit` on purpose."""

    task: str = "classification"
    baseline: bool = False  # the first of any number of levels has no input
    standardize: bool = False
    scales_target: bool = False  # a regression's, if it standardises
    positive: str | None = None
    takes_codes: bool = False  # in place of a large one-hot matrix
    class_weight: Any = None
    terms: Terms | None = None
    classes: Any = None  # every label that there is, if the training rows may lack some
    reference: Mapping[str, Any] = MappingProxyType({})  # the level to put first, by column
    fills_gaps: bool = False  # and leaves out columns that are all gaps
    drops_constants: bool = False
    most_cells: int | None = None
    table_widths: tuple[int, ...] = ()


class Prepared(NamedTuple):
    """The training rows by their `plan`, and the `choices` made for the user in learning it."""

    plan: Plan
    x: Any  # in the data's own units: a matrix, or coded rows
    y: np.ndarray  # class numbers, or a regression's standardised targets
    row_weights: np.ndarray  # with those of the classes
    places: np.ndarray | None  # among the rows given, if any of weight 0 were left out
    is_copy: bool  # so that x may be kept or overwritten
    largest: float | None  # the largest size in x, if checking it has found that already
    choices: list[str]


def make_plan(x: Any, y: Any, settings: Settings, sample_weight: Any = None) -> Prepared:
    """Learn the columns of `x` and the classes of `y`, and apply what was learned to both."""
    table = named_columns(x)
    x = as_array(x) if table is None else {n: as_values(each, n) for n, each in table.items()}
    rows = len(x) if table is None else row_count(list(x.values()))
    check_shape((rows, x.shape[1] if table is None else len(x)))
    row_weights, places = as_row_weights(sample_weight, rows), None
    if not row_weights.all():  # such rows have no say, even in which classes and levels there are
        places, is_number = np.flatnonzero(row_weights), settings.task == "regression"
        x = x[places] if table is None else {name: values[places] for name, values in x.items()}
        y = (as_numbers(y, rows) if is_number else _learn_classes(y, rows, settings))[places]
        row_weights = row_weights[places]

    choices: list[str] = []
    plan, matrix, largest = _learn_inputs(x, settings, choices)
    if settings.task == "regression":
        targets = as_numbers(y, len(matrix))
    else:
        labels = _learn_classes(y, len(matrix), settings)
        plan, targets = replace(plan, classes=labels.classes, factor=labels.factor), labels.numbers
    row_weights = with_class_weights(row_weights, settings.class_weight, targets, plan.class_names)
    row_weights = NO_WEIGHTS if (row_weights == 1).all() else row_weights
    plan = _with_moments(plan, matrix, targets, row_weights, settings)
    if plan.target_center is not None:
        targets = (targets - plan.target_center) / plan.target_scale
    return Prepared(plan, matrix, targets, row_weights, places, matrix is not x, largest, choices)


def _learn_inputs(
    x: Any, settings: Settings, choices: list[str]
) -> tuple[Plan, Rows, float | None]:
    if isinstance(x, np.ndarray):
        plan = Plan(tuple(Column(f"x{place + 1}") for place in range(x.shape[1])), named=False)
        return plan, *checked_matrix(x, plan.input_names)
    if settings.terms == ():
        if not settings.baseline:
            raise InputError("only a linear or logistic regression can be an intercept alone")
        return Plan((), named=True), np.empty((row_count(list(x.values())), 0)), None
    columns = _learn_columns(x, settings, choices)
    plan = Plan(columns, True, settings.table_widths, _terms_of(columns, settings.terms or ()))
    return plan, _training_inputs(plan, x, settings), None


def _terms_of(columns: tuple[Column, ...], terms: Terms) -> Terms | None:
    """The terms whose columns are all left, unless those are just the columns."""
    names = {column.name for column in columns}
    terms = tuple(term for term in terms if all(part.column in names for part in term))
    return terms if any(len(term) > 1 or term[0].function for term in terms) else None


def _with_moments(
    plan: Plan, x: Any, targets: np.ndarray, row_weights: np.ndarray, settings: Settings
) -> Plan:
    """Add the digests, and the mean weight, centres and scales."""
    # Of a large table only evenly spaced rows are digested, or that would outlast the fit.
    stride, own_stride = (-(-size // MOST_DIGESTED) or 1 for size in (x.size, len(x)))
    outcome = targets[::own_stride], row_weights[::own_stride]
    fields: dict[str, Any] = {"digests": (digest("", [dense(x[::stride])]), digest("", outcome))}
    if len(row_weights):
        fields["mean_weight"] = total(row_weights) / len(row_weights)
        row_weights = row_weights / fields["mean_weight"]
    if settings.standardize and x.size:
        fields["center"], fields["scale"] = center_and_scale(x, row_weights)
    if settings.task == "regression":
        is_scaled = settings.standardize and settings.scales_target
        moments = center_and_scale(targets[:, None], row_weights) if is_scaled else (0.0, 1.0)
        fields["target_center"], fields["target_scale"] = np.ravel(moments).tolist()
    return replace(plan, **fields)


def _learn_columns(
    table: dict[str, Values], settings: Settings, choices: list[str]
) -> tuple[Column, ...]:
    names, rows = list(table), row_count(list(table.values()))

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


def _training_inputs(plan: Plan, table: dict[str, Values], settings: Settings) -> Rows:
    columns = [table[name] for name in plan.column_names]
    columns = fill_gaps(plan, match_values(plan, columns, []), [])
    rows, inputs = len(columns[0]), len(plan.input_names)
    check_shape((rows, inputs))
    as_codes, most_cells = settings.takes_codes and plan.is_worth_codes(rows), settings.most_cells
    if most_cells and rows * (plan.cells_in_a_row() if as_codes else inputs) > most_cells:
        raise InputError(
            f"{rows} rows of {inputs} inputs are over the limit of {most_cells} numbers. "
            "Choose fewer columns with --features."
        )
    encoded = plan.inputs(encode(plan.columns, columns))
    return encoded if as_codes else dense(encoded)


def _learn_classes(y: Any, rows: int, settings: Settings) -> Labels:
    if settings.classes is None:
        return learn_labels(y, rows, positive=settings.positive)
    every = _with_order_of(as_labels(y, rows), settings.classes)
    labels = learn_labels(every, len(every), "classes", settings.positive)
    return replace(labels, numbers=class_numbers(y, rows, labels.classes))


def _with_order_of(labels: Labels, classes: Any) -> Labels:
    """A plain list of classes takes the order of labels that are a factor."""
    every = as_labels(classes, len(classes))
    if every.factor or not labels.factor or not set(every.texts()) <= set(labels.factor.levels):
        return every
    places = np.argsort([labels.factor.levels.index(text) for text in every.texts()])
    return replace(every.with_classes(places), factor=labels.factor)

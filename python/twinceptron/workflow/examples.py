"""The rows and columns of a table that a model can learn from."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..options import check_word
from ..plan.labels import Labels, as_numbers, find_level, learn_labels, looks_continuous
from ..plan.making import Settings
from ..plan.picking import outcome_values
from ..plan.spelling import EMPTY, fold
from ..plan.values import Categories, Values, is_missing
from ..plan.weighing import as_row_weights
from ..tables.spelling import LIMITS
from ..tables.table import Table, find_columns
from ..text import counted, listed, quoted
from .choosing import Wishes, choose_columns


@dataclass
class Examples:
    """Features beside the labels or numbers `y`, and the `settings` of a plan for them."""

    features: dict[str, Values]
    target: str
    y: Labels | np.ndarray
    sample_weight: np.ndarray | None
    settings: Settings
    choices: list[str]

    @property
    def targets(self) -> np.ndarray:
        """Class numbers, or a regression's numbers."""
        return self.y.numbers if isinstance(self.y, Labels) else self.y

    @property
    def classes(self) -> np.ndarray | None:
        """The classes of the whole table, in a model's order."""
        return self.y.classes if isinstance(self.y, Labels) else None

    def row_weights(self, rows: np.ndarray | slice) -> np.ndarray:
        """How much each of some rows counts."""
        if self.sample_weight is None:
            return np.ones(len(self.targets[rows]))
        return self.sample_weight[rows]

    def only(self, rows: np.ndarray) -> "Examples":
        """Some of the examples, with all the classes."""
        weights = None if self.sample_weight is None else self.sample_weight[rows]
        return replace(self, features=self.x(rows), y=self.y[rows], sample_weight=weights)

    def x(self, rows: np.ndarray | slice) -> dict[str, Values]:
        """The features of some rows."""
        return {name: values[rows] for name, values in self.features.items()}


def choose_examples(table: Table, wishes: Wishes) -> Examples:
    """Pick the columns and rows, and say each choice that was made for the user."""
    check_word("missing", wishes.missing, ["fill", "drop"])
    choices: list[str] = []
    outcome, weights, columns, terms = choose_columns(table, wishes, choices)
    target, names = outcome.column, list(columns)
    columns[target] = table.column(target)
    for name, values in columns.items():
        if isinstance(values, Categories) and not wishes.keep_case:
            columns[name] = merge_spellings(name, values, choices)
    usable = usable_rows(columns, target, wishes.missing == "drop", choices)
    sample_weight = None
    if weights is not None:
        sample_weight = as_row_weights(table.column(weights), len(usable))
        if idle := int((usable & (sample_weight == 0)).sum()):
            choices.append(f"Dropped {counted(idle, 'row')} of weight 0.")
        usable &= sample_weight > 0
        sample_weight = sample_weight[usable]
    if not usable.any():
        raise InputError("No rows are left once those with missing values are dropped.")
    if not usable.all():
        columns = {name: values[usable] for name, values in columns.items()}

    reference = references(table, wishes.reference or {})
    y = learn_target(
        target, outcome_values(outcome, columns.pop(target)), wishes, reference.pop(target, None)
    )
    check_references(columns, reference)
    settings = Settings(
        terms=terms,
        reference=reference,
        fills_gaps=True,
        drops_constants=wishes.features is None and terms is None,
        most_cells=LIMITS["prepared_cells"],
        table_widths=() if table.has_header else safe_widths(list(table.columns), target, names),
    )
    features = columns or {"": np.zeros(len(y))}  # an intercept alone still has rows
    return Examples(features, target, y, sample_weight, settings, choices)


def merge_spellings(name: str, words: Categories, choices: list[str]) -> Categories:
    """Read `Yes` and `yes` as one, under whichever spelling is the most common."""
    spellings = defaultdict(list)
    for code in np.argsort(-words.counts(), kind="stable"):
        spellings[fold(words.levels[code])].append(words.levels[code])
    usual = [spellings[fold(level)][0] for level in words.levels]
    others = [level for level, to in zip(words.levels, usual, strict=True) if level != to]
    if not others:
        return words
    choices.append(
        f"Merged {listed(others)} in {quoted(name)} with the more common spelling; "
        "--keep-case keeps them apart."
    )
    return words.renamed(usual)


def usable_rows(
    columns: dict[str, Values], target: str, drops_gaps: bool, choices: list[str]
) -> np.ndarray:
    """Which rows have a target, and with `drops_gaps` every other value too."""
    usable = ~is_missing(columns[target])
    if not usable.any():
        raise InputError(f"The target {quoted(target)} is empty.")
    if not usable.all():
        choices.append(f"Dropped {counted((~usable).sum(), 'row')} with no {quoted(target)}.")
    if drops_gaps:
        complete = ~np.logical_or.reduce(list(map(is_missing, columns.values())))
        if (dropped := usable.sum() - complete.sum()) > 0:
            choices.append(f"Dropped {counted(dropped, 'row')} with missing values.")
        usable = complete
    return usable


def references(table: Table, reference: Mapping[Any, Any]) -> dict[str, Any]:
    """The level to put first, by the table's own name for each column."""
    if not isinstance(reference, Mapping):
        raise InputError("reference must give a level for each column that it names.")
    names = find_columns(list(reference), list(table.columns))
    if len(set(names)) < len(names):
        raise InputError("reference names a column twice.")
    return dict(zip(names, reference.values(), strict=True))


def check_references(features: dict[str, Values], reference: dict[str, Any]) -> None:
    """Refuse a reference that would do nothing."""
    for name, level in reference.items():
        if not isinstance(values := features.get(name), Categories):
            cure = "--categorical" if name in features else "--features"
            raise InputError(f"To give {quoted(name)} a reference, name it in {cure}.")
        levels = values.in_order()
        levels += [EMPTY] * (len(levels) == 1)
        find_level(f"The reference of {quoted(name)}", level, levels)


def learn_target(name: str, values: Values, wishes: Wishes, reference: Any) -> Labels | np.ndarray:
    """The whole table's labels, so that every fold has its classes in one order."""
    is_measured = not (wishes.task or isinstance(values, Categories)) and looks_continuous(values)
    if wishes.task == "regression" or is_measured:
        if reference is not None or wishes.positive is not None:
            raise InputError("A regression's target has no reference, and no positive class.")
        return as_numbers(values, len(values), quoted(name))
    if (
        not isinstance(values, Categories)
        and (values % 1 == 0).all()
        and np.abs(values).max() < 1e15
    ):
        values = values.astype(np.int64)
    return learn_labels(values, len(values), quoted(name), wishes.positive, reference)


def safe_widths(names: list[str], target: str, features: list[str]) -> tuple[int, ...]:
    """The training file's width, and one less if leaving the target out moves no feature."""
    comes_last = names.index(target) > max(map(names.index, features), default=0)
    return (len(names), len(names) - 1) if comes_last else (len(names),)

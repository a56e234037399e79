"""Which of a table's columns are the target, the weights and the features."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..plan.formulas import read_outcome, read_terms
from ..plan.picking import term_columns
from ..plan.terms import Part, Terms
from ..plan.values import Values
from ..tables.choosing import COUNTER, reason_to_leave_out
from ..tables.table import Names, Table, find_columns
from ..text import quoted


@dataclass(frozen=True)
class Wishes:
    """What a user says of a table's columns and rows: see `train`."""

    target: str | int | None
    features: Names | None = None
    task: str | None = "classification"  # None to go by the target
    missing: str = "fill"
    keep_case: bool = False
    positive: Any = None
    reference: Mapping[Any, Any] | None = None
    sample_weight: str | int | None = None
    formula: str | None = None


def wished_target(target: str | int | None, formula: str | None) -> str | int:
    """The column that is named as the target, or else on the left of the formula."""
    if target is not None:
        return target
    if formula is None or (outcome := read_outcome(formula)) is None:
        raise InputError("Name the column to predict with --target.")
    return outcome.column


def choose_columns(
    table: Table, wishes: Wishes, choices: list[str]
) -> tuple[Part, str | None, dict[str, Values], Terms | None]:
    """The target, the name of any weights, the features, and any formula's terms."""

    def find(name: str | int) -> str:
        return find_columns(name, list(table.columns))[0]

    target = find(wished_target(wishes.target, wishes.formula))
    if not isinstance(wishes.sample_weight, str | int | None):
        raise InputError("--sample-weight must name one column.")
    weights = None if wishes.sample_weight is None else find(wishes.sample_weight)
    taken = [target, weights or target]
    if wishes.formula is None:
        if wishes.features is None:
            names = default_features(table, taken, choices)
        else:
            names = named_features(table, target, wishes.features)
        return Part(target), weights, {name: table.column(name) for name in names}, None
    outcome = read_outcome(wishes.formula) or Part(target)
    if wishes.features is not None or find(outcome.column) != target:
        raise InputError("A formula names the columns: give no --features, and no other --target.")
    terms = read_terms(wishes.formula, find, lambda: default_features(table, taken, choices))
    columns = {part.column: table.column(part.column) for term in terms for part in term}
    return Part(target, outcome.function), weights, *term_columns(columns, terms, [target])


def named_features(table: Table, target: str, features: Names) -> list[str]:
    """The columns that the user asked for, whatever they hold."""
    names = list(dict.fromkeys(find_columns(features, list(table.columns))))
    if target in names or not names:
        raise InputError(f"--features must name columns other than the target, {quoted(target)}.")
    return names


def default_features(table: Table, taken: list[str], choices: list[str]) -> list[str]:
    """Every other column, less those that only name or date a row."""
    reasons = {}
    for position, (name, column) in enumerate(table.columns.items()):
        if name not in taken:
            reasons[name] = reason_to_leave_out(name, column, position == 0, name in table.faults)
    # In a classroom table, x = 1, 2, 3 may be all there is to learn from.
    wanted = None if None in reasons.values() else COUNTER
    names = [name for name, reason in reasons.items() if reason == wanted]
    left_out = [
        f"Left out {quoted(name)}: {why}." for name, why in reasons.items() if why != wanted
    ]
    if not names:
        raise InputError(" ".join(["No column is left to learn from; see --features.", *left_out]))
    choices += left_out
    return names

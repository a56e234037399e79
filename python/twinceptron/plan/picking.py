"""Picks out of a table the columns that a formula, or the name of some weights, speaks of."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..text import quoted
from .formulas import read_outcome, read_terms
from .labels import as_numbers
from .terms import Part, Terms, part_values
from .values import as_categories, named_columns


def picked(x: Any, y: Any, sample_weight: Any, formula: str | None) -> tuple[Any, Any, Any, Any]:
    """`x`, `y` and `sample_weight` as values of their own, and any terms."""
    if formula is None and not isinstance(sample_weight, str):
        return x, y, sample_weight, None
    if (table := named_columns(x)) is None:
        raise InputError("a formula, or the name of a column of weights, needs a data frame")

    def find(name: str) -> str:
        if name not in table:
            raise InputError(f"the data has no column {name}")
        return name

    taken = [find(sample_weight)] if isinstance(sample_weight, str) else []
    sample_weight = table[taken[0]] if taken else sample_weight
    if formula is None:
        return {name: table[name] for name in table if name not in taken}, y, sample_weight, None
    if outcome := read_outcome(formula):
        if y is not None and outcome.function:
            raise InputError(f"the formula makes its own y, {outcome.name}, so give no other")
        y = outcome_values(outcome, table[find(outcome.column)]) if y is None else y
        taken.append(outcome.column)
    terms = read_terms(formula, find, lambda: [name for name in table if name not in taken])
    x, terms = term_columns(table, terms, [outcome.column] if outcome else [])
    return x or {"": next(iter(table.values()))}, y, sample_weight, terms  # for the count of rows


def outcome_values(outcome: Part, values: Any) -> Any:
    """The labels or numbers that the left of a formula makes of its column."""
    if not outcome.function:
        return values
    if outcome.function != "factor":
        return part_values(outcome, as_numbers(values, len(values), quoted(outcome.column)))
    labels = as_categories(values)
    levels = labels.levels if labels.is_factor else labels.in_order()
    return replace(labels.recoded(levels, labels.levels), is_factor=True)


def term_columns(
    table: Mapping[str, Any], terms: Terms, outcome: Collection[str]
) -> tuple[dict[str, Any], Terms]:
    """The terms' columns, with each in factor() as categories, and the terms less that word."""
    parts = dict.fromkeys(part for term in terms for part in term)
    columns = {}
    for name, function in parts:
        if name in outcome:
            raise InputError(f"the formula has {quoted(name)} on both sides")
        if function != "factor" and Part(name, "factor") in parts:
            raise InputError(f"the formula has {quoted(name)} both in factor() and outside it")
        columns[name] = as_categories(table[name]) if function == "factor" else table[name]
    plain = {part: Part(part.column) for part in parts if part.function == "factor"}
    return columns, tuple(tuple(plain.get(part, part) for part in term) for term in terms)

"""A model's plan as the fields and arrays of its file, and back."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..damage import expect, expect_known, shaped_array
from ..plan.columns import Column
from ..plan.labels import Factor
from ..plan.plan import Plan
from ..plan.terms import FUNCTIONS, Part, Terms

SCALING = ("center", "scale", "target_center", "target_scale", "mean_weight")


def plan_fields(plan: Plan) -> dict[str, Any]:
    """All of the plan but its `SCALING`, which goes among the arrays."""
    return {
        "columns": [
            column._asdict() | {"levels": column.levels and list(column.levels)}
            for column in plan.columns
        ],
        "terms": plan.terms and [[list(part) for part in term] for term in plan.terms],
        "digests": list(plan.digests),
        "classes": None if plan.classes is None else plan.classes.tolist(),
        "factor": plan.factor and plan.factor._asdict(),
        "named": plan.named,
        "table_widths": list(plan.table_widths),
    }


def plan_of(document: dict[str, Any], arrays: dict[str, np.ndarray]) -> Plan:
    """The plan that a file describes."""
    expect(isinstance(document["named"], bool), "named")
    expect(_are_all(document["table_widths"], int), "list of widths")
    expect(_are_all(document["digests"], str) and len(document["digests"]) in (0, 2), "digests")
    columns = tuple(map(_column_of, document["columns"]))
    terms = None if document["terms"] is None else _terms_of(document["terms"], columns)
    plan = Plan(columns, document["named"], tuple(document["table_widths"]), terms)
    fields: dict[str, Any] = {"digests": tuple(document["digests"])}
    if "scale" in arrays:
        fields |= {n: shaped_array(arrays, n, [len(plan.input_names)]) for n in SCALING[:2]}
        expect(fields["scale"].min() > 0, "array scale")
    if "mean_weight" in arrays:
        fields["mean_weight"] = shaped_array(arrays, "mean_weight", []).item()
    if document["classes"] is None:
        fields |= {name: shaped_array(arrays, name, []).item() for name in SCALING[2:4]}
    else:
        fields["classes"] = _classes_of(document["classes"])
    plan = replace(plan, **fields)
    if document["factor"] is None:
        return plan
    factor = Factor(**document["factor"])
    is_sound = _are_distinct(factor.levels, str) and isinstance(factor.ordered, bool)
    expect(is_sound and set(plan.class_names) <= set(factor.levels), "factor")
    return replace(plan, factor=factor)


def _column_of(entry: dict[str, Any]) -> Column:
    expect_known(entry, Column._fields)
    name, levels, baseline, fill = (entry[field] for field in Column._fields)
    is_sound = isinstance(name, str) and isinstance(baseline, bool)
    if levels is None:
        expect(is_sound and (fill is None or _are_all([fill], int, float)), "list of columns")
        return Column(name, None, baseline, None if fill is None else float(fill))
    is_sound = is_sound and _are_distinct(levels, str) and len(levels) > baseline
    expect(is_sound and fill in [None, *levels], "list of columns")
    return Column(name, tuple(levels), baseline, fill)


def _terms_of(entries: list[Any], columns: tuple[Column, ...]) -> Terms:
    terms = tuple(tuple(Part(*part) for part in term) for term in entries)
    has_levels = {column.name: bool(column.levels) for column in columns}
    expect(terms and all(terms), "list of terms")
    for name, function in (part for term in terms for part in term):
        expect_known({function: True}, FUNCTIONS)
        expect(name in has_levels and not (function and has_levels[name]), "list of terms")
    return terms


def _classes_of(labels: list[Any]) -> np.ndarray:
    is_text = _are_distinct(labels, str)
    is_sound = is_text or _are_distinct(labels, bool) or _are_distinct(labels, int, float)
    expect(is_sound and len(labels) >= 2, "list of classes")
    return np.array(labels, dtype=object if is_text else None)


def _are_all(values: Any, *kinds: type) -> bool:
    return isinstance(values, list) and all(type(value) in kinds for value in values)


def _are_distinct(values: Any, *kinds: type) -> bool:
    return _are_all(values, *kinds) and len(set(values)) == len(values)

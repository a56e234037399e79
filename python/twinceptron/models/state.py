"""What a fitted model saves, as its declaration lists it, and the checks on what comes back."""

from typing import Any

import numpy as np

from ..damage import expect, expect_known, shaped_array
from ..options import checked_options, option_defaults, option_entry

# How training went, and each field's type.
FIELDS: dict[str, type] = {
    "n_rows": int,
    "n_iter": int,
    "converged": bool,
    "stop_reason": str,
    "notes": list,
    "left_out": list,
}


def saved_options(kind: str, options: dict[str, Any]) -> dict[str, Any]:
    """A file's options. One that did not exist yet has the value that it declares for "before"."""
    names = option_defaults(kind)
    expect_known(options, names)
    values = {n: options[n] if n in options else option_entry(n, kind)["before"] for n in names}
    return checked_options(kind, values)


def restore_fields(model: Any, state: dict[str, Any]) -> None:
    """Give the model its `FIELDS`."""
    expect((model.plan_.classes is None) == (model.declared["task"] == "regression"), "task")
    for name, kind in FIELDS.items():
        expect(type(state[name]) is kind, name)
        expect(kind is not list or all(isinstance(item, str) for item in state[name]), name)
        setattr(model, f"{name}_", state[name])


def declared_arrays(model: Any) -> dict[str, dict[str, Any]]:
    """The entries of the arrays that a model has with its options."""
    entries = model.declared["arrays"].items()
    return {
        n: entry for n, entry in entries if "with" not in entry or model.options_[entry["with"]]
    }


def saved_arrays(model: Any) -> dict[str, Any]:
    """The model's arrays, by names such as "weights" and "history.cost"."""
    arrays = {}
    for name in declared_arrays(model):
        field, _, part = name.partition(".")
        value = getattr(model, f"{field}_")
        arrays[name] = getattr(value, "parts", value).get(part) if part else value
    return arrays


def restore_arrays(model: Any, arrays: dict[str, Any]) -> None:
    """Give the model each array that it should have, if that has the shape that it should."""
    inputs, classes = len(model.input_names_), len(model.plan_.class_names)
    lengths = {
        "inputs": [inputs],
        "places": [inputs + 1],
        "units": [classes] if classes > 2 else [],
        "contrasts": [classes - 1],
        "coefficients": [max(1, classes - 1) * (inputs + 1)],
        "rows": [model.n_rows_],
        "epochs": [model.n_iter_],
        "iterates": [model.n_iter_ + 1],
    }
    for name, entry in declared_arrays(model).items():
        field, _, part = name.partition(".")
        value = None
        if name in arrays or "optional" not in entry:
            expect(name in arrays, f"array {name}")
            for axis, length in zip(entry["axes"], arrays[name].shape, strict=False):
                lengths.setdefault(axis, [length])  # the first array to have it sets any other axis
            shape = [length for axis in entry["axes"] for length in lengths[axis]]
            value = shaped_array(arrays, name, shape).astype(
                np.int64 if "whole" in entry else float
            )
            value = value if shape else value.item()
        if part:
            parts = getattr(model, f"{field}_", None) or {}
            value = parts if value is None else parts | {part: value}
        setattr(model, f"{field}_", value)

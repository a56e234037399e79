"""Writing a model file."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..paths import writable_path, write_whole
from ..plan.plan import Plan
from ..text import printable
from .format import FORMAT, checksum
from .plan import SCALING, plan_fields


def save_state(state: dict[str, Any], plan: Plan, path: str | os.PathLike) -> None:
    """Write the whole file or nothing."""
    checked_destination(path)
    fields = [
        f"  {json.dumps(key)}: {json.dumps(value, default=np.ndarray.tolist, allow_nan=False)}"
        for key, value in document_of(state, plan).items()
    ]
    write_whole("{\n" + ",\n".join(fields) + "\n}\n", path)


def checked_destination(path: str | os.PathLike) -> None:
    """A model replaces only another model, so never the data it came from."""
    destination, shown = writable_path(path), printable(str(path))
    if destination.exists() and not is_replaceable(destination):
        raise InputError(f"{shown} exists and is not a model file. Choose another name.")


def is_replaceable(path: Path) -> bool:
    """Whether a file is empty or begins like a model file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(64)
    return not start or json.dumps(FORMAT["format"]).encode() in start


def document_of(state: dict[str, Any], plan: Plan) -> dict[str, Any]:
    """Everything that a fitted model knows, as the values of its file."""
    arrays = {name: getattr(plan, name) for name in SCALING} | state["arrays"]
    entries = {
        name: {"shape": list(np.shape(array)), "values": np.ravel(array) + 0}
        for name, array in arrays.items()
        if array is not None
    }
    fields = FORMAT | state | plan_fields(plan) | {"arrays": entries}
    document = {name: fields[name] for name in FORMAT["fields"] if name != "checksum"}
    return document | {"checksum": checksum(document)}

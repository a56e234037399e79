"""Writing a model file."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..plan.plan import Plan
from ..text import printable
from .format import FORMAT, checksum
from .plan import SCALING, plan_fields


def save_state(state: dict[str, Any], plan: Plan, path: str | os.PathLike) -> None:
    """Write the whole file or nothing: a draft beside it takes its name in one step."""
    destination = checked_destination(path)
    fields = [
        f"  {json.dumps(key)}: {json.dumps(value, default=np.ndarray.tolist, allow_nan=False)}"
        for key, value in document_of(state, plan).items()
    ]
    draft = destination.with_name(f".{os.urandom(8).hex()}.draft")
    try:
        replaces = destination.exists()
        draft.touch(0o600 if replaces else 0o666)  # no more open than the file, even for a moment
        draft.write_bytes(("{\n" + ",\n".join(fields) + "\n}\n").encode())
        if replaces:
            shutil.copymode(destination, draft)
        draft.replace(destination)
    except OSError as error:
        message = f"Cannot write {printable(str(path))}: {error.strerror or error}."
        if isinstance(error, PermissionError):  # as Windows says of a file that is open
            message += " Is it open in another program?"
        raise OSError(message) from error
    finally:
        draft.unlink(missing_ok=True)


def checked_destination(path: str | os.PathLike) -> Path:
    """Where a model may go. It replaces only another model, so never the data it came from."""
    destination, shown = Path(path).resolve(), printable(str(path))
    if not (destination.parent.is_dir() and os.access(destination.parent, os.W_OK)):
        raise InputError(f"Cannot write {shown}: no such folder, or no permission.")
    if destination.exists() and not is_replaceable(destination):
        raise InputError(f"{shown} exists and is not a model file. Choose another name.")
    return destination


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

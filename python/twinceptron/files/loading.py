"""Reading a model file. It is data only, and checked throughout."""

import json
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..damage import Damage, FromLaterVersion, expect, expect_known
from ..errors import InputError
from ..plan.plan import Plan
from ..text import printable, quoted
from .format import FORMAT, checksum, migrated
from .plan import SCALING, plan_of


def read_model(path: str | os.PathLike, rebuild: Callable[[dict[str, Any], Plan], Any]) -> Any:
    """What `rebuild` makes of a file's state and plan. Any fault in either is the file's."""
    shown = printable(str(path))
    try:
        document = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    except OSError:
        raise InputError(f"Cannot read {shown}: no such file, or no permission.") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT["format"]:
        raise InputError(f"{shown} is not a twinceptron model file, or was cut short.")
    if isinstance(version := document.get("version"), int) and version > FORMAT["version"]:
        raise InputError(f"{shown} is of the newer format {version}. Upgrade twinceptron.")
    try:
        return rebuild(*state_and_plan(document))
    except FromLaterVersion as part:
        raise InputError(
            f"{shown} has {quoted(str(part))}, which this version does not know. "
            "Upgrade twinceptron."
        ) from None
    except Damage as damage:
        raise InputError(f"{shown} is damaged: its {damage} is wrong.") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise InputError(f"{shown} is damaged: its structure is wrong.") from None


def state_and_plan(document: dict[str, Any]) -> tuple[dict[str, Any], Plan]:
    """The file's fields with the model's own arrays in their shapes, and the plan."""
    for array in document["arrays"].values():
        array["values"] = np.array(array["values"], dtype=np.float64)
    expect(document["checksum"] == checksum(document), "checksum")
    document = migrated(document)
    expect_known(document, FORMAT["fields"])
    arrays = {name: array_of(name, **entry) for name, entry in document["arrays"].items()}
    own = {name: array for name, array in arrays.items() if name not in SCALING}
    return document | {"arrays": own}, plan_of(document, arrays)


def array_of(name: str, shape: list[int], values: np.ndarray) -> np.ndarray:
    """One array of finite numbers, in its shape."""
    is_full = values.shape == (math.prod(shape),) and values.size > 0
    expect(is_full and np.isfinite(values).all(), f"array {name}")
    return values.reshape(shape)

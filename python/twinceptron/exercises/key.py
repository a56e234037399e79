"""The key: a class's problems and their worked tables, as plain data."""

import json
import math
import os
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..text import printable
from . import backprop, descent, perceptron

TASKS = {"perceptron": perceptron.TASK, "descent": descent.TASK, "backprop": backprop.TASK}
FORMAT = {"format": "twinceptron key", "version": 1}

Sheet = dict[str, Any]  # its number as "sheet", and the student's "name", "problem" and "table"


class Key(dict[str, Any]):
    """The "kind", "seed" and "ties" of an exercise, and its "sheets". key.json holds the same."""

    def __repr__(self) -> str:
        return f"{TASKS[self['kind']].title}: {len(self['sheets'])} sheets from seed {self['seed']}"


def open_key(source: Any) -> Key:
    """A key as it is, or from its file or the folder that has it."""
    shown = "This"
    try:
        if isinstance(source, str | os.PathLike):
            path = Path(source, "key.json") if Path(source).is_dir() else Path(source)
            shown = printable(str(path))
            source = json.loads(path.read_text(encoding="utf-8-sig"))
        if FORMAT.items() <= source.items() and all(_is_sound(source, s) for s in source["sheets"]):
            return Key(source)
    except OSError:
        raise InputError(f"Cannot read {shown}: no such file, or no permission.") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        pass
    raise InputError(f"{shown} is not a key.json as exercise wrote it.")


def _is_sound(key: dict[str, Any], sheet: Sheet) -> bool:
    task = TASKS[key["kind"]]
    lines = zip(sheet["table"], task.work(sheet["problem"]), strict=True)
    return (
        type(sheet["sheet"]) is int
        and key["sheets"][sheet["sheet"] - 1] is sheet
        and isinstance(sheet["name"], str)
        and all(math.isclose(kept[n], due[n]) for kept, due in lines for n in task.columns)
    )


def page_name(sheet: Sheet) -> str:
    """A student's file goes by the sheet's number, so that a name never becomes a path."""
    return f"{sheet['sheet']:03d}.html"

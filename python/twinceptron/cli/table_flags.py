"""The flags that `train`, `predict` and `compare` share, as arguments of their functions."""

from typing import Any

from ..errors import InputError
from ..options import check_word
from .request import Request, parse_number, parse_pairs

NUMBERS = ("test_size", "folds")
LISTS = ("features", "categorical", "na", "keep")
WORDS = ("model", "metric", "task", "missing", "separator", "decimal")
OF_THE_COMMAND = ("json", "save", "out")


def table_arguments(request: Request, needs_target: bool) -> dict[str, Any]:
    """The flags and model options that were given, as values."""
    if needs_target and request.flags["target"] is None and "formula" not in request.options:
        raise InputError("Name the column to predict with --target.")
    given = {name: text for name, text in request.flags.items() if text is not None}
    values = {name: flag_value(name, given[name]) for name in given if name not in OF_THE_COMMAND}
    return values | request.options


def flag_value(name: str, text: Any) -> Any:
    """The value of one flag."""
    if name in NUMBERS:
        return parse_number(name, text)
    if name in LISTS:
        return [item.strip() for item in text.split(",")]
    if name == "reference":
        return parse_pairs(name, text, "COL=LEVEL")
    if name == "header":
        check_word(name, text.lower(), ["yes", "no"])
        return text.lower() == "yes"
    return text.lower() if name in WORDS else text

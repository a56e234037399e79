"""The `tune` command."""

import re
from typing import Any

from ..errors import InputError
from ..files.saving import checked_destination
from ..options import check_option_names, declared_options
from ..workflow.tuning import tune_model
from .request import Answer, Request, option_value
from .table_flags import table_arguments

FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def run(request: Request) -> Answer:
    """Search, save the winner and report."""
    arguments, path = table_arguments(request, needs_target=True), request.flags["save"]
    if "model" not in arguments:
        raise InputError("Name the model to tune with --model.")
    if path is not None:
        checked_destination(path)  # before a long search, not after
    grid = _grid(arguments.pop("try", ""))
    result = tune_model(request.arguments[0], arguments.pop("target", None), grid=grid, **arguments)
    if path is not None:
        result.model.save(path)
    return Answer("", result.to_dict()) if request.flags["json"] else Answer(repr(result), None)


def _grid(text: str) -> dict[str, list[Any]]:
    """NAME=A,B once or more. A value of several numbers has an x between them."""
    grid: dict[str, list[Any]] = {}
    for item in filter(None, re.split(",(?=[^,=]*=)", text)):
        name, equals, values = item.partition("=")
        if not equals or (name := name.strip().replace("-", "_")) in grid:
            raise InputError("--try must be OPTION=A,B,C, once for each option.")
        check_option_names("--try", [name], declared_options())
        grid[name] = [_value(name, each.strip()) for each in values.split(",")]
    return grid


def _value(name: str, text: str) -> Any:
    if "flag" in declared_options()[name]:
        return FLAG_WORDS.get(text.lower(), text)
    return option_value(name, re.sub(r"(?<=\d)x", ",", text))

"""The `playground` command."""

import json
import socket
import webbrowser
from importlib.util import find_spec
from typing import Any

from ..errors import InputError
from ..numerics.jobs import never_compiling
from ..playground.points import first_choice
from ..tables.options import READ_OPTIONS
from ..tables.source import read_table
from ..tables.table import find_columns
from .request import Answer, Request
from .table_flags import flag_value


def run(request: Request) -> Answer:
    """Say the page's address, and serve it until Ctrl-C."""
    flags, own = request.flags, _own_table(request)
    if not (port := flags["port"] or "0").isdecimal() or int(port) > 65535:
        raise InputError(f"--port must be a whole number up to 65535, not {port}")
    if find_spec("shiny") is None:
        raise InputError(
            'the playground needs Shiny: in the clone, run python -m pip install ".[playground]"'
        )
    from ..playground.app import run_app

    with socket.create_server(("127.0.0.1", int(port))) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        words = f"The playground is at {address} until you press Ctrl-C."
        print(json.dumps({"address": address}) if flags["json"] else words, flush=True)
        if not flags["no_browser"]:
            webbrowser.open(address)
        with never_compiling():  # which would stop the picture for seconds
            run_app(listener, own)
    return Answer("", None)


def _own_table(request: Request) -> Any:
    given = [name for name in (*READ_OPTIONS, "target") if request.flags.get(name) is not None]
    if not request.arguments:
        if given:
            raise InputError(f"--{given[0]} needs a FILE")
        return None
    options = {name: flag_value(name, request.flags[name]) for name in given}
    target = options.pop("target", None)
    table = read_table(request.arguments[0], **options)
    (label,) = find_columns(target or list(table)[-1], list(table))
    return table, first_choice(table, label)

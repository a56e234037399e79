"""Finds the command, runs it, and prints its answer or a one-line error."""

import atexit
import errno
import gc
import json
import os
import sys
import warnings
from importlib import import_module

from .. import __version__
from ..errors import InputError, Note
from ..packaged import read_json
from .request import Answer, parse_request

# Each has a module beside this one, with `run(request) -> Answer`, and an entry in commands/.
COMMANDS = [
    "gates",
    "activations",
    "lesson",
    "playground",
    "train",
    "predict",
    "evaluate",
    "compare",
    "tune",
    "coefficients",
    "anova",
    "diagnose",
    "exercise",
    "mark",
    "parity",
    "report",
    "selftest",
]


def main(words: list[str] | None = None) -> int:
    """Run the command line, and return the exit status: 2 for a user's mistake."""
    if words is None:
        # The process is ours. Searching numba's and polars' objects for garbage takes 0.4 s.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):  # labels in any script, whatever the locale
            stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", Note)
            warnings.showwarning = lambda note, *_, **__: print(f"Note: {note}", file=sys.stderr)
            answer = _answer(sys.argv[1:] if words is None else words)
        if answer.text:
            _print(answer.text)
        return answer.status
    except (InputError, OSError) as error:
        print(f"Error: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again
        # A reader such as `head` has had enough. Windows says that with EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(f"Cannot write the output: {error.strerror}.") from None


def _answer(words: list[str]) -> Answer:
    command, *rest = words or ["help"]
    if command in ("version", "--version"):
        return Answer(f"twinceptron {__version__}", None)
    if command in ("help", "--help", "-h"):
        return _answer([rest[0], "--help"]) if rest else Answer(_overview(), None)
    if command not in COMMANDS:
        raise InputError(f"there is no command {command}; choose from {', '.join(COMMANDS)}")
    request = parse_request(command, rest)
    answer = import_module(f".{command}", __package__).run(request)
    if request.flags["json"]:
        return answer._replace(text=json.dumps(answer.data, allow_nan=False))
    return answer


def _overview() -> str:
    entries = {command: read_json(f"commands/{command}.json") for command in COMMANDS}
    return "\n".join(
        [
            "Usage: twinceptron COMMAND [options]\n\nCommands:",
            *(f"  {command:<12} {entry['summary']}" for command, entry in entries.items()),
            "\nExamples:",
            *(f"  twinceptron {entry['examples'][0]}" for entry in entries.values()),
            "\n`twinceptron help COMMAND` lists a command's options.",
        ]
    )

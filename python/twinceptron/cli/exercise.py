"""The `exercise` command."""

from ..errors import InputError
from ..exercises.setting import exercise
from .request import Answer, Request


def run(request: Request) -> Answer:
    """Write the sheets and the key."""
    (students,), flags = request.arguments, request.flags
    if not flags["out"]:
        raise InputError("exercise needs --out DIR, the folder to write the sheets into")
    given = {name: flags[name] for name in ("ties", "out", "replace", "encoding") if flags[name]}
    count = int(students) if students.isdecimal() else None
    given |= {"kind": flags["kind"].lower()} if flags["kind"] else {}
    key = exercise(students if count is None else count, **given, **request.options)
    files = "sheets.html to print, sheets/, answers.csv to fill in, key.html and key.json"
    return Answer(f"{key}.\nWrote into {flags['out']}: {files}.", key)

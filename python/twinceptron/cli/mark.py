"""The `mark` command."""

from ..exercises.marking import mark
from .request import Answer, Request


def run(request: Request) -> Answer:
    """Mark the answers, and write the marks and the feedback given --out."""
    flags = request.flags
    given = {name: flags[name] for name in ("out", "replace", "encoding") if flags[name]}
    marks = mark(*request.arguments, **given)
    wrote = [f"Wrote into {flags['out']}: marks.csv and feedback/."] * ("out" in given)
    return Answer("\n".join([repr(marks), *wrote]), marks)

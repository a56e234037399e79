"""The `selftest` command."""

from ..selfcheck.checking import selftest
from .request import Answer, Request


def run(request: Request) -> Answer:
    """Replay the stored cases. The exit status is 1 if one differs."""
    result = selftest(compiled=bool(request.flags["compiled"]))
    return Answer(repr(result), result.to_dict(), 0 if result.passed else 1)

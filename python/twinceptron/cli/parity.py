"""The `parity` command."""

from ..crosscheck.checking import parity
from ..crosscheck.saved import compare_models
from ..errors import InputError
from .request import Answer, Request
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Train in both languages, or compare two saved models. The exit status is 1 if they differ."""
    arguments = table_arguments(request, needs_target=len(request.arguments) == 1)
    if len(request.arguments) == 2 and arguments:
        raise InputError("Two saved models are compared as they are, with no other options.")
    check = parity if len(request.arguments) == 1 else compare_models
    result = check(*request.arguments, **arguments)
    return Answer(repr(result), result.to_dict(), 0 if result.identical else 1)

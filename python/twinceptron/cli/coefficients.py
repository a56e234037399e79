"""The `coefficients` command."""

from contextlib import suppress

from ..errors import InputError
from ..models.inference import Inference, column_lines
from ..workflow.loading import load
from .request import Answer, Request, parse_number, with_nulls


def run(request: Request) -> Answer:
    """Answer with a line for each coefficient. The JSON also has any covariance."""
    model, level = (
        load(request.arguments[0]),
        parse_number("level", request.flags["level"] or ".95"),
    )
    if not isinstance(model, Inference):
        raise InputError("this needs a linear or logistic regression")
    table = model.coefficients(level, bool(request.flags["exponentiate"]))
    fit = {"log_likelihood": model.log_likelihood_, "aic": model.aic_, "covariance": None}
    with suppress(InputError):
        fit["covariance"] = model.covariance().tolist()
    return Answer("\n".join(column_lines(table)), with_nulls(table | fit))

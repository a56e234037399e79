"""The `anova` command."""

from ..models.anova import anova
from ..models.inference import column_lines
from ..workflow.loading import load
from .request import Answer, Request, with_nulls


def run(request: Request) -> Answer:
    """Answer with a line for each model."""
    table = anova(*map(load, request.arguments))
    return Answer("\n".join(column_lines(table)), with_nulls(table))

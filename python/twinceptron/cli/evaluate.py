"""The `evaluate` command."""

from ..text import table_lines
from ..workflow.evaluating import evaluate_model
from ..workflow.loading import load
from ..workflow.scoring import MEASURES, score_text
from .request import Answer, Request
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Answer with a line for each measure that there is."""
    (model_path, table_path), arguments = request.arguments, table_arguments(request, True)
    found = evaluate_model(load(model_path), table_path, arguments.pop("target"), **arguments)
    rows = [[MEASURES[name]["title"], score_text(name, value)] for name, value in found.items()]
    return Answer("\n".join(table_lines(["measure", "value"], [r for r in rows if r[1]])), found)

"""The `compare` command."""

from ..text import table_lines
from ..workflow.training import compare
from .request import Answer, Request
from .table_flags import table_arguments

SHARES = ("accuracy", "worst_fold", "best_fold")


def run(request: Request) -> Answer:
    """Answer with a line for each model, and one for the baseline."""
    results = compare(request.arguments[0], **table_arguments(request, needs_target=True))
    rows = [[row["model"], *(f"{row[name]:.4f}" for name in SHARES)] for row in results]
    rows.append(["always the largest class", f"{results[0]['baseline']:.4f}", "", ""])
    lines = table_lines(["model", "accuracy", "worst fold", "best fold"], rows)
    return Answer("\n".join(lines), results)

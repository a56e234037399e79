"""The `compare` command."""

from ..text import table_lines
from ..workflow.result import score_text, words_for
from ..workflow.training import compare
from .request import Answer, Request
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Answer with a line for each model, and one for the baseline."""
    results = compare(request.arguments[0], **table_arguments(request, needs_target=True))
    measures, baseline = words_for("accuracy" in results[0])
    first, headings = (
        next(iter(measures)),
        measures | {"worst_fold": "worst fold", "best_fold": "best fold"},
    )
    rows = [
        [row["model"], *(score_text(n if n in measures else first, row[n]) for n in headings)]
        for row in results
    ]
    rows.append([baseline, score_text(first, results[0]["baseline"]), *[""] * (len(headings) - 1)])
    lines = table_lines(["model", *headings.values()], rows)
    return Answer("\n".join(lines), results)

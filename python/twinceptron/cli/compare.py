"""The `compare` command."""

from ..text import table_lines
from ..workflow.result import baseline_words
from ..workflow.scoring import MEASURES, score_text
from ..workflow.training import compare
from .request import Answer, Request
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Answer with a line for each model, and one for the baseline."""
    results = compare(request.arguments[0], **table_arguments(request, needs_target=True))
    names = [name for name in results[0] if name in MEASURES]
    metric = (request.flags["metric"] or names[0]).lower()
    columns = dict(zip(names, names, strict=True)) | {"worst_fold": metric, "best_fold": metric}
    guessing = {"model": baseline_words(metric), metric: results[0]["baseline"]}
    rows = [
        [row["model"], *(score_text(name, row.get(key)) for key, name in columns.items())]
        for row in [*results, guessing]
    ]
    titles = [MEASURES[name]["title"] for name in names]
    lines = table_lines(["model", *titles, "worst fold", "best fold"], rows)
    return Answer("\n".join(lines), results)

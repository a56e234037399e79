"""The `train` command."""

import sys
from pathlib import Path

from ..files.saving import checked_destination
from ..workflow.result import Training
from ..workflow.training import train
from .request import Answer, Request
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Fit, save and report."""
    arguments, path = table_arguments(request, needs_target=True), request.flags["save"]
    if path is not None:
        if request.flags["out"]:  # where the model may be going too
            Path(request.flags["out"]).mkdir(parents=True, exist_ok=True)
        checked_destination(path)  # before a long fit, not after
    result = train(request.arguments[0], **arguments)
    if path is not None:
        result.model.save(path)
    if request.flags["out"]:
        _draw(result, request.flags["out"], keep=[request.arguments[0], path])
    if request.flags["json"]:  # whose digests take a further pass over the table
        return Answer("", result.to_dict())
    trace = getattr(result.model, "trace_", None)
    return Answer(repr(result) if trace is None else f"{trace.table()}\n\n{result}", None)


def _draw(result: Training, folder: str, keep: list[str | None]) -> None:
    from ..plots.folder import write_figures  # matplotlib is slow to load
    from ..plots.suited import model_figures

    test = result.rows(result.test_rows) if len(result.test_rows) else None
    figures = model_figures(result.model, result.rows(result.train_rows), test)
    for file in write_figures(figures, folder, keep):
        print(f"Wrote {file}", file=sys.stderr)

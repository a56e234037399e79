"""The `gates` command."""

from typing import Any

from ..models.gates import gate_data, train_gate
from ..models.perceptron import Perceptron
from ..packaged import read_json
from ..text import table_lines, vector_text
from .request import Answer, Request


def run(request: Request) -> Answer:
    """Train each gate that is named, or all five."""
    names = [name.upper() for name in request.arguments or read_json("gates.json")["outputs"]]
    models = {name: train_gate(name, **request.options) for name in names}
    lines = []
    for name, model in models.items():
        if model.trace_ is not None:
            lines += [name, model.trace_.table(), ""]
    rows = [
        [name, vector_text(model.weights_), str(model.n_iter_), model.stop_reason_]
        for name, model in models.items()
    ]
    lines += table_lines(["gate", "weights (bias first)", "epochs", "stopped because"], rows)
    if request.flags["out"]:
        lines += [f"Wrote {file}" for file in _draw(models, request.flags["out"])]
    return Answer("\n".join(lines), [_record(name, model) for name, model in models.items()])


def _draw(models: dict[str, Perceptron], folder: str) -> list[str]:
    # Imported only now, as matplotlib takes longer to load than the gates take to learn.
    from ..plots.boundaries import gate_chart
    from ..plots.folder import write_figures

    figures = {
        f"{name}.png": [gate_chart(name, model, *gate_data(name))] for name, model in models.items()
    }
    return write_figures(figures, folder)


def _record(name: str, model: Perceptron) -> dict[str, Any]:
    record = {
        "gate": name,
        "weights": model.weights_.tolist(),
        "epochs": model.n_iter_,
        "converged": model.converged_,
        "stop_reason": model.stop_reason_,
        "fingerprint": model.fingerprint(),
    }
    if model.trace_ is not None:
        record["trace"] = {name: column.tolist() for name, column in model.trace_.parts.items()}
    return record

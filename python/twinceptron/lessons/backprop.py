"""One step of backpropagation by hand, a check of its gradient, and what many steps make of XOR."""

from typing import Any

import numpy as np

from ..models.gates import gate_data
from ..models.mlp import MLPClassifier
from ..plots.activations import activation_panels
from ..plots.curves import history_chart
from ..plots.frames import training_frames
from ..plots.hidden import hidden_charts
from ..plots.network import network_chart
from .findings import Figures, Findings, Settings

NUDGE = 2.0**-16


def run(settings: Settings) -> Findings:
    """Both runs start from the same weights."""
    (x, y), options, row = gate_data("XOR"), settings["network"], [settings["row"] - 1]
    one_step = MLPClassifier(trace=True, **options).partial_fit(x[row], y[row], classes=[0, 1])
    trained = MLPClassifier(max_epochs=settings["epochs"], **options).fit(x, y)
    trace: Any = one_step.trace_
    step = {name: part[0] for name, part in trace.parts.items()}

    def measured_slope(place: int) -> float:
        nudge = NUDGE * (np.arange(len(step["before"])) == place)
        ends = step["before"] + nudge, step["before"] - nudge
        above, below = (one_step.cost_and_gradient(x[row], y[row], end)[0] for end in ends)
        return (above - below) / (2 * NUDGE)

    hidden, outputs = trained.hidden_outputs(x)[0], trained.predict_proba(x)[:, 1]
    names, before, gradient = trace.places["before"], step["before"], step["gradient"]
    tables: dict[str, list[list[Any]]] = {
        "units": [
            [unit, step["sum"][at], step["output"][at], step["delta"][at]]
            for at, unit in enumerate(trace.places["sum"])
        ],
        "weights": [
            [*names[at].split("_"), before[at], gradient[at], measured_slope(at), step["after"][at]]
            for at in trace.places["by_unit"]
        ],
        "rows": [[x[at], y[at], hidden[at], outputs[at]] for at in range(len(x))],
    }

    def figures() -> Figures:
        start = one_step.with_weights(before)
        return {
            "start.png": [network_chart(start), *activation_panels(["sigmoid"], slopes=True)],
            "training.gif": training_frames(trained, x, y),
            "end.png": [network_chart(trained), history_chart(trained)],
            "hidden.png": hidden_charts(trained, x, y),
        }

    return Findings({"one step": one_step, "trained": trained}, tables, figures)

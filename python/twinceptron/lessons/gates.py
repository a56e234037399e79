"""The perceptron learns four gates under either tie rule, and fails the fifth."""

from ..models.gates import gate_data, train_gate
from ..packaged import read_json
from ..plots.boundaries import gate_chart
from ..plots.curves import history_chart
from ..plots.frames import training_frames
from .findings import Figures, Findings, Settings


def run(settings: Settings) -> Findings:
    """The figures are of the first tie rule."""
    gates, ties = read_json("gates.json")["outputs"], settings["ties"]
    runs = {(gate, tie): train_gate(gate, tie=tie, trace=True) for gate in gates for tie in ties}
    rows = [
        [gate, tie, model.weights_, model.n_iter_, "yes" if model.converged_ else "no"]
        for (gate, tie), model in runs.items()
    ]

    def figures() -> Figures:
        drawn, animated = {gate: runs[gate, ties[0]] for gate in gates}, settings["animated"]
        return {
            "boundaries.png": [
                gate_chart(gate, model, *gate_data(gate)) for gate, model in drawn.items()
            ],
            "mistakes.png": [history_chart({gate: drawn[gate] for gate in settings["compared"]})],
            "training.gif": training_frames(drawn[animated], *gate_data(animated), by="update"),
        }

    models = {f"{gate} {tie}": model for (gate, tie), model in runs.items()}
    return Findings(models, {"weights": rows}, figures)

"""The gate that a perceptron cannot learn and a network can."""

from ..models.gates import gate_data, train_gate
from ..models.mlp import MLPClassifier
from ..plots.network import network_chart
from ..plots.regions import regions_chart
from .findings import Figures, Findings, Settings

SHADES = ("score", "prob")


def run(settings: Settings) -> Findings:
    """Perceptrons on three gates, then networks of several widths on XOR."""
    x, y = gate_data("XOR")
    perceptrons = {gate: train_gate(gate) for gate in settings["gates"]}
    networks = {
        name: MLPClassifier(**options).fit(x, y) for name, options in settings["networks"].items()
    }
    rows = [
        ["perceptron", gate, model.predict(x), model.score(*gate_data(gate))]
        for gate, model in perceptrons.items()
    ]
    rows += [[name, "XOR", model.predict(x), model.score(x, y)] for name, model in networks.items()]

    def figures() -> Figures:
        small = networks[settings["drawn"]]
        wide = [model for model in networks.values() if model is not small]
        maps = [regions_chart(small, x, y, shade) for shade in SHADES]
        return {
            "perceptrons.png": [
                regions_chart(model, *gate_data(gate), "score")
                for gate, model in perceptrons.items()
            ],
            "networks.png": [
                regions_chart(model, x, y, shade) for shade in SHADES for model in wide
            ],
            "two_units.png": [*maps, network_chart(small)],
        }

    return Findings({**perceptrons, **networks}, {"runs": rows}, figures)

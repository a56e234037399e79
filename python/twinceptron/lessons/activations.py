"""The activation functions, alone and at work in a network."""

from ..learners.named_activations import activation
from ..models.gates import gate_data
from ..models.mlp import MLPClassifier
from ..plots.activations import activations_chart
from ..plots.chart import STYLE
from ..plots.curves import history_chart
from .findings import Figures, Findings, Settings


def run(settings: Settings) -> Findings:
    """Tabulate each function, then learn XOR with each kind of hidden unit."""
    usual, scores, (x, y) = STYLE["usual_activations"], settings["output_scores"], gate_data("XOR")
    models = {
        name: MLPClassifier(activation=name, **settings["network"]).fit(x, y)
        for name in settings["hidden"]
    }
    tables = {
        "units": [[name, *activation(settings["scores"], name)] for name in usual],
        "outputs": [[name, scores, activation(scores, name)] for name in settings["outputs"]],
        "networks": [
            [name, model.loss_curve_[-1], model.score(x, y)] for name, model in models.items()
        ],
    }

    def figures() -> Figures:
        outputs = [activations_chart([name]) for name in settings["outputs"]]
        return {
            "singly.png": [activations_chart([name]) for name in usual],
            "together.png": [activations_chart(usual), *outputs],
            "losses.png": [history_chart(models)],
        }

    return Findings(models, tables, figures)

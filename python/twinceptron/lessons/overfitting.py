"""Training error against test error, as k, a network's size and its penalty change."""

from typing import Any

import numpy as np

from ..models.mlp import MLPClassifier
from ..models.neighbours import KNNClassifier
from ..plots.chart import Chart
from ..plots.curves import curves_chart
from ..plots.regions import regions_chart
from ..text import number_text
from .findings import Figures, Findings, Settings
from .shapes import make_data


def run(settings: Settings) -> Findings:
    """Each of the "sweeps" tries the "values" of one option, and draws three of its models."""
    training, test = (make_data(**settings[part]) for part in ("training", "test"))
    models: dict[str, Any] = {}
    tables: dict[str, list[list[Any]]] = {}
    for option, sweep in settings["sweeps"].items():
        tables[option] = []
        for value in sweep["values"]:
            options = sweep["options"] | {option: value}
            model = (KNNClassifier if option == "k" else MLPClassifier)(**options).fit(*training)
            models[_name(option, value)] = model
            tables[option].append([value, 1 - model.score(*training), 1 - model.score(*test)])

    def panels(option: str, sweep: Settings) -> list[Chart]:
        values, *errors = np.array(tables[option]).T
        places = np.arange(1, len(values) + 1)
        curves = {"training rows": (places, errors[0]), "test rows": (places, errors[1])}
        chart = curves_chart("", curves, sweep["label"], "share of rows wrong")
        drawn = [models[_name(option, value)] for value in sweep["drawn"]]
        ticks = {"x_ticks": list(map(number_text, values))}
        return [chart | ticks, *(regions_chart(model, *training) for model in drawn)]

    def figures() -> Figures:
        return {f"{name}.png": panels(name, sweep) for name, sweep in settings["sweeps"].items()}

    return Findings(models, tables, figures)


def _name(option: str, value: float) -> str:
    return f"{option} = {number_text(value)}"

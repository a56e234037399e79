"""A batch perceptron, logistic regression and nearest neighbours on two overlapping classes."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..models.logistic import LogisticRegression
from ..models.neighbours import KNNClassifier
from ..models.perceptron import Perceptron
from ..plots.boundaries import at_start, boundaries_chart
from ..plots.chart import Chart, run_look
from ..plots.curves import accuracy_by_k_chart, curves_chart
from ..plots.regions import regions_chart
from ..tables.source import read_table
from ..text import number_text
from .data import Table, lesson_data
from .findings import Figures, Findings, Settings

Rows = tuple[Table, np.ndarray]


def run(settings: Settings) -> Findings:
    """The settings may name a user's files, as "data" and "test"."""
    training, test = _rows(settings, "data", "exams_train"), _rows(settings, "test", "exams_test")
    if len(set(training[1])) != 2:
        raise InputError("the last column of --data must hold two different labels")
    perceptron = _stopped_perceptron(settings, training)
    logistic = LogisticRegression(**settings["logistic"]).fit(*training)
    lines = {"perceptron": perceptron, "logistic regression": logistic}
    neighbours = {
        f"k = {k}": KNNClassifier(k=k, **settings["neighbours"]).fit(*training)
        for k in settings["ks"]
        if k <= len(training[1])
    }
    models, history = lines | neighbours, perceptron.history_
    errors = "none" if logistic.standard_errors_ is None else logistic.standard_errors_[0]
    tables: dict[str, list[list[Any]]] = {
        "perceptron": [
            [history["cost"][0], history["weights"][0], perceptron.n_iter_ - 1, perceptron.weights_]
        ],
        "logistic": [[logistic.weights_[0], errors, logistic.deviance_]],
        "accuracy": [
            [name, model.score(*training), model.score(*test)] for name, model in models.items()
        ],
    }

    def figures() -> Figures:
        # An epoch's cost is that before its update, so it takes one more to show the last cost.
        longer = Perceptron(max_epochs=perceptron.n_iter_ + 1, **settings["perceptron"])
        costs = longer.fit(*training).history_["cost"]
        return {
            "lines.png": [
                boundaries_chart(lines | {"start": at_start(perceptron)}, *training),
                _cost_chart(costs),
                regions_chart(logistic, *training, "prob"),
            ],
            "neighbours.png": [
                regions_chart(model, *training) | {"title": name}
                for name, model in neighbours.items()
                if model.options_["k"] in settings["drawn_ks"]
            ],
            "accuracy_by_k.png": [accuracy_by_k_chart(neighbours["k = 1"], *test)],
        }

    return Findings(models, tables, figures)


def _cost_chart(costs: np.ndarray) -> Chart:
    curves = {"perceptron": (np.arange(len(costs)), costs)}
    chart = curves_chart("", curves, "updates", "cost", [run_look(0)])
    before, after = map(number_text, costs[-2:])
    return chart | {"caption": [f"The last update took the cost from {before} to {after}."]}


def _rows(settings: Settings, flag: str, built_in: str) -> Rows:
    table = read_table(settings[flag]) if flag in settings else lesson_data(built_in)
    *scores, labels = table.values()
    if len(scores) != 2 or any(column.dtype == object for column in scores):
        raise InputError(f"--{flag} must have three columns: two scores, then a label")
    return dict(zip(settings["columns"], scores, strict=True)), labels


def _stopped_perceptron(settings: Settings, training: Rows) -> Perceptron:
    """Stop at the first update after which the cost is good enough, or has risen."""
    model = Perceptron(max_epochs=settings["most_iterations"], **settings["perceptron"])
    cost = model.fit(*training).history_["cost"]  # each epoch's is that before its update
    stops = np.append((cost[1:] < settings["good_cost"]) | (cost[1:] > cost[:-1]), True)
    return model.set_params(max_epochs=int(stops.argmax()) + 1).fit(*training)

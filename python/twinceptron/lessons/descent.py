"""Gradient descent: by hand, at several rates, on raw columns, in batches, and for classes."""

from typing import Any

import numpy as np

from ..errors import DivergenceError
from ..models.least_squares import LinearRegression
from ..models.logistic import LogisticRegression
from ..plots.chart import Chart
from ..plots.cost import cost_chart
from ..plots.curves import history_chart
from ..plots.fitted import fit_chart
from ..plots.frames import training_frames
from .data import Table, lesson_data
from .findings import Figures, Findings, Settings


def run(settings: Settings) -> Findings:
    """Four rows by hand, then the flowers' petal widths, then the exam results."""
    few = {"x": settings["by_hand"]["x"]}, settings["by_hand"]["y"]
    by_hand = LinearRegression(**settings["by_hand"]["options"]).fit(*few)
    iris, exams = lesson_data("iris"), lesson_data("exams_train")
    groups = {name: _group(iris, group) for name, group in settings["groups"].items()}
    runs = {name: model for group in groups.values() for name, model in group.items()}
    admitted = exams.pop("admitted")
    adaline = LinearRegression(**settings["adaline"]).fit(exams, 2 * admitted - 1)
    logistic = {
        name: LogisticRegression(**options).fit(exams, admitted)
        for name, options in settings["logistic"].items()
    }
    right = int(np.count_nonzero((adaline.predict(exams) > 0) == admitted))
    steps: Any = by_hand.trace_
    tables: dict[str, list[list[Any]]] = {
        "steps": [
            [steps[name][at] for name in ("step", "before", "cost", "gradient", "after")]
            for at in range(settings["steps_shown"])
        ],
        "runs": [
            [name, model.n_iter_, model.history_["cost"][-1], model.lines()[0]]
            for name, model in runs.items()
        ],
        "classes": [["Adaline", adaline.n_iter_, adaline.lines()[0], right / len(admitted)]]
        + [[n, m.n_iter_, m.lines()[0], m.score(exams, admitted)] for n, m in logistic.items()],
    }

    def figures() -> Figures:
        def panels(models: dict[str, Any], shown: Settings) -> list[Chart]:
            some = [{name: models[name] for name in names} for names in shown.values()]
            charts = [cost_chart(s, iris, iris["petal_width"], among=list(models)) for s in some]
            return [*charts, history_chart(models)]

        return {
            "by_hand.png": [cost_chart(by_hand, *few), fit_chart(by_hand, *few)],
            "training.gif": training_frames(by_hand, *few),
            **{f"{n}.png": panels(groups[n], settings["groups"][n]["panels"]) for n in groups},
            "logistic.png": [cost_chart(logistic, exams, admitted), history_chart(logistic)],
        }

    return Findings({"by hand": by_hand, **runs, "Adaline": adaline, **logistic}, tables, figures)


def _group(iris: Table, group: Settings) -> dict[str, LinearRegression]:
    """Each of the group's runs, or as much of it as came before it diverged."""
    x, models = {name: iris[name] for name in group["columns"]}, {}
    for name, options in group["runs"].items():
        try:
            models[name] = LinearRegression(**options).fit(x, iris["petal_width"])
        except DivergenceError as error:
            models[name] = error.run
    return models

"""Chooses the plots that suit a model."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from ..errors import InputError
from .boundaries import boundaries_chart, is_linear, plot_boundaries
from .chart import Chart
from .cost import cost_chart, has_cost_chart, plot_cost
from .curves import accuracy_by_k_chart, history_chart, plot_accuracy_by_k, plot_history
from .fitted import fit_chart, plot_fit
from .hidden import hidden_charts, plot_hidden, shows_every_unit
from .network import network_chart, plot_network
from .outcomes import confusion_chart, plot_confusion, plot_predictions, predictions_chart
from .pixels import MOST_LISTED, plot_weights, weights_charts
from .plane import checked_model
from .rankings import (
    calibration_chart,
    plot_calibration,
    plot_precision_recall,
    plot_roc,
    precision_recall_chart,
    roc_chart,
)
from .regions import plot_regions, regions_chart

OF_ROWS: dict[str, Callable[..., Figure]] = {
    "regions": plot_regions,
    "boundaries": plot_boundaries,
    "confusion": plot_confusion,
    "predictions": plot_predictions,
    "fit": plot_fit,
    "cost": plot_cost,
    "hidden": plot_hidden,
    "roc": plot_roc,
    "precision_recall": plot_precision_recall,
    "calibration": plot_calibration,
}
OF_MODEL: dict[str, Callable[..., Figure]] = {
    "history": plot_history,
    "weights": plot_weights,
    "network": plot_network,
    "accuracy_by_k": plot_accuracy_by_k,
}


def plot_model(model: Any, x: Any, y: Any, kind: str | None, **options: Any) -> Figure:
    """What `model.plot` does."""
    if kind is None:  # the first of the model's plots that takes rows, or that needs none
        suited = checked_model(model).declared["plots"]
        kind = next(name for name in suited if (name in OF_ROWS) == (x is not None))
    if kind not in OF_ROWS | OF_MODEL:
        raise InputError(f"kind must be one of {', '.join(OF_ROWS | OF_MODEL)}")
    if kind in OF_ROWS and x is None:
        raise InputError(f"a plot of the {kind} needs rows x and their targets y")
    rows = (x, y) if kind in OF_ROWS or kind == "accuracy_by_k" else ()
    return (OF_ROWS | OF_MODEL)[kind](model, *rows, **options)


def model_figures(model: Any, training: tuple, test: tuple | None) -> dict[str, list[Chart]]:
    """Every figure that suits the model, given the (x, y) of its training and any test rows."""
    judged, which = (test, "test") if test else (training, "training")
    shade = "prob" if "prob" in model.declared["outputs"] else "class"
    count = len(model.input_names_)  # a table of 4 or 9 columns is seldom a picture
    descends = has_cost_chart(model) and model.options_["optimizer"] == "gd"

    def outcome(chart: Chart) -> list[Chart]:
        return [chart | {"caption": [f"The {which} rows.", *chart["caption"]]}]

    def ranking(chart_of: Callable[..., Chart]) -> list[Chart]:
        has_two = len(model.plan_.class_names) == len(set(judged[1])) == 2
        return outcome(chart_of(model, *judged)) if has_two else []

    charts: dict[str, Callable[[], list[Chart]]] = {
        "regions": lambda: [regions_chart(model, training[0], training[1], shade)],
        "confusion": lambda: outcome(confusion_chart(model, *judged)),
        "predictions": lambda: outcome(predictions_chart(model, *judged)),
        "accuracy_by_k": lambda: [accuracy_by_k_chart(model, *test or ())],
        "history": lambda: [history_chart(model)],
        "network": lambda: [network_chart(model)],
        "boundaries": lambda: [boundaries_chart(model, *training)] if is_linear(model) else [],
        "roc": lambda: ranking(roc_chart),
        "precision_recall": lambda: ranking(precision_recall_chart),
        "calibration": lambda: ranking(calibration_chart),
        "fit": lambda: [fit_chart(model, *training)],
        "cost": lambda: [cost_chart(model, *training)] if descends else [],
        "hidden": lambda: hidden_charts(model, *training) if shows_every_unit(model) else [],
        "weights": lambda: weights_charts(model, (count, 1) if count <= MOST_LISTED else None),
    }
    suited = model.declared["plots"] if count else ["history"]
    return {f"{name}.png": found for name in suited if (found := charts[name]())}

"""Curves: how training went, and how accuracy depends on k."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..plan.applying import Inputs, input_matrix
from .chart import (
    STYLE,
    Chart,
    evenly_chosen,
    line_layer,
    new_chart,
    nth_style,
    padded_limits,
    points_layer,
    run_look,
)
from .figures import File, show_charts
from .plane import checked_model, named_models

MEASURES = ("mistakes", "cost", "loss")
USUAL_MAX_K = 40


def plot_history(
    models: Any,
    *,
    measure: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot how training went, epoch by epoch.

    Parameters
    ----------
    models : fitted model or dict of them
        One, or several by name. The error of a run that diverged may stand for a model.
    measure : {"mistakes", "cost", "loss"}, optional
        By default the first that all the models have.
    title : str, optional
        Replaces the usual one.
    ax : matplotlib.axes.Axes, optional
        Draw on these, and not on a new figure.
    file : path, optional
        Also save the figure, as .png, .pdf or .svg.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it.

    Examples
    --------
    >>> from twinceptron import train_gate
    >>> plot_history({name: train_gate(name) for name in ("AND", "NOR")}).axes[0].get_ylabel()
    'mistakes'
    """
    return show_charts([history_chart(models, measure)], title, ax, file)


def plot_accuracy_by_k(
    model: Any,
    x: Any = None,
    y: Any = None,
    *,
    max_k: int | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot accuracy against k, on the training rows and any test rows.

    Parameters
    ----------
    model : KNNClassifier
        A fitted one.
    x : list, array, dict or data frame, optional
        Test rows.
    y : array-like, optional
        Their labels.
    max_k : int, optional
        The largest k; by default 40.
    title : str, optional
        Replaces the usual one.
    ax : matplotlib.axes.Axes, optional
        Draw on these, and not on a new figure.
    file : path, optional
        Also save the figure, as .png, .pdf or .svg.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it.

    Examples
    --------
    >>> from twinceptron import KNNClassifier
    >>> model = KNNClassifier().fit([[1], [2], [3], [7], [8]], [0, 0, 0, 1, 1])
    >>> figure = plot_accuracy_by_k(model, [[2.5], [6]], [0, 1])
    """
    return show_charts([accuracy_by_k_chart(model, x, y, max_k)], title, ax, file)


def history_chart(models: Any, measure: str | None = None, among: Sequence[str] = ()) -> Chart:
    """A run's colour goes by its place, or by that `among` the runs of neighbouring panels."""
    named = named_models(models)
    histories = [model.history_ for model in named.values()]
    possible = [name for name in MEASURES if all(name in history for history in histories)]
    if not possible or not named:
        raise InputError("there is no history to plot: no measure is kept by all of these models")
    measure = measure or possible[0]
    if measure not in possible:
        raise InputError(f"here the measure must be {' or '.join(possible)}")
    curves, looks = {}, []
    for name, history, model in zip(named, histories, named.values(), strict=True):
        # Some histories begin with the start, as step 0.
        steps = np.arange(model.n_iter_ - len(history[measure]), model.n_iter_) + 1
        curves[name or "training rows"] = steps, history[measure]
        looks.append(run_look(list(among or named).index(name)))
        if "validation_loss" in history:
            curves[f"{name} validation rows".strip()] = steps, history["validation_loss"]
            looks.append((looks[-1][0], "dotted", "ring"))
    if not any(len(steps) for steps, _ in curves.values()):
        raise InputError("there is no history to plot: training diverged in its first epoch")
    words = {model.declared["step"] for model in named.values()}
    step = words.pop() if len(words) == 1 else "epoch"
    chart = curves_chart(
        f"{measure.capitalize()} by {step}", curves, step, measure, looks if "" not in named else ()
    )
    values = np.concatenate([values for _, values in curves.values()])
    if measure != "mistakes" and values.max() > 100 * values.min() > 0:
        limits = np.array([values.min() / 1.5, values.max() * 1.5])
        return chart | {"log_y": True, "y_limits": limits, "y_label": f"{measure} (log scale)"}
    return chart | {
        "y_limits": padded_limits(np.append(values, 0)),
        "whole_y": measure == "mistakes",
    }


def accuracy_by_k_chart(
    model: Any, x: Any = None, y: Any = None, max_k: int | None = None
) -> Chart:
    """A training row counts itself among its neighbours."""
    if "accuracy_by_k" not in checked_model(model).declared["plots"]:
        raise InputError("accuracy against k needs a nearest neighbours model")
    max_k = min(USUAL_MAX_K, model.n_rows_) if max_k is None else max_k
    rows = evenly_chosen(model.n_rows_, STYLE["most_points"])
    parts = {"training rows": (Inputs(model.rows_[rows]), model.plan_.classes[model.labels_[rows]])}
    if x is not None:
        parts["test rows"] = Inputs(input_matrix(model.plan_, x, [])), y
    accuracies = {name: model.accuracy_by_k(*part, max_k) for name, part in parts.items()}
    curves = {name: (np.arange(1, max_k + 1), values) for name, values in accuracies.items()}
    chart = curves_chart("Accuracy against k", curves, "k, the number of neighbours", "accuracy")
    if len(rows) < model.n_rows_:
        chart["caption"] = [f"{len(rows)} of the {model.n_rows_} training rows are scored."]
    return chart


def curves_chart(
    title: str,
    curves: dict[str, tuple[np.ndarray, np.ndarray]],
    x_label: str,
    y_label: str,
    looks: Sequence[tuple[str, str, str]] = (),
) -> Chart:
    """Named curves, told apart by dashes as well as by colour. Short ones show their points."""
    layers = []
    for number, (name, (x, y)) in enumerate(curves.items()):
        usual = (nth_style(style, number) for style in ("colors", "dashes", "markers"))
        color, dash, marker = looks[number] if looks else usual
        layers.append(line_layer(x, y, color, name, dash, 1.6))
        if len(x) <= USUAL_MAX_K:
            layers.append(points_layer(x, y, color, marker, size=6))
    x, y = (np.concatenate(side) for side in zip(*curves.values(), strict=True))
    limits = padded_limits(x, 0.04), padded_limits(y)
    return new_chart(title, layers, *limits, x_label=x_label, y_label=y_label, whole_x=True)

"""How well a classifier of two classes ranks some rows, and whether its probabilities hold."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..learners.measures import above_each_cut, auc, mean
from ..plan.labels import class_numbers
from .chart import (
    STYLE,
    Chart,
    Layer,
    evenly_chosen,
    line_layer,
    new_chart,
    points_layer,
    run_look,
    short_labels,
)
from .figures import File, show_charts
from .plane import named_models, weights_caption

BINS, LIMITS, WHOLE = 10, np.array([-0.03, 1.03]), np.array([0.0, 1.0])


def plot_roc(
    models: Any,
    x: Any,
    y: Any,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot the ROC curve: the true positive rate against the false one, at every threshold.

    Parameters
    ----------
    models : fitted classifier or dict of them
        Of two classes: one, or several by name.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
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
    >>> from twinceptron import LogisticRegression, make_data
    >>> x, y = make_data("moons")
    >>> figure = plot_roc(LogisticRegression().fit(x, y), x, y)
    """
    return show_charts([roc_chart(models, x, y)], title, ax, file)


def plot_precision_recall(
    models: Any,
    x: Any,
    y: Any,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot precision against recall, at every threshold.

    Parameters
    ----------
    models : fitted classifier or dict of them
        Of two classes: one, or several by name.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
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
    >>> from twinceptron import LogisticRegression, make_data
    >>> x, y = make_data("moons")
    >>> figure = plot_precision_recall(LogisticRegression().fit(x, y), x, y)
    """
    return show_charts([precision_recall_chart(models, x, y)], title, ax, file)


def plot_calibration(
    models: Any,
    x: Any,
    y: Any,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot how often rows are positive against their predicted probability, in ten bins.

    Parameters
    ----------
    models : fitted classifier or dict of them
        Of two classes: one, or several by name.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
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
    >>> from twinceptron import LogisticRegression, make_data
    >>> x, y = make_data("moons")
    >>> figure = plot_calibration(LogisticRegression().fit(x, y), x, y)
    """
    return show_charts([calibration_chart(models, x, y)], title, ax, file)


def roc_chart(models: Any, x: Any, y: Any) -> Chart:
    """Tied rows make a slope."""
    layers = [line_layer(WHOLE, WHOLE, STYLE["faint"], "guessing", "dotted", 1)]
    for place, name, truth, scores in _ranked(models, x, y, "score"):
        hits, alarms = above_each_cut(truth == 1, scores, ones := np.ones(len(truth)))
        label = f"{name} AUC {auc(truth, np.column_stack([scores, scores]), ones):.3f}".strip()
        layers.append(_curve(alarms / alarms[-1], hits / hits[-1], label, place))
    return _chart("ROC curve", layers, "false positive rate", "true positive rate", models)


def precision_recall_chart(models: Any, x: Any, y: Any) -> Chart:
    """It goes in steps, as no threshold gives what lies between two points."""
    layers = []
    for place, name, truth, scores in _ranked(models, x, y, "score"):
        hits, alarms = above_each_cut(truth == 1, scores, np.ones(len(truth)))
        precision = hits[1:] / (hits[1:] + alarms[1:])
        recall = (hits / hits[-1]).repeat(2)[1:-1]
        layers.append(_curve(recall, precision.repeat(2), name or "the model", place))
    guessing = line_layer(WHOLE, precision[[-1, -1]], STYLE["faint"], "guessing", "dotted", 1)
    return _chart("Precision and recall", [guessing, *layers], "recall", "precision", models)


def calibration_chart(models: Any, x: Any, y: Any) -> Chart:
    """The bins are of equal width, and an empty one has no point."""
    layers = [line_layer(WHOLE, WHOLE, STYLE["faint"], "perfect", "dotted", 1)]
    for place, name, truth, chances in _ranked(models, x, y, "prob"):
        bins = np.searchsorted(np.arange(1, BINS) / BINS, chances)
        within = [(bins == each) * 1.0 for each in np.unique(bins)]
        said, seen = (np.array([mean(side, each) for each in within]) for side in (chances, truth))
        color, _, marker = run_look(place)
        layers += [
            _curve(said, seen, name or "the model", place),
            points_layer(said, seen, color, marker),
        ]
    return _chart("Calibration", layers, "predicted probability", "share that is positive", models)


def _ranked(
    models: Any, x: Any, y: Any, least: str
) -> Iterator[tuple[int, str, np.ndarray, np.ndarray]]:
    """Each model's place and name, the truth, and its probabilities, or if need be its scores."""
    named = named_models(models)
    if len({tuple(model.plan_.class_names) for model in named.values()}) != 1:
        raise InputError("these plots need models that all have the same two classes")
    for place, (name, model) in enumerate(named.items()):
        kind = "prob" if "prob" in model.declared["outputs"] else least
        if len(model.plan_.class_names) != 2 or kind not in model.declared["outputs"]:
            raise InputError("this plot is for two classes, and calibration needs probabilities")
        values = model.predict_as(x, kind, [])
        truth = class_numbers(y, len(values), model.plan_.classes)
        if np.ptp(truth) == 0:
            raise InputError("this plot needs rows of both classes")
        yield place, name, truth, values[:, 1] if kind == "prob" else values


def _curve(x: np.ndarray, y: np.ndarray, label: str, place: int) -> Layer:
    kept, (color, dash, _) = evenly_chosen(len(x), STYLE["most_points"]), run_look(place)
    return line_layer(x[kept], y[kept], color, label, dash, 1.6)


def _chart(title: str, layers: list[Layer], x_label: str, y_label: str, models: Any) -> Chart:
    positive = short_labels(next(iter(named_models(models).values())).plan_.class_names)[1]
    words = {
        "x_label": x_label,
        "y_label": y_label,
        "caption": [f"The positive class is {positive}.", *weights_caption(models)],
    }
    return new_chart(title, layers, LIMITS, LIMITS, **words)

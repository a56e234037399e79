"""Predictions against the truth: a confusion matrix, or for a regression a scatter."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..plan.labels import as_numbers, class_numbers
from .chart import (
    STYLE,
    Chart,
    cell_text_layer,
    evenly_chosen,
    image_layer,
    line_layer,
    new_chart,
    padded_limits,
    points_layer,
    short_labels,
)
from .figures import File, show_charts
from .plane import checked_classifier, checked_model, weights_caption


def plot_confusion(
    model: Any,
    x: Any,
    y: Any,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot how often each true label is predicted as each class.

    Parameters
    ----------
    model : fitted classifier
        Of any kind.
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
    >>> from twinceptron import gate_data, train_gate
    >>> plot_confusion(train_gate("OR"), *gate_data("OR")).axes[0].get_title("left")
    'Confusion matrix: 4 of 4 right'
    """
    return show_charts([confusion_chart(model, x, y)], title, ax, file)


def plot_predictions(
    model: Any,
    x: Any,
    y: Any,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot a regression's predictions against the true numbers.

    Parameters
    ----------
    model : fitted regression
        Of any kind.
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
    >>> from twinceptron import MLPRegressor
    >>> x, y = [[1], [2], [3]], [2, 4, 6]
    >>> figure = plot_predictions(MLPRegressor(hidden=4, max_epochs=5).fit(x, y), x, y)
    """
    return show_charts([predictions_chart(model, x, y)], title, ax, file)


def confusion_chart(model: Any, x: Any, y: Any) -> Chart:
    """With many classes the cells are only shaded, and the classes numbered."""
    classes = checked_classifier(model).plan_.classes
    guesses = model.predict_as(x, "class", notes=[])
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    truth = class_numbers(y, len(guesses), classes)
    np.add.at(counts, (truth, guesses), 1)
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    limits = np.array([0.5, len(classes) + 0.5])
    layers, names = [image_layer(limits, limits, 0 * counts, 0.6 * shares)], None
    if len(classes) <= STYLE["most_classes"]:
        layers.append(cell_text_layer(counts.shape, [str(count) for count in counts.ravel()]))
        names = short_labels(classes.tolist())
    return new_chart(
        f"Confusion matrix: {counts.trace()} of {len(truth)} right",
        layers,
        limits,
        limits[::-1],
        x_label="predicted class",
        y_label="true class",
        x_ticks=names,
        y_ticks=names,
        caption=["Shaded by the share of each true class.", *weights_caption(model)],
    )


def predictions_chart(model: Any, x: Any, y: Any) -> Chart:
    """A perfect regression has every point on the diagonal."""
    if "number" not in checked_model(model).declared["outputs"]:
        raise InputError("this plot is for a regression; plot a classifier's confusion matrix")
    guesses = model.predict_as(x, "number", notes=[])
    truth = as_numbers(y, len(guesses))
    limits = padded_limits(np.append(truth, guesses))
    rows = evenly_chosen(len(truth), STYLE["most_points"])
    layers = [
        line_layer(limits, limits, STYLE["faint"], "perfect", "dashed", 1),
        points_layer(truth[rows], guesses[rows], STYLE["colors"][0], "circle", f"{len(rows)} rows"),
    ]
    return new_chart(
        model.declared["title"], layers, limits, limits, x_label="true", y_label="predicted"
    )

"""Inputs that are the pixels of a picture, and the weights that meet them."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from .chart import (
    STYLE,
    Chart,
    cell_text_layer,
    image_layer,
    line_layer,
    new_chart,
    short_labels,
    signed_layer,
    text_layer,
)
from .figures import File, show_charts
from .plane import checked_classifier

MOST_LISTED = 24  # inputs whose names fit down the side


def plot_weights(
    model: Any,
    *,
    shape: tuple[int, int] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot a linear model's weights as pixels, row by row; with more classes, a panel for each.

    Parameters
    ----------
    model : Perceptron or LogisticRegression
        A fitted one.
    shape : tuple of int, optional
        The picture's rows and columns. By default it is square if the number of inputs allows, and
        otherwise a column with the inputs' names.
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
    >>> from twinceptron import Perceptron
    >>> figure = plot_weights(Perceptron().fit([[1, 1, 0, 0], [1, 0, 1, 0]], ["flat", "upright"]))
    """
    return show_charts(weights_charts(model, shape), title, ax, file)


def weights_charts(model: Any, shape: Any = None) -> list[Chart]:
    """The weights are in the data's own units, and all panels share one scale."""
    if "weights" not in checked_classifier(model).declared["plots"]:
        raise InputError("only a perceptron or logistic regression has a weight for each input")
    slopes = model.lines()[:, 1:]
    count, side = slopes.shape[1], math.isqrt(slopes.shape[1])
    if shape is None:
        shape = (side, side) if side * side == count else (count, 1)
    if np.shape(shape) != (2,) or min(shape) < 1 or shape[0] * shape[1] != count:
        raise InputError(f"shape must be the rows and columns of a picture of {count} pixels")
    largest = float(np.abs(slopes).max()) or 1.0
    x_limits, y_limits = np.array([0.5, shape[1] + 0.5]), np.array([0.5, shape[0] + 0.5])
    listed = shape[1] == 1 and count <= MOST_LISTED
    classes = short_labels(model.plan_.class_names)[-len(slopes) :]
    charts = []
    for name, weights in list(zip(classes, slopes, strict=True))[: STYLE["most_classes"]]:
        layers = [signed_layer(x_limits, y_limits, weights.reshape(shape) / largest)]
        if listed or max(shape) <= 6:
            layers.append(cell_text_layer(shape, [weight_text(w, largest) for w in weights]))
        chart = new_chart(
            f"Weights for {name}",
            layers,
            x_limits,
            y_limits[::-1],
            x_label="pixel column" if shape[1] > 1 else "in the data's own units",
            y_label="pixel row" if shape[1] > 1 else "input",
            x_ticks=None if shape[1] > 1 else ["weight"],
            y_ticks=short_labels(model.input_names_) if listed else None,
            key={"label": "weight", "limits": [-largest, largest]},
            square=shape[1] > 1,
            whole_x=True,
            whole_y=True,
        )
        charts.append(chart)
    return charts


def weight_text(weight: float, largest: float) -> str:
    """Three digits. What is only rounding error beside the largest weight is shown as 0."""
    return "0" if abs(weight) <= largest * 2.0**-40 else f"{weight:.3g}"


def glyphs_chart(pixels: np.ndarray, names: list[str], number: int) -> Chart:
    """Square pictures, one a row of `pixels`, three abreast in the colour of class `number`."""
    side, layers = math.isqrt(pixels.shape[1]), []
    for place, (picture, name) in enumerate(zip(pixels, names, strict=True)):
        x = np.array([0, 1]) + 1.4 * (place % 3)
        y = np.array([0, 1]) + 1.5 * (place // 3)
        ink = picture.reshape(side, side)
        layers += [
            image_layer(x, y, np.full(ink.shape, number), 0.08 + 0.92 * ink),
            line_layer(x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]], STYLE["faint"], width=0.5),
            text_layer([x[0] + 0.5], [y[1] + 0.18], [name]),
        ]
    height = 1.5 * math.ceil(len(names) / 3)
    return new_chart("Glyphs", layers, np.array([-0.1, 3.9]), np.array([height, -0.1]), square=True)

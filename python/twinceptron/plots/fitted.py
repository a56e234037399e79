"""A regression's line or curve, through its rows."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..numerics.coded import input_of
from ..plan.applying import Encoded, encoded_matrix
from ..plan.labels import as_numbers
from .chart import (
    STYLE,
    Chart,
    evenly_chosen,
    line_layer,
    new_chart,
    nth_style,
    padded_limits,
    points_layer,
    short_labels,
)
from .figures import File, show_charts
from .plane import checked_model, held_caption, medians_of, named_inputs, telling_inputs


def plot_fit(
    model: Any,
    x: Any,
    y: Any,
    *,
    column: str | int | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot a regression's line or curve through some rows, along one input.

    Parameters
    ----------
    model : fitted regression
        Of either kind.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
    column : str or int, optional
        The input to show, by name or by number from 1. Any others are held at their medians. By
        default, the one that differs most between low targets and high ones.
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
    >>> from twinceptron import LinearRegression
    >>> x, y = {"hours": [1, 2, 3, 4]}, [3, 5, 6, 9]
    >>> plot_fit(LinearRegression().fit(x, y), x, y).axes[0].get_xlabel()
    'hours'
    """
    return show_charts([fit_chart(model, x, y, column)], title, ax, file)


def fit_chart(model: Any, x: Any, y: Any, column: str | int | None = None) -> Chart:
    """The view is that of the rows, so it stays still as a model learns."""
    if "fit" not in checked_model(model).declared["plots"]:
        raise InputError("this plot is for a regression; plot a classifier's regions")
    inputs, names = encoded_matrix(model.plan_, x), model.plan_.encoded_names
    if not names:
        raise InputError("an intercept alone has no column to plot")
    truth = as_numbers(y, len(inputs))
    if column is None:
        shown = telling_inputs(inputs, (truth > np.median(truth)) * 1, 1)
    elif len(shown := named_inputs(column, names)) > 1:
        raise InputError("column must be one input")
    values = input_of(inputs, shown[0])
    limits, side = padded_limits(values), STYLE["mesh"]
    mesh = np.tile(medians_of(inputs), (side, 1))
    across = mesh[:, shown[0]] = limits[0] + np.arange(side) / (side - 1) * (limits[1] - limits[0])
    rows, names = evenly_chosen(len(truth), STYLE["most_points"]), short_labels(names)
    curve, view = model.predict_as(Encoded(mesh), "number"), padded_limits(truth, 0.15)
    is_seen = curve.max() > view[0] and curve.min() < view[1]
    count, label = f"{len(rows)} rows", "predicted" if is_seen else "predicted (out of view)"
    layers = [
        points_layer(values[rows], truth[rows], nth_style("colors", 0), "circle", count),
        line_layer(across, curve, STYLE["ink"], label),
    ]
    words = {"x_label": names[shown[0]], "y_label": "target", "caption": held_caption(names, shown)}
    return new_chart(model.declared["title"], layers, limits, view, **words)

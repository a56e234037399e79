"""The data, and what a classifier would say at every point around it."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..plan.applying import Encoded
from ..plan.making import Settings, make_plan
from .chart import STYLE, Chart, Layer, contour_layer, image_layer, signed_layer
from .figures import File, show_charts
from .plane import Plane, held_caption, least_score, new_plane, plane_chart, plane_of

MOST_MESH_NUMBERS = 20_000_000  # a model of very many inputs gets a coarser mesh


def plot_data(
    x: Any,
    y: Any,
    *,
    columns: Any = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot rows with a colour and a marker for each label.

    Parameters
    ----------
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
    columns : list of str or int, optional
        The two inputs to show, by name or by number from 1. Any others are held at their medians.
        By default, the two whose class means differ most.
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
    >>> plot_data({"hours": [1, 2, 8], "sleep": [5, 7, 8]}, [0, 0, 1]).axes[0].get_xlabel()
    'hours'
    """
    return show_charts([data_chart(x, y, columns)], title, ax, file)


def plot_regions(
    model: Any,
    x: Any,
    y: Any,
    *,
    shade: str = "class",
    columns: Any = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot a classifier's decision regions behind some rows.

    Parameters
    ----------
    model : fitted classifier
        Of any kind.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
    shade : {"class", "score", "prob"}, default "class"
        Colour each region by its class, or more deeply with its score or probability.
    columns : list of str or int, optional
        The two inputs to show, by name or by number from 1. Any others are held at their medians.
        By default, the two whose class means differ most.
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
    >>> figure = plot_regions(train_gate("AND"), *gate_data("AND"), shade="score")
    """
    return show_charts([regions_chart(model, x, y, shade, columns)], title, ax, file)


def data_chart(x: Any, y: Any, columns: Any = None) -> Chart:
    """The points alone."""
    rows = make_plan(x, y, Settings(takes_codes=True))
    plane = plane_of(rows.plan.input_names, rows.plan.class_names, rows.x, rows.y, columns)
    return plane_chart(plane, "The data", [], [], [])


def regions_chart(model: Any, x: Any, y: Any, shade: str = "class", columns: Any = None) -> Chart:
    """The mesh has the same number of cells whatever the data's range."""
    plane = new_plane(model, x, y, columns)
    possible = model.declared["outputs"]
    if shade not in possible:
        raise InputError(f"for this model, shade must be {' or '.join(possible)}")
    across, up, mesh = plane_mesh(model, plane)
    limits, shape = (plane.x_limits, plane.y_limits), (len(up), len(across))
    values = model.predict_as(mesh, shade)
    caption, key = held_caption(plane.names, plane.shown), None
    if shade == "class":
        image = class_image(plane, values)
    elif len(plane.classes) > 2:
        best = values.max(axis=1).reshape(shape)
        strength = 0.05 + 0.45 * (best - best.min()) / (np.ptp(best) or 1)
        image = image_layer(*limits, values.argmax(axis=1).reshape(shape), strength)
        measure = "score" if shade == "score" else "probability"
        caption = [*caption, f"The deeper the colour, the higher the winner's {measure}."]
    elif shade == "prob":
        image = signed_layer(*limits, (2 * values[:, 1] - 1).reshape(shape))
        key = {"label": f"probability of {plane.classes[1]}", "limits": [0, 1]}
    else:
        largest = float(np.abs(values).max()) or 1.0
        image = signed_layer(*limits, (values / largest).reshape(shape))
        key = {"label": f"score for {plane.classes[1]}", "limits": [-largest, largest]}
    borders = []
    if "score" in possible and len(plane.classes) <= STYLE["most_classes"]:
        scores = values if shade == "score" else model.predict_as(mesh, "score")
        borders = _borders(scores - least_score(model), across, up)
    return plane_chart(plane, model.declared["title"], [image, *borders], [], caption, key=key)


def class_image(plane: Plane, numbers: np.ndarray) -> Layer:
    """The classes predicted for the mesh, each in a pale shade of its points' colour."""
    cells = numbers.reshape(math.isqrt(len(numbers)), -1)
    return image_layer(plane.x_limits, plane.y_limits, cells, 0.22)


def plane_mesh(model: Any, plane: Plane) -> tuple[np.ndarray, np.ndarray, Encoded]:
    """The centres of the cells along each axis, and a row of inputs for each cell."""
    side = min(STYLE["mesh"], math.isqrt(MOST_MESH_NUMBERS // len(model.input_names_)))
    shares = (np.arange(side) + 0.5) / side
    across, up = (low + shares * (high - low) for low, high in (plane.x_limits, plane.y_limits))
    mesh = np.tile(plane.medians, (side * side, 1))
    for place, values in zip(plane.shown, np.meshgrid(across, up), strict=False):
        mesh[:, place] = values.ravel()
    return across, up, Encoded(mesh)


def _borders(scores: np.ndarray, across: np.ndarray, up: np.ndarray) -> list[Layer]:
    """Lines where a class's lead over the best of the others is zero."""
    leads = [scores]
    if scores.ndim == 2:
        others = (np.delete(scores, own, axis=1).max(axis=1) for own in range(scores.shape[1]))
        leads = [own - best for own, best in zip(scores.T, others, strict=True)]
        leads = leads[1:]  # each of the first class's borders is also another's
    return [
        contour_layer(across, up, lead.reshape(len(up), -1), [0], STYLE["ink"])
        for lead in leads
        if lead.min() < 0 < lead.max()
    ]

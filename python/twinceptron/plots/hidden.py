"""What a network's first hidden units make of the plane, and what the next layer is left with."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..errors import InputError
from ..plan.applying import Encoded
from ..text import number_text
from .boundaries import score_line
from .chart import STYLE, Chart, Layer, image_layer
from .figures import File, show_charts
from .plane import Plane, checked_classifier, held_caption, new_plane, plane_chart, plane_of
from .regions import plane_mesh


def plot_hidden(
    model: Any,
    x: Any,
    y: Any,
    *,
    columns: Any = None,
    title: str | None = None,
    file: File = None,
) -> Figure:
    """Plot each first-layer unit's line and response, then the rows as the next layer sees them.

    A wide layer shows its first eight units.

    Parameters
    ----------
    model : MLPClassifier
        A fitted one.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
    columns : list of str or int, optional
        The two inputs to show, by name or by number from 1. Any others are held at their medians.
        By default, the two whose class means differ most.
    title : str, optional
        Replaces the usual one.
    file : path, optional
        Also save the figure, as .png, .pdf or .svg.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it.

    Examples
    --------
    >>> from twinceptron import MLPClassifier, gate_data
    >>> x, y = gate_data("XOR")
    >>> len(plot_hidden(MLPClassifier(hidden=2, max_epochs=5).fit(x, y), x, y).axes)
    3
    """
    return show_charts(hidden_charts(model, x, y, columns), title, None, file)


def first_hidden_units(model: Any) -> int:
    """How many units a classifier's first hidden layer has, if it has one."""
    layers = model.layers() if "hidden" in model.declared["plots"] else []
    return layers[0].shape[1] if len(layers) > 1 else 0


def shows_every_unit(model: Any) -> bool:
    """Whether that layer is narrow enough to be drawn whole."""
    return not model.plan_.terms and 0 < first_hidden_units(model) <= STYLE["most_units"]


def hidden_charts(model: Any, x: Any, y: Any, columns: Any = None) -> list[Chart]:
    """A panel for each unit, and one for their outputs."""
    if not first_hidden_units(checked_classifier(model)):
        raise InputError("only a network with a hidden layer has hidden units")
    if model.plan_.terms:
        raise InputError("a hidden unit has a straight line only among plain columns")
    plane, charts = new_plane(model, x, y, columns), []
    across, _, mesh = plane_mesh(model, plane)
    responses = model.hidden_outputs(mesh)[0]
    for unit, (line, remark) in enumerate(unit_lines(model, plane, "its sum is 0")):
        cells = responses[:, unit].reshape(len(across), -1)
        low, high = float(cells.min()), float(cells.max())
        strength = 0.5 * ((cells - low) / ((high - low) or 1))
        image = image_layer(plane.x_limits, plane.y_limits, np.full(cells.shape, 2), strength)
        ends = (number_text(value, 2.0**30, 3) for value in (low, high))
        caption = ["The deeper the green, the higher its output: from {} to {}.".format(*ends)]
        caption += [f"{remark.capitalize()}."] * bool(remark) + held_caption(
            plane.names, plane.shown
        )
        charts.append(plane_chart(plane, f"Hidden unit h{unit + 1}", [image, line], [], caption))
    return [*charts, _next_layers_view(model, plane)]


def unit_lines(model: Any, plane: Plane, label: str = "") -> list[tuple[Layer, str]]:
    """For the first units, the line where the sum is zero, and the reason if there is none."""
    lines = model.plan_.in_data_units(model.layers()[0].T[: STYLE["most_units"]])
    return [score_line(line, plane, STYLE["ink"], label, "dashed", 1.2) for line in lines]


def _next_layers_view(model: Any, plane: Plane) -> Chart:
    outputs, layers = model.hidden_outputs(Encoded(plane.inputs))[0], model.layers()
    count, lines, caption = outputs.shape[1], [], []
    names = [f"output of h{unit + 1}" for unit in range(count)]
    seen = plane_of(names, model.plan_.class_names, outputs, plane.labels, None)
    if count > 2:
        caption = [f"These are the two of its {count} inputs whose class means differ most."]
    elif len(layers) == 2 and len(plane.classes) == 2:
        last = layers[1]
        weights = last[:, 0] if last.shape[1] == 1 else last[:, 1] - last[:, 0]
        line, remark = score_line(weights, seen, STYLE["ink"], "the output's line", "solid")
        lines, caption = [line], [f"{remark.capitalize()}."] * bool(remark)
    return plane_chart(seen, "What the next layer sees", lines, [], caption)

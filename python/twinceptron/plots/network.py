"""A network as a diagram: a circle for each unit and a line for each weight."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from .chart import (
    STYLE,
    Chart,
    Layer,
    line_layer,
    new_chart,
    points_layer,
    short_labels,
    text_layer,
)
from .figures import File, show_charts
from .pixels import weight_text
from .plane import checked_model

MOST_NUMBERED_WEIGHTS = 6  # in a layer; with more, the numbers would overlap


def plot_network(
    model: Any, *, title: str | None = None, ax: Axes | None = None, file: File = None
) -> Figure:
    """Plot a network, or a perceptron, with its weights. Wide layers show their first units.

    Parameters
    ----------
    model : fitted model
        Any but nearest neighbours.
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
    >>> plot_network(train_gate("AND")).axes[0].get_title("left")
    'Perceptron: 2-1'
    """
    return show_charts([network_chart(model)], title, ax, file)


def network_chart(model: Any) -> Chart:
    """Thicker lines are larger weights. A small network also has its numbers written in."""
    if not hasattr(checked_model(model), "layers"):
        raise InputError("this model has no weights to draw")
    whole, most = model.layers(), STYLE["most_units"]
    sizes = [len(whole[0]) - 1, *(matrix.shape[1] for matrix in whole)]
    matrices = [matrix[: most + 1, :most] for matrix in whole]
    heights = [1 - (np.arange(min(size, most)) + 0.5) / min(size, most) for size in sizes]
    largest = max(float(np.abs(matrix[1:]).max()) for matrix in matrices) or 1.0
    numbered = all(matrix[1:].size <= MOST_NUMBERED_WEIGHTS for matrix in matrices)
    layers = [
        _weight_line([], [], -1, "negative weight"),
        _weight_line([], [], 1, "positive weight"),
    ]
    numbers = []
    for depth, matrix in enumerate(matrices):
        lines, texts = _wiring(matrix, depth + 1, heights, largest)
        layers += lines
        numbers += texts
    for depth, height in enumerate(heights):
        across, size = np.full(len(height), depth), 38 if numbered and depth else 16
        layers.append(points_layer(across, height, "#EEEEEE", "circle", size=size))
        layers.append(points_layer(across, height, STYLE["ink"], "ring", size=size))

    inputs = short_labels(model.input_names_[:most])
    outputs = ["output"]
    if model.plan_.class_names:
        outputs = short_labels(model.plan_.class_names)[-sizes[-1] :][:most]
        outputs = [name if len(name) > 2 else f"class {name}" for name in outputs]
    names, x_limits = _names_beside(inputs, outputs, heights)
    caption = ["The number in a unit is its bias." if numbered else "Thicker is larger."]
    if max(sizes) > most:
        caption.append(f"Only the first {most} units of a layer are drawn.")
    if model.plan_.center is not None:
        caption.append("The weights meet standardised inputs.")
    title = f"{model.declared['title'].removesuffix(' classifier')}: {'-'.join(map(str, sizes))}"
    layers += [*(numbers if numbered else []), *names]
    return new_chart(title, layers, x_limits, np.array([0, 1]), caption=caption)


def _wiring(
    matrix: np.ndarray, depth: int, heights: list[np.ndarray], largest: float
) -> tuple[list[Layer], list[Layer]]:
    """The lines that lead into the units at `depth`, and the numbers to write on and in them."""
    left, right, weights = heights[depth - 1], heights[depth], matrix[1:].ravel()
    starts, ends = left.repeat(len(right)), np.tile(right, len(left))
    lines = [
        _weight_line([depth - 1, depth], [start, end], weight / largest)
        for start, end, weight in zip(starts, ends, weights, strict=True)
    ]
    texts = [weight_text(weight, largest) for weight in weights]
    biases = [weight_text(bias, largest) for bias in matrix[0]]
    across, up = np.full(len(weights), depth - 1 + 0.35), starts + 0.35 * (ends - starts)
    in_units = text_layer(np.full(len(right), depth), right, biases)
    return lines, [text_layer(across, up, texts, boxed=True), in_units]


def _weight_line(x: Any, y: Any, share: float, label: str = "") -> Layer:
    color, dash = (STYLE["colors"][1], "solid") if share > 0 else (STYLE["colors"][0], "dashed")
    return line_layer(x, y, color, label, dash, 0.3 + 2 * abs(share))


def _names_beside(
    inputs: list[str], outputs: list[str], heights: list[np.ndarray]
) -> tuple[list[Layer], np.ndarray]:
    """The names at both ends, and limits that leave room for them."""
    left, right = (0.09 + 0.015 * min(22, max(map(len, names))) for names in (inputs, outputs))
    depth = len(heights) - 1
    width = depth / (1 - left - right)
    names = [
        text_layer(np.full(len(inputs), -0.04 * width), heights[0], inputs, align=1),
        text_layer(np.full(len(outputs), depth + 0.08 * width), heights[-1], outputs, align=0),
    ]
    return names, np.array([-left * width, depth + right * width])

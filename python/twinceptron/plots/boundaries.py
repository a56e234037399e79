"""The straight lines by which perceptrons and logistic regressions divide two classes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..numerics.sums import total
from ..text import counted, vector_text
from .chart import STYLE, Chart, Layer, line_layer, run_look, short_labels
from .figures import File, show_charts
from .plane import Plane, checked_classifier, held_caption, least_score, new_plane, plane_chart
from .regions import regions_chart


def plot_boundaries(
    models: Any,
    x: Any,
    y: Any,
    *,
    columns: Any = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot the straight lines that divide two classes.

    Parameters
    ----------
    models : fitted model or dict of them
        A perceptron or logistic regression, for its line at the start and at the end of training;
        or several by name, for their lines together.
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
    >>> from twinceptron import gate_data, train_gate
    >>> models = {tie: train_gate("AND", tie=tie) for tie in ("fire", "hold")}
    >>> figure = plot_boundaries(models, *gate_data("AND"))
    """
    return show_charts([boundaries_chart(models, x, y, columns)], title, ax, file)


def boundaries_chart(models: Any, x: Any, y: Any, columns: Any = None) -> Chart:
    """One model's start is faint and its end dark. Several have the colours of their histories."""
    if isinstance(models, Mapping):
        looks = [run_look(place)[:2] for place in range(len(models))]
    else:
        models = {"start": at_start(models), "end": models}
        looks = [(STYLE["faint"], "dashed"), (STYLE["ink"], "solid")]
    if len({tuple(checked_linear(model).input_names_) for model in models.values()}) != 1:
        raise InputError("boundaries need one or more models, all with the same inputs")
    plane = new_plane(next(iter(models.values())), x, y, columns)
    lines, caption = [], held_caption(plane.names, plane.shown)
    for name, model, (color, dash) in zip(
        short_labels(models), models.values(), looks, strict=True
    ):
        line, remark = boundary_layer(model, plane, color, name, dash)
        lines.append(line)
        caption += [f"{name}: {remark}."] if remark else []
    return plane_chart(plane, "Decision boundaries", lines, [], caption)


def gate_chart(name: str, model: Any, x: Any, y: Any) -> Chart:
    """A gate's regions, with the line that training started from."""
    chart, plane = regions_chart(model, x, y), new_plane(model, x, y)
    start = boundary_layer(at_start(model), plane, STYLE["faint"], "start", "dashed")[0]
    end, remark = boundary_layer(model, plane, STYLE["ink"], "end", "solid")
    outcome = "solved in" if model.converged_ else "unsolved after"
    tie = 1 if model.options_["tie"] == "fire" else 0
    return chart | {
        "title": f"{name}: {outcome} {counted(model.n_iter_, 'epoch')}",
        "layers": [chart["layers"][0], start, end, *chart["layers"][-2:]],
        "caption": [
            f"Weights, bias first: {vector_text(model.weights_)}.",
            f"end: {remark}." if remark else f"A point on the line gives {tie}.",
        ],
    }


def is_linear(model: Any) -> bool:
    """Whether a single straight line is the model's whole boundary."""
    has_line = "boundaries" in model.declared["plots"] and not model.plan_.terms
    return has_line and len(model.plan_.class_names) == 2


def checked_linear(model: Any) -> Any:
    """The model, if it has a line to draw."""
    if not is_linear(checked_classifier(model)):
        raise InputError(
            "only a perceptron or logistic regression of two classes and plain columns "
            "has one line; plot the regions"
        )
    return model


def at_start(model: Any) -> Any:
    """The model as it was before training."""
    return checked_linear(model).with_weights(model.weight_path()[0])


def boundary_layer(
    model: Any, plane: Plane, color: str, label: str, dash: str
) -> tuple[Layer, str]:
    """The `score_line` of a model that has one."""
    weights = model.lines()[0].copy()
    weights[0] -= least_score(model)
    return score_line(weights, plane, color, label, dash)


def score_line(
    weights: np.ndarray, plane: Plane, color: str, label: str, dash: str, width: float = 2
) -> tuple[Layer, str]:
    """Where an intercept and slopes score zero, and the reason if there is no line to see."""
    intercept, slopes = weights[0], weights[1:]
    offset = intercept + total(np.append(0.0, np.delete(slopes * plane.medians, plane.shown)))
    across, up = [*slopes[plane.shown], 0.0][:2]
    x, y, remark = plane.x_limits, plane.y_limits, ""
    corners = offset + across * x[:, None] + up * y
    if across == 0 and up == 0:
        x, y, remark = x[:0], y[:0], "no line, as the weights of these inputs are 0"
    elif corners.min() > 0 or corners.max() < 0:
        x, y, remark = x[:0], y[:0], "the line is out of view"
    elif abs(up) * (y[1] - y[0]) >= abs(across) * (x[1] - x[0]):
        y = -(offset + across * x) / up
    else:  # steep, or vertical
        x = -(offset + up * y) / across
    return line_layer(x, y, color, label, dash, width), remark

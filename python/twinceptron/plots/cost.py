"""The cost as a landscape over two weights, and the paths that training takes down it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from ..plan.applying import Inputs, input_matrix
from ..plan.labels import as_vector
from ..plan.values import plain
from ..text import number_text
from .chart import (
    STYLE,
    Chart,
    Layer,
    contour_layer,
    evenly_chosen,
    line_layer,
    new_chart,
    padded_limits,
    points_layer,
    run_look,
    short_labels,
)
from .figures import File, show_charts
from .plane import named_models

MESH, CONTOURS, MOST_MARKED = 100, 11, 60


def plot_cost(
    models: Any,
    x: Any,
    y: Any,
    *,
    weights: Any = None,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot the cost's contours over two weights, with the path that each fit took.

    Parameters
    ----------
    models : fitted model or dict of them
        Linear regressions, or logistic ones of two classes; or the errors of runs that diverged.
        The axes are the first one's weights, and the others' paths are put in its terms.
    x : list, array, dict or data frame
        The rows. Named columns are found by name, and others by position.
    y : array-like
        A label, or a regression's number, for each row.
    weights : list of str or int, optional
        The two to show: "intercept" or 0, or an input's name or number from 1. By default the first
        two slopes, or the intercept and an only slope. Others are held where the best fit ended.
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
    >>> x, y = [[1], [2], [3], [4]], [3, 5, 6, 9]
    >>> fits = {name: LinearRegression(optimizer=name).fit(x, y) for name in ("gd", "newton")}
    >>> plot_cost(fits, x, y).axes[0].get_xlabel()
    'intercept'
    """
    return show_charts([cost_chart(models, x, y, weights)], title, ax, file)


def has_cost_chart(model: Any) -> bool:
    """Whether the model has one score, whose cost is smooth, and counted each row once."""
    plan = model.plan_
    return "cost" in model.declared["plots"] and len(plan.class_names) <= 2 and not plan.mean_weight


def cost_chart(
    models: Any, x: Any, y: Any, weights: Any = None, among: Sequence[str] = ()
) -> Chart:
    """A path is followed while its cost is near that of the start. Colours go as in a history."""
    runs = named_models(models)
    fits = list(runs.values())
    kinds = {(fit.kind, *fit.input_names_, *fit.plan_.class_names) for fit in fits}
    if len(kinds) != 1 or not has_cost_chart(fits[0]):
        raise InputError(
            "contours need linear regressions, or logistic ones of two classes, "
            "all with the same inputs and classes, and no row or class weights"
        )
    plan, names = fits[0].plan_, ["intercept", *fits[0].input_names_]
    shown = _chosen_weights(weights, names)
    paths = [plan.from_data_units(fit.in_data_units(_path_of(fit))) for fit in fits]
    inputs = input_matrix(plan, x, [], takes_codes=True)
    rows = evenly_chosen(len(inputs), STYLE["most_points"])
    some = Inputs(inputs[rows]), as_vector(plain(y), len(inputs))[rows]
    costs = [fits[0].costs_at(*some, path) for path in paths]
    are_near = [each <= 2 * max(each[0] for each in costs) for each in costs]
    limits, is_square = _view(np.concatenate(paths)[np.concatenate(are_near)][:, shown])
    held = paths[int(np.argmin([each[-1] for each in costs]))][-1]

    across, up = (low + np.arange(MESH) / (MESH - 1) * (high - low) for low, high in limits)
    mesh = np.tile(held, (MESH * MESH, 1))
    mesh[:, shown[0]], mesh[:, shown[1]] = np.tile(across, MESH), up.repeat(MESH)
    heights = fits[0].costs_at(*some, mesh)
    # The area within a contour grows with the square of its number, so a bowl has even rings.
    shares = np.arange(1, CONTOURS + 1) ** 2 * len(heights) // (CONTOURS + 1) ** 2
    levels = np.unique(np.sort(heights)[shares])
    layers = [contour_layer(across, up, heights.reshape(MESH, MESH), levels, "#BBBBBB")]
    for name, path, is_near in zip(runs, paths, are_near, strict=True):
        followed = path[: np.flatnonzero(is_near)[-1] + 3, shown]
        layers += _path_layers(name, followed, list(among or runs).index(name))
    starts = np.array([path[0, shown] for path in paths])
    layers.append(points_layer(starts[:, 0], starts[:, 1], STYLE["ink"], "ring", "start", 12))

    ends = (number_text(levels[at], digits=3) for at in (0, -1))
    caption = ["Contours from {} to {}".format(*ends)]
    caption[0] += "." if plan.center is None else "; the inputs are standardised."
    caption += ["The other weights are held where the best fit ended."] * (len(names) > 2)
    if len(rows) < len(inputs):
        caption.append(f"The cost is of {len(rows)} of the {len(inputs)} rows.")
    labels = [f"weight of {name}" for name in short_labels(names)]
    x_label, y_label = (labels[place] if place else "intercept" for place in shown)
    words = {"x_label": x_label, "y_label": y_label, "caption": caption, "square": is_square}
    return new_chart("The cost, and the way down", layers, limits[0], limits[1], **words)


def _chosen_weights(weights: Any, names: list[str]) -> list[int]:
    if weights is None:
        return [0, 1] if len(names) == 2 else [1, 2]
    places = {key: place for place, name in enumerate(names) for key in (name, place)}
    shown = [places.get(key, -1) for key in np.array(weights, dtype=object).ravel().tolist()]
    if len(shown) != 2 or min(shown) < 0 or shown[0] == shown[1]:
        raise InputError(
            f"weights must be two of {', '.join(names[:20])}, by name or by number from 0"
        )
    return shown


def _path_of(model: Any) -> np.ndarray:
    """Every step if those were kept, or else every pass; thinned after the first thousand."""
    path = model.weight_path() if model.trace_ is None else model.update_path()
    return np.concatenate([path[:1000], path[1000:][evenly_chosen(len(path[1000:]), 1000)]])


def _view(points: np.ndarray) -> tuple[list[np.ndarray], bool]:
    """Equal scales if the shape allows: only then does a step cross its contour squarely."""
    limits = [padded_limits(side, 0.2) for side in points.T]
    spans = [high - low for low, high in limits]
    if max(spans) > 3 * min(spans):
        return limits, False
    return [(low + high) / 2 + np.array([-0.5, 0.5]) * max(spans) for low, high in limits], True


def _path_layers(name: str, path: np.ndarray, place: int) -> list[Layer]:
    (color, _, marker), marked = run_look(place), path[1:MOST_MARKED]
    return [
        line_layer(path[:, 0], path[:, 1], color, name or "path", width=1.4),
        points_layer(marked[:, 0], marked[:, 1], color, marker, size=5),
    ]

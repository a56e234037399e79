"""Rows seen in the plane of two of a model's inputs, with any others held at their medians."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..errors import DivergenceError, InputError
from ..numerics.coded import Coded, Rows, dense, input_of
from ..numerics.elementary import log
from ..plan.applying import encoded_matrix
from ..plan.labels import class_numbers
from .chart import (
    STYLE,
    Chart,
    Layer,
    evenly_chosen,
    new_chart,
    nth_style,
    padded_limits,
    points_layer,
    short_labels,
)

FEW_VALUES = 10


class Plane(NamedTuple):
    """With a single input, each class gets a height of its own in place of the second."""

    inputs: Rows  # all of them, in the data's own units
    labels: np.ndarray  # class numbers
    shown: list[int]  # the positions of the inputs on the axes
    medians: np.ndarray
    across: np.ndarray
    up: np.ndarray
    x_limits: np.ndarray
    y_limits: np.ndarray
    names: list[str]
    classes: list[str]


def checked_model(model: Any) -> Any:
    """The model, if it is fitted."""
    if not hasattr(model, "declared"):
        raise InputError("this plot needs a fitted twinceptron model")
    model.check_fitted()
    return model


def checked_classifier(model: Any) -> Any:
    """The model, if it is a fitted classifier."""
    if "class" not in checked_model(model).declared["outputs"]:
        raise InputError("this plot needs a fitted twinceptron classifier")
    return model


def least_score(model: Any) -> float:
    """The score from which the positive class is predicted: the log odds of any threshold."""
    threshold = model.options_.get("threshold")
    return float(log(threshold / (1 - threshold))) if threshold else 0.0


def named_models(models: Any) -> dict[str, Any]:
    """One model, or several by name. The error of a run that diverged stands for that run."""
    named = models if isinstance(models, Mapping) else {"": models}
    runs = [each.run if isinstance(each, DivergenceError) else each for each in named.values()]
    return dict(zip(short_labels(named), map(checked_model, runs), strict=True))


def new_plane(model: Any, x: Any, y: Any, columns: Any = None) -> Plane:
    """`columns` are two inputs, by name or by number from 1."""
    plan = checked_classifier(model).plan_
    inputs = encoded_matrix(plan, x)
    labels = class_numbers(y, len(inputs), plan.classes)
    return plane_of(plan.encoded_names, plan.class_names, inputs, labels, columns)


def plane_of(
    names: list[str], classes: list[str], inputs: Rows, labels: np.ndarray, columns: Any
) -> Plane:
    """The plane of rows to which a plan has been applied."""
    if not names:
        raise InputError("an intercept alone has no column to plot")
    shown = telling_inputs(inputs, labels, 2) if columns is None else named_inputs(columns, names)
    across = input_of(inputs, shown[0])
    if len(shown) == 2:
        up = input_of(inputs, shown[1])
        limits = [padded_limits(side, 0.08 if len(inputs) > 8 else 0.4) for side in (across, up)]
    else:
        up = labels + 1.0
        limits = [padded_limits(across), np.array([0.5, len(classes) + 0.5])]
    words = short_labels(names), short_labels(classes, STYLE["class_letters"])
    medians = medians_of(inputs)
    return Plane(inputs, labels, shown, medians, across, up, limits[0], limits[1], *words)


def medians_of(inputs: Rows) -> np.ndarray:
    """That of a category's input is 1 if most rows have it."""
    if not isinstance(inputs, Coded):
        return np.median(inputs, axis=0)
    sums = np.bincount(inputs.places.ravel(), inputs.cells.ravel(), inputs.shape[1])
    of_columns = inputs.for_inputs(np.median(inputs.cells, axis=0))
    return np.where(inputs.are_numbers, of_columns, (np.sign(2 * sums - len(inputs)) + 1) / 2)


def telling_inputs(inputs: Rows, labels: np.ndarray, count: int) -> list[int]:
    """Those whose class means differ most. Inputs with few values, which pile up, come last."""
    rows = evenly_chosen(len(labels), STYLE["most_points"])
    inputs, labels = dense(inputs[rows]), labels[rows]
    inputs = inputs - inputs.mean(axis=0)
    groups = [inputs[labels == label] for label in np.unique(labels)]
    between = sum(group.sum(axis=0) ** 2 / len(group) for group in groups)
    shares = np.round(between / np.maximum((inputs * inputs).sum(axis=0), 1e-300), 9)
    few = [len(np.unique(values)) < FEW_VALUES for values in inputs.T]
    return sorted(np.lexsort((-shares, np.array(few)))[:count].tolist())


def named_inputs(columns: Any, names: list[str]) -> list[int]:
    """The places of one or two inputs that a user gave by name or by number from 1."""
    places = {key: place for place, name in enumerate(names) for key in (name, place + 1)}
    keys = np.array(columns, dtype=object).ravel().tolist()
    shown = [places[key] for key in keys if key in places]
    if not 1 <= len(set(shown)) == len(keys) <= 2:
        raise InputError(
            f"columns must be one or two of {', '.join(names[:20])}, by name or by number from 1"
        )
    return shown


def weights_caption(models: Any) -> list[str]:
    """A plot is given no weights, so it says so of a model whose rows had their own."""
    fits = named_models(models).values()
    had_own = any(fit.plan_.mean_weight and not fit.options_.get("class_weight") for fit in fits)
    return ["Each row counts once here, whatever its weight."] * had_own


def held_caption(names: list[str], shown: list[int]) -> list[str]:
    """Says so if the picture is only a slice through the inputs."""
    others = [name for place, name in enumerate(names) if place not in shown]
    if not others:
        return []
    which = ", ".join(others) if len(others) <= 3 else f"the other {len(others)} inputs"
    return [f"Held at their medians: {which}.", "A point can lie off this slice."]


def plane_chart(
    plane: Plane,
    title: str,
    below: list[Layer],
    above: list[Layer],
    caption: list[str],
    **more: Any,
) -> Chart:
    """The rows as points, between the layers `below` and `above`."""
    rows = evenly_chosen(len(plane.labels), STYLE["most_points"])
    if len(rows) < len(plane.labels):
        caption = [*caption, f"{len(rows)} of the {len(plane.labels)} rows are drawn."]
    if len(plane.classes) > STYLE["most_classes"]:
        caption = [*caption, f"The legend has the first {STYLE['most_classes']} classes."]
    size = 11 if len(rows) <= 8 else 7 if len(rows) <= 300 else 5
    opacity = "99" if len(rows) > 300 else ""  # so that no class hides another in a crowd
    points = []
    for number, name in enumerate(plane.classes):
        own = rows[plane.labels[rows] == number]
        look = nth_style("colors", number) + opacity, nth_style("markers", number)
        label = name if number < STYLE["most_classes"] else ""
        points.append(points_layer(plane.across[own], plane.up[own], *look, label, size))
    flat = len(plane.shown) == 1
    return new_chart(
        title,
        [*below, *points, *above],
        plane.x_limits,
        plane.y_limits,
        x_label=plane.names[plane.shown[0]],
        y_label="class" if flat else plane.names[plane.shown[1]],
        y_ticks=plane.classes if flat else None,
        caption=caption,
        **more,
    )

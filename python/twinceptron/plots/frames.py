"""The frames of a training animation.

A classifier with one line has that line before and after a step, the regions after it, and the
rows at fault. A network has its probabilities, and a regression its curve, from the start on.
"""

from typing import Any

import numpy as np

from ..errors import InputError
from ..plan.applying import Encoded
from ..text import vector_text
from .boundaries import boundary_layer, is_linear
from .chart import STYLE, Chart, evenly_chosen, points_layer
from .fitted import fit_chart
from .hidden import shows_every_unit, unit_lines
from .plane import Plane, checked_model, held_caption, new_plane, plane_chart
from .regions import class_image, plane_mesh, regions_chart

NEEDS_TRACE = "to animate by update, fit with trace on, and give the training rows"


def training_frames(
    model: Any, x: Any, y: Any, by: str = "epoch", columns: Any = None
) -> list[Chart]:
    """A long run is thinned, with the first and the last."""
    if by not in ("epoch", "update"):
        raise InputError("by must be epoch or update")
    if {"hidden", "fit"} & {*checked_model(model).declared["plots"]}:
        return _stage_frames(model, x, y, by, columns)
    if not is_linear(model):
        raise InputError("only a network, a regression or a line between two classes is animated")
    plane = new_plane(model, x, y, columns)
    if by == "epoch" or model.options_.get("update") == "batch":  # which updates once an epoch
        return _path_frames(model, plane, model.weight_path(), model.declared["step"])
    if "update" in model.options_:
        return _update_frames(model, plane)
    return _path_frames(model, plane, _update_path(model), by)


def _update_path(model: Any) -> np.ndarray:
    if (path := model.update_path()) is None:
        raise InputError(NEEDS_TRACE)
    return path


def _stage_frames(model: Any, x: Any, y: Any, by: str, columns: Any) -> list[Chart]:
    path = _update_path(model) if by == "update" else None
    count, step = (model.n_iter_, model.declared["step"]) if path is None else (len(path) - 1, by)
    # Most of the change comes early, so the frames start close together.
    most = STYLE["most_frames"] - 1
    done = np.unique(np.minimum(count, np.arange(most + 1) + _squares(most, count - most)))
    stages = model.weights_after(done.tolist(), x, y) if path is None else path[done]
    return [
        _stage(model.with_weights(weights), x, y, columns, f"{step.capitalize()} {at} of {count}")
        for at, weights in zip(done, stages, strict=True)
    ]


def _squares(steps: int, end: int) -> np.ndarray:
    return np.arange(steps + 1) ** 2 * max(0, end) // steps**2


def _stage(model: Any, x: Any, y: Any, columns: Any, title: str) -> Chart:
    if "fit" in model.declared["plots"]:
        return fit_chart(model, x, y, columns) | {"title": title}
    chart, plane = regions_chart(model, x, y, "prob", columns), new_plane(model, x, y, columns)
    wrong = np.count_nonzero(model.predict_as(Encoded(plane.inputs), "class") != plane.labels)
    if shows_every_unit(model):
        chart["layers"][1:1] = [line for line, _ in unit_lines(model, plane)]
        chart["caption"] = ["A hidden unit's sum is 0 on a dashed line.", *chart["caption"]]
    return chart | {"title": f"{title}: {wrong} wrong"}


def _path_frames(model: Any, plane: Plane, path: np.ndarray, step: str) -> list[Chart]:
    count, frames = len(path) - 1, []
    for done in evenly_chosen(max(1, count), STYLE["most_frames"]):
        before, after = path[done], path[min(done + 1, count)]
        guesses = model.with_weights(before).predict_as(Encoded(plane.inputs), "class")
        wrong = np.flatnonzero(guesses != plane.labels)
        title = (
            f"{step.capitalize()} {min(done + 1, count)} of {count}: {len(wrong)} wrong before it"
        )
        frames.append(_frame(model, plane, title, before, after, wrong))
    return frames


def _update_frames(model: Any, plane: Plane) -> list[Chart]:
    trace = model.trace_
    if trace is None or len(plane.labels) != model.n_rows_:
        raise InputError(NEEDS_TRACE)
    updates, frames = np.flatnonzero(trace["error"]), []
    for done in evenly_chosen(len(updates), STYLE["most_frames"]):
        step = {name: column[updates[done]] for name, column in trace.parts.items()}
        title = f"Update {done + 1} of {len(updates)}: epoch {step['epoch']}, row {step['row']}"
        wrong = np.array([step["row"] - 1])
        frames.append(_frame(model, plane, title, step["before"], step["after"], wrong))
    # The start may be right already.
    return frames or _path_frames(model, plane, model.weight_path(), "epoch")


def _frame(
    model: Any, plane: Plane, title: str, before: np.ndarray, after: np.ndarray, wrong: np.ndarray
) -> Chart:
    lines, caption = [], held_caption(plane.names, plane.shown)
    moments = ("before", before, "faint", "dashed"), ("after", after, "ink", "solid")
    for name, weights, color, dash in moments:
        line, remark = boundary_layer(model.with_weights(weights), plane, STYLE[color], name, dash)
        lines.append(line)
        numbers = f"weights {vector_text(weights[:3])}{', ...' * (len(weights) > 3)}"
        caption.append(f"{name}: {remark or numbers}")
    wrong = wrong[evenly_chosen(len(wrong), STYLE["most_points"])]
    rings = points_layer(plane.across[wrong], plane.up[wrong], STYLE["ink"], "ring", "at fault", 15)
    regions = model.with_weights(after).predict_as(plane_mesh(model, plane)[2], "class")
    return plane_chart(plane, title, [class_image(plane, regions), *lines], [rings], caption)

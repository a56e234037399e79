"""The frames of a training animation: the line before and after a step, and the rows at fault.

The regions are those after the step.
"""

from typing import Any

import numpy as np

from ..errors import InputError
from ..plan.applying import Inputs
from ..text import vector_text
from .boundaries import boundary_layer, checked_linear
from .chart import STYLE, Chart, evenly_chosen, points_layer
from .plane import Plane, held_caption, new_plane, plane_chart
from .regions import class_image, plane_mesh


def training_frames(
    model: Any, x: Any, y: Any, by: str = "epoch", columns: Any = None
) -> list[Chart]:
    """A long run is thinned to evenly spaced steps, with the first and the last."""
    if by not in ("epoch", "update"):
        raise InputError("by must be epoch or update")
    plane = new_plane(checked_linear(model), x, y, columns)
    # A batch learner makes one update in each epoch.
    if by == "update" and model.options_.get("update") == "online":
        return _update_frames(model, plane)
    return _epoch_frames(model, plane)


def _epoch_frames(model: Any, plane: Plane) -> list[Chart]:
    path, frames = model.weight_path(), []
    step, count = model.declared["step"].capitalize(), len(path) - 1
    for done in evenly_chosen(max(1, count), STYLE["most_frames"]):
        before, after = path[done], path[min(done + 1, count)]
        guesses = model.with_weights(before).output(Inputs(plane.inputs), "class")
        wrong = np.flatnonzero(guesses != plane.labels)
        title = f"{step} {min(done + 1, count)} of {count}: {len(wrong)} wrong before it"
        frames.append(_frame(model, plane, title, before, after, wrong))
    return frames


def _update_frames(model: Any, plane: Plane) -> list[Chart]:
    trace = model.trace_
    if trace is None or len(plane.labels) != model.n_rows_:
        raise InputError("to animate by update, fit with trace on, and give the training rows")
    updates, frames = np.flatnonzero(trace["error"]), []
    for done in evenly_chosen(len(updates), STYLE["most_frames"]):
        step = {name: column[updates[done]] for name, column in trace.items()}
        title = f"Update {done + 1} of {len(updates)}: epoch {step['epoch']}, row {step['row']}"
        wrong = np.array([step["row"] - 1])
        frames.append(_frame(model, plane, title, step["before"], step["after"], wrong))
    return frames or _epoch_frames(model, plane)  # the start may be right already


def _frame(
    model: Any, plane: Plane, title: str, before: np.ndarray, after: np.ndarray, wrong: np.ndarray
) -> Chart:
    lines, caption = [], held_caption(plane)
    moments = ("before", before, "faint", "dashed"), ("after", after, "ink", "solid")
    for name, weights, color, dash in moments:
        line, remark = boundary_layer(model.with_weights(weights), plane, STYLE[color], name, dash)
        lines.append(line)
        numbers = f"weights {vector_text(weights[:3])}{', ...' * (len(weights) > 3)}"
        caption.append(f"{name}: {remark or numbers}")
    wrong = wrong[evenly_chosen(len(wrong), STYLE["most_points"])]
    rings = points_layer(plane.across[wrong], plane.up[wrong], STYLE["ink"], "ring", "at fault", 15)
    regions = model.with_weights(after).output(plane_mesh(plane)[2], "class")
    return plane_chart(plane, title, [class_image(plane, regions), *lines], [rings], caption)

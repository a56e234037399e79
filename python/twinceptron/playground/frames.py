"""What the browser draws, as plain data."""

from typing import Any

import numpy as np

from ..packaged import read_json
from .points import Points
from .runs import NetworkRun, PerceptronRun, Run

REGION_SIDE, UNIT_SIDE, UNITS_SHOWN, MOST_LOSSES = 100, 24, 8, 200


def points_frame(points: Points) -> dict[str, Any]:
    """Each point is its two coordinates and the place of its class."""
    across, up, labels = points.table.values()
    return {
        "names": list(points.table),
        "classes": class_names(points),
        "colors": read_json("plots.json")["colors"],
        "limits": points.limits,
        "points": np.column_stack([across, up, points.kinds_of(labels)]).tolist(),
        "training": points.training,
    }


def class_names(points: Points) -> list[str]:
    """Whole numbers have no decimal point."""
    return [
        each if isinstance(each, str) else str(each).removesuffix(".0") for each in points.classes
    ]


def run_frame(run: Run | None) -> dict[str, Any]:
    """The regions, the losses and the hidden units, all of one moment."""
    if run is None or run.model is None:
        return {"regions": None, "losses": [], "layers": [], "ringed": None}
    every = -(-len(run.losses) // MOST_LOSSES)
    return {
        "regions": _regions(run),
        "measure": run.measure,
        "losses": [*run.losses[:-1:every], run.losses[-1]],
        "layers": _layers(run) if isinstance(run, NetworkRun) else [],
        "ringed": run.row - 1 if isinstance(run, PerceptronRun) and not run.has_ended else None,
    }


def _mesh(points: Points, side: int) -> np.ndarray:
    """The centres of the cells, row by row from the top."""
    shares = (np.arange(side) + 0.5) / side
    across, up = (low + shares * (high - low) for low, high in points.limits)
    return np.column_stack([np.tile(across, side), np.repeat(up[::-1], side)])


def _regions(run: Run) -> dict[str, list[int]]:
    """Each cell's class, and from 0 to 100 how sure the model is of it."""
    if hasattr(run.model, "predict_proba"):
        units = np.sum(run.options.get("hidden", 1))  # a large network gets larger cells
        side = min(REGION_SIDE, int(4 * REGION_SIDE / np.sqrt(units)))
        chances = run.model.predict_proba(_mesh(run.points, side))
        labels, least = run.model.classes_[chances.argmax(axis=1)], 1 / chances.shape[1]
        strengths = 15 + 85 * (chances.max(axis=1) - least) / (1 - least)
    else:  # a sharp edge needs smaller cells
        labels = run.model.predict(_mesh(run.points, 2 * REGION_SIDE))
        strengths = np.full(1, 60)
    kinds = run.points.kinds_of(labels)
    return {"kinds": kinds.tolist(), "strengths": np.nan_to_num(strengths).astype(int).tolist()}


def _layers(run: Run) -> list[dict[str, Any]]:
    """The first units of each layer, from 0 where their output is least to 100."""
    layers = []
    for outputs in run.model.hidden_outputs(_mesh(run.points, UNIT_SIDE)):
        units = outputs.T[:UNITS_SHOWN] - outputs.min(axis=0)[:UNITS_SHOWN, None]
        units *= 100 / np.maximum(units.max(axis=1, keepdims=True), 1e-300)
        layers.append(
            {"count": outputs.shape[1], "units": np.nan_to_num(units).astype(int).tolist()}
        )
    return layers

"""Replays perceptron training one row at a time, and writes down every step."""

from typing import NamedTuple

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.elementwise import copy_into
from ..numerics.jobs import Job
from ..numerics.ties import fires, settled_score
from .perceptron import Rule, batch_epoch, online_epoch
from .perceptron_epochs import Units, unit_of

ROWS_AT_A_TIME = 512


class Steps(NamedTuple):
    """A line for each row visited, and in it a place for each unit."""

    score: np.ndarray
    before: np.ndarray
    after: np.ndarray


def replay(
    x: np.ndarray, labels: np.ndarray, orders: np.ndarray, units: Units, rule: Rule
) -> dict[str, np.ndarray]:
    """A line for each epoch, row and unit. Epochs, rows and units are counted from 1."""
    (count, places), visits = units.weights.shape, orders.ravel()
    shape = len(visits), count, places
    steps, job = (
        Steps(np.empty(shape[:2]), np.empty(shape), np.empty(shape)),
        Job(_replay, len(visits)),
    )
    for start in range(0, len(visits), ROWS_AT_A_TIME):
        some = slice(start, start + ROWS_AT_A_TIME)
        job.run(
            ROWS_AT_A_TIME, x, labels, visits[some], units, rule, Steps(*(s[some] for s in steps))
        )
    rows, unit = visits.repeat(count), np.tile(np.arange(count), len(visits))
    target = np.where(labels[rows] == units.classes[unit], 1.0, 1 - rule.error_size)
    output = np.where(fires(steps.score.ravel(), rule.threshold), 1.0, 1 - rule.error_size)
    return {
        "epoch": np.arange(1, len(orders) + 1).repeat(len(x) * count),
        "row": rows + 1,
        "unit": unit + 1,
        "input": np.column_stack([np.full(len(rows), rule.threshold.bias_input), x[rows]]),
        "target": target,
        "score": steps.score.ravel(),
        "output": output,
        "error": target - output,
        "before": steps.before.reshape(-1, places),
        "after": steps.after.reshape(-1, places),
    }


@kernel
def _replay(
    x: np.ndarray, labels: np.ndarray, visits: np.ndarray, units: Units, rule: Rule, steps: Steps
) -> None:
    for at in range(len(units.classes)):
        unit = unit_of(units, at)
        for line, row in enumerate(visits):
            steps.score[line, at] = settled_score(x[row], unit.weights, unit.peaks, rule.threshold)
            copy_into(unit.weights, steps.before[line, at])
            if rule.batch and row == len(x) - 1:
                batch_epoch(x, labels, unit, rule, 0)
            elif not rule.batch and fires(steps.score[line, at], rule.threshold) != (
                labels[row] == unit.label
            ):
                online_epoch(x, labels, visits[line : line + 1], unit, rule, 0)
            copy_into(unit.weights, steps.after[line, at])

"""Writes down each step of gradient descent."""

import numpy as np

from ..numerics.coded import dense
from ..numerics.weighing import spelled_out
from .descent_epochs import point_at
from .gradient_descent import Rule
from .linear import Problem

Step = tuple[int, np.ndarray, np.ndarray, np.ndarray]  # epoch, rows, weights before and after


def worked_steps(problem: Problem, rule: Rule, steps: list[Step]) -> dict[str, np.ndarray]:
    """A line for each step and unit. Epochs, steps, units and rows are counted from 1."""
    epochs, batches, before, after = zip(*steps, strict=True)
    units, is_full = len(before[0]), rule.batch_size >= len(problem.x)
    points = [
        point_at(problem, weights, rule, None if is_full else rows)
        for rows, weights in zip(batches, before, strict=True)
    ]
    gradients = np.concatenate([point.gradient for point in points])
    lines = {
        "epoch": np.repeat(epochs, units),
        "step": np.arange(1, len(steps) + 1).repeat(units),
        "unit": np.tile(np.arange(1, units + 1), len(steps)),
    }
    if not is_full and rule.batch_size > 1:  # an epoch's last batch may end in zeros
        padded = [np.append(rows + 1, [0] * (rule.batch_size - len(rows))) for rows in batches]
        lines["rows"] = np.repeat(padded, units, axis=0).astype(np.int64)
    elif not is_full:
        rows = np.concatenate(batches).repeat(units)
        targets = problem.targets[rows]
        targets = (targets == lines["unit"] if problem.classes else targets) + 0.0
        # The intercept's input is 1.
        errors = gradients[:, 0] / spelled_out(rule.row_weights, len(problem.x))[rows]
        inputs = np.column_stack([0.0 * rows + 1, dense(problem.x[rows])])
        lines["row"], lines["input"] = rows + 1, inputs
        lines |= {"target": targets, "output": targets + errors, "error": errors + 0.0}
    return lines | {
        "cost": np.repeat([point.cost for point in points], units),
        "gradient": gradients + 0.0,
        "before": np.concatenate(before) + 0.0,
        "after": np.concatenate(after) + 0.0,
    }

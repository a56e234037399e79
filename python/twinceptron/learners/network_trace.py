"""A network's cost and gradient at any weights, and each step as it is worked on a blackboard.

Both are in full precision, whatever training uses.
"""

import numpy as np

from ..numerics.blocks import each_block
from ..numerics.products import weighted_sums
from ..numerics.sums import ROWS_PER_SUBTOTAL, column_totals, total
from .descent_trace import Step
from .losses import loss_of, outputs_of
from .network import Design, backward, for_rows, forward, layers_of


@np.errstate(all="ignore")
def one_pass(
    x: np.ndarray, targets: np.ndarray, parameters: np.ndarray, design: Design
) -> tuple[list[np.ndarray], np.ndarray, float, list[np.ndarray], np.ndarray]:
    """Each layer's inputs, the scores, the summed loss, each layer's deltas, and the gradient."""
    design, gradient = design._replace(precise=True), np.empty(len(parameters))
    layers = layers_of(parameters, design.sizes)
    inputs, scores = forward(layers, x, design)
    loss, errors = loss_of(design.loss, scores, targets, design.row_weights)
    deltas = backward(layers, inputs, errors, design, layers_of(gradient, design.sizes))
    return inputs, scores, loss, deltas[::-1], gradient


def cost_and_gradient(
    x: np.ndarray, targets: np.ndarray, parameters: np.ndarray, design: Design
) -> tuple[float, np.ndarray]:
    """The mean loss, without the penalty, and its gradient."""

    def subtotal(rows: slice) -> tuple[float, np.ndarray]:
        _, _, loss, _, gradient = one_pass(x[rows], targets[rows], parameters, design)
        return loss, gradient

    losses, gradients = zip(*each_block(subtotal, len(x), ROWS_PER_SUBTOTAL), strict=True)
    return total(np.array(losses)) / len(x), column_totals(np.array(gradients)) / len(x)


def worked_steps(
    x: np.ndarray, targets: np.ndarray, design: Design, steps: list[Step]
) -> dict[str, np.ndarray]:
    """A line for each row of each step. Epochs, steps and rows are counted from 1."""
    parts = [_worked(x, targets, design, number, *step) for number, step in enumerate(steps, 1)]
    return {name: np.concatenate([part[name] for part in parts]) + 0 for name in parts[0]}


@np.errstate(all="ignore")
def _worked(
    x: np.ndarray,
    targets: np.ndarray,
    design: Design,
    number: int,
    epoch: int,
    rows: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
) -> dict[str, np.ndarray]:
    x, targets, design, count = x[rows], targets[rows], for_rows(design, rows), len(rows)
    inputs, scores, _, deltas, gradient = one_pass(x, targets, before, design)
    sums = map(weighted_sums, inputs, layers_of(before, design.sizes), [True] * len(inputs))
    lines = (slice(at, at + 1) for at in range(count))
    losses = [
        loss_of(design.loss, scores[at], targets[at], design.row_weights[at])[0] for at in lines
    ]
    wanted = targets[:, None]
    return {
        "epoch": np.full(count, epoch),
        "step": np.full(count, number),
        "row": rows + 1,
        "input": x,
        "target": wanted if scores.shape[1] == 1 else (wanted == range(scores.shape[1])) * 1.0,
        "sum": np.hstack(list(sums)),
        "output": np.hstack([*inputs[1:], outputs_of(design.loss, scores)]),
        "loss": np.array(losses),
        "delta": np.hstack(deltas),
        "gradient": np.tile(gradient / count, (count, 1)),
        "before": np.tile(before, (count, 1)),
        "after": np.tile(after, (count, 1)),
    }

"""Starts a network, trains it epoch after epoch, and decides when to stop."""

from collections.abc import Callable
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ..numerics.blocks import each_block, rows_per_block
from ..numerics.compiler import kernel
from ..numerics.jobs import Job, run
from ..numerics.random import Generator, row_orders
from ..progress import Progress
from .descent_epochs import Watcher
from .losses import loss_of
from .network import Design, for_rows, forward, layers_of, learn_batches
from .optimizers import Optimizer

OUT_OF_EPOCHS, LEVELLED, VALIDATION_LEVELLED, DIVERGED = range(4)
USUAL_EPOCHS, USUAL_BATCHES = 200, 8
LEAST_STEPS = 2000  # for a table of fewer batches
PATIENCE, LEAST_GAIN = 10, 1e-4
RUNAWAY_LOSS = 1e6
WORK_BETWEEN_PAUSES = 2**30  # compiled code cannot hear Ctrl-C, so it returns this often


class Schedule(NamedTuple):
    """How long to train, on which rows, and whom to tell."""

    max_epochs: int | None
    held_out: int  # how many rows
    shuffles: bool
    each_step: Watcher | None = None
    each_epoch: Callable[[int, np.ndarray], object] | None = None  # from the start, as epoch 0


class Outcome(NamedTuple):
    """How training ended."""

    parameters: np.ndarray
    losses: list[float]
    validation_losses: list[float]
    reason: int
    best_epoch: int
    is_learning: bool  # whether the loss was still falling


def random_parameters(sizes: np.ndarray, generator: Generator) -> np.ndarray:
    """Glorot's uniform start, which keeps the signal about the same size through the layers."""
    return np.concatenate(
        [
            (2 * generator.uniform((inputs + 1) * units) - 1) * np.sqrt(6 / (inputs + units))
            for inputs, units in pairwise(sizes)
        ]
    )


def are_weights(sizes: np.ndarray) -> np.ndarray:
    """Which parameters are no biases, and so bear the penalty."""
    layers = [np.arange((inputs + 1) * units) >= units for inputs, units in pairwise(sizes)]
    return np.concatenate(layers)


def usual_epochs(rows: int, batch_size: int) -> int:
    """An epoch of few batches makes few steps, so a small table needs more of them."""
    batches = -(-rows // batch_size)
    return USUAL_EPOCHS if batches >= USUAL_BATCHES else LEAST_STEPS // batches


def scores_of(parameters: np.ndarray, design: Design, x: np.ndarray) -> np.ndarray:
    """The last layer's scores for each row."""
    scores = run(_scores_of, parameters, design, x)
    return scores + 0.0  # a BLAS may give either sign to a sum of zeros; adding 0 settles it


@kernel
def _scores_of(parameters: np.ndarray, design: Design, x: np.ndarray) -> np.ndarray:
    return forward(layers_of(parameters, design.sizes), x, design)[1]


def mean_loss(parameters: np.ndarray, design: Design, x: np.ndarray, targets: np.ndarray) -> float:
    """The loss of any rows, without the penalty."""

    def score(rows: slice) -> np.ndarray:
        return scores_of(parameters, design, x[rows])

    blocks = each_block(score, len(x), rows_per_block(int(design.sizes.max())), uses_blas=True)
    scores = np.concatenate(list(blocks))
    return run(loss_of, design.loss, scores, targets, design.row_weights)[0] / len(x)


def train(
    x: np.ndarray,
    targets: np.ndarray,
    start: np.ndarray,
    design: Design,
    optimizer: Optimizer,
    schedule: Schedule,
    generator: Generator,
) -> Outcome:
    """Train until the loss levels off: that of the rows held out, if there are any.

    Given `max_epochs` and no held-out rows, it runs every one of those epochs.
    """
    held_out, stops_early = schedule.held_out, schedule.held_out or schedule.max_epochs is None
    rows = generator.permutation(len(x)) if held_out else np.arange(len(x))
    validation = for_rows(design, rows[:held_out]), x[rows[:held_out]], targets[rows[:held_out]]
    rows = rows[held_out:]
    epochs = schedule.max_epochs or usual_epochs(len(rows), design.batch_size)
    shuffler = generator if schedule.shuffles and design.batch_size < len(rows) else None
    orders = chain.from_iterable(rows[some] for some in row_orders(len(rows), epochs, shuffler))
    losses: list[float] = []
    validation_losses: list[float] = []
    watched = validation_losses if held_out else losses
    reason, best, parameters = OUT_OF_EPOCHS, 0, start.copy()
    kept, job = parameters, Job(learn_batches, len(rows) * epochs)
    with Progress("epochs", epochs) as progress:
        for epoch, order in enumerate(orders, start=1):
            if schedule.each_epoch:
                schedule.each_epoch(epoch - 1, parameters)
            watcher = schedule.each_step and partial(schedule.each_step, epoch)
            loss = _epoch(job, x, targets, order, parameters, design, optimizer, watcher)
            losses.append(loss)
            if not loss < RUNAWAY_LOSS and not loss < 10 * mean_loss(start, design, x, targets):
                reason = DIVERGED
                break
            if held_out:
                validation_losses.append(mean_loss(parameters, *validation))
            if best == 0 or watched[-1] < watched[best - 1] - LEAST_GAIN:
                best, kept = epoch, parameters.copy() if held_out else parameters
            if stops_early and epoch - best >= PATIENCE:
                reason = VALIDATION_LEVELLED if held_out else LEVELLED
                break
            progress.reach(epoch)
    if schedule.each_epoch:
        schedule.each_epoch(len(losses), parameters)
    reason = reason if np.abs(kept).max() < 1e100 else DIVERGED
    return Outcome(kept, losses, validation_losses, reason, best, len(losses) - best < PATIENCE)


def _epoch(
    job: Job,
    x: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    parameters: np.ndarray,
    design: Design,
    optimizer: Optimizer,
    watcher: Callable[..., object] | None,
) -> float:
    """Move the parameters through one epoch, and return its mean loss."""
    steps = max(1, WORK_BETWEEN_PAUSES // ((design.batch_size + 50) * len(parameters)))
    stretch = design.batch_size * (1 if watcher else steps if job.is_compiled else min(steps, 64))
    loss = 0.0
    for first in range(0, len(order), stretch):
        rows, before = order[first : first + stretch], watcher and parameters.copy()
        loss = job.run(len(rows), x, targets, rows, parameters, design, optimizer, loss)
        if watcher:
            watcher(rows, before, parameters.copy())
    return float(loss) / len(order)

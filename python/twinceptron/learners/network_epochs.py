"""Starts a network, trains it epoch after epoch, and decides when to stop."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.compiler import kernel
from ..numerics.jobs import Job, run
from ..numerics.random import Generator, row_orders
from ..progress import Progress
from .losses import loss_of
from .network import Design, forward, layers_of, learn_batches
from .optimizers import Optimizer

OUT_OF_EPOCHS, LEVELLED, VALIDATION_LEVELLED = range(3)
USUAL_EPOCHS, USUAL_BATCHES = 200, 8
LEAST_STEPS = 2000  # for a table of fewer batches
PATIENCE, LEAST_GAIN = 10, 1e-4
RUNAWAY_LOSS = 1e6
WORK_BETWEEN_PAUSES = 2**30  # compiled code cannot hear Ctrl-C, so it returns this often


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


def scores_of(
    parameters: np.ndarray, sizes: np.ndarray, x: np.ndarray, activation: int
) -> np.ndarray:
    """The last layer's scores for each row."""
    scores = run(_scores_of, parameters, sizes, x, activation)
    return scores + 0.0  # a BLAS may give either sign to a sum of zeros; adding 0 settles it


@kernel
def _scores_of(
    parameters: np.ndarray, sizes: np.ndarray, x: np.ndarray, activation: int
) -> np.ndarray:
    return forward(layers_of(parameters, sizes), x, activation)[1]


def mean_loss(parameters: np.ndarray, design: Design, x: np.ndarray, targets: np.ndarray) -> float:
    """The loss of any rows, without the penalty."""

    def score(rows: slice) -> np.ndarray:
        return scores_of(parameters, design.sizes, x[rows], design.activation)

    blocks = each_block(score, len(x), rows_per_block(int(design.sizes.max())), uses_blas=True)
    return run(loss_of, design.loss, np.concatenate(list(blocks)), targets)[0] / len(x)


def train(
    x: np.ndarray,
    targets: np.ndarray,
    design: Design,
    optimizer: Optimizer,
    max_epochs: int | None,
    held_out: int,
    generator: Generator,
) -> Outcome:
    """Train until the loss levels off: that of `held_out` random rows, if there are any.

    Given `max_epochs` and no held-out rows, it runs every one of those epochs.
    """
    start = random_parameters(design.sizes, generator)
    rows = generator.permutation(len(x)) if held_out else np.arange(len(x))
    validation = x[rows[:held_out]], targets[rows[:held_out]]
    rows = rows[held_out:]
    epochs = max_epochs or usual_epochs(len(rows), design.batch_size)
    losses: list[float] = []
    validation_losses: list[float] = []
    watched = validation_losses if held_out else losses
    reason, best, kept = OUT_OF_EPOCHS, 0, start
    with Progress("epochs", epochs) as progress:
        run_epochs = _epochs(x, targets, rows, start.copy(), design, optimizer, epochs, generator)
        for epoch, (loss, parameters) in enumerate(run_epochs, start=1):
            if not loss < RUNAWAY_LOSS and not loss < 10 * mean_loss(start, design, x, targets):
                raise _divergence(epoch)
            losses.append(loss)
            if held_out:
                validation_losses.append(mean_loss(parameters, design, *validation))
            if best == 0 or watched[-1] < watched[best - 1] - LEAST_GAIN:
                best, kept = epoch, parameters.copy() if held_out else parameters
            if (held_out or max_epochs is None) and epoch - best >= PATIENCE:
                reason = VALIDATION_LEVELLED if held_out else LEVELLED
                break
            progress.reach(epoch)
    if not np.abs(kept).max() < 1e100:
        raise _divergence(len(losses))
    return Outcome(
        kept.copy(), losses, validation_losses, reason, best, len(losses) - best < PATIENCE
    )


def _epochs(
    x: np.ndarray,
    targets: np.ndarray,
    rows: np.ndarray,
    parameters: np.ndarray,
    design: Design,
    optimizer: Optimizer,
    epochs: int,
    generator: Generator,
) -> Iterator[tuple[float, np.ndarray]]:
    """After each epoch, its mean loss and the parameters, which go on changing."""
    batch, job = design.batch_size, Job(learn_batches, len(rows) * epochs)
    longest = max(1, WORK_BETWEEN_PAUSES // ((batch + 50) * len(parameters)))
    groups = row_orders(len(rows), epochs, generator if batch < len(rows) else None)
    for order in chain.from_iterable(rows[orders] for orders in groups):
        loss, stretch = 0.0, batch * (longest if job.is_compiled else min(longest, 64))
        for first in range(0, len(order), stretch):
            part = order[first : first + stretch]
            loss = job.run(len(part), x, targets, part, parameters, design, optimizer, loss)
        yield float(loss) / len(order), parameters


def _divergence(epoch: int) -> InputError:
    return InputError(
        f"training diverged in epoch {epoch}: the loss ran away; "
        "lower learning_rate, and keep standardize on"
    )

"""Runs gradient descent epoch after epoch, keeps its history, and decides when to stop."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..numerics.jobs import Job, run
from ..numerics.random import Generator, row_orders
from ..numerics.sums import total
from ..numerics.weighing import weights_of
from ..progress import Progress
from .gradient_descent import Rule, descend_batches, mean_gradient, step
from .linear import Problem, loss_and_gradient, penalty_slopes, total_loss

FLAT, LEVELLED, OUT_OF_EPOCHS, DIVERGED = range(4)
USUAL_EPOCHS, PATIENCE, LEAST_GAIN = 1000, 10, 1e-4
RUNAWAY = 1e6  # times the cost at the start, or at zero weights
STEPS_BETWEEN_PAUSES = 2048

# Is told each step's epoch and rows, and the weights before and after it.
Watcher = Callable[[int, np.ndarray, np.ndarray, np.ndarray], object]


class Point(NamedTuple):
    """Weights, and the mean cost and its gradient there."""

    weights: np.ndarray
    cost: float
    gradient: np.ndarray


def point_at(problem: Problem, weights: np.ndarray, rule: Rule, rows: np.ndarray | None) -> Point:
    """Of a batch of `rows`, or of all."""
    x, targets = problem.x, problem.targets
    if rows is None:
        count, (loss, summed) = len(x), total_loss(problem, weights)
    else:
        count, batch = len(rows), (x[rows], targets[rows], weights_of(rule.row_weights, rows))
        loss, summed = run(loss_and_gradient, *batch, weights, rule.classes)
    cost = loss / count
    if len(rule.decays):
        cost += total(penalty_slopes(weights, rule.decays) * weights) / 2
    return Point(weights, cost, mean_gradient(summed, count, weights, rule))


@np.errstate(all="ignore")  # a run that overflows is reported as diverged
def descend(
    problem: Problem,
    start: np.ndarray,
    rule: Rule,
    max_epochs: int | None,
    generator: Generator | None,
    watcher: Watcher | None,
) -> tuple[list[float], list[np.ndarray], int]:
    """The cost and the weights at the start and after each epoch, and why training ended.

    Given `max_epochs`, it runs every one of them.
    """
    rows, epochs = len(problem.x), max_epochs or USUAL_EPOCHS
    point = point_at(problem, start, rule, None)
    costs, path, best, reason = [point.cost], [start], 0, OUT_OF_EPOCHS
    scale = max(point.cost, point_at(problem, 0 * start, rule, None).cost if start.any() else 0)
    job = Job(descend_batches, rows * epochs)
    with Progress("epochs", epochs) as progress:
        for epoch, order in enumerate(chain.from_iterable(row_orders(rows, epochs, generator)), 1):
            if rule.batch_size < rows:
                weights = _in_batches(job, problem, order, point.weights, rule, epoch, watcher)
            else:  # the gradient of all the rows came with their cost
                weights = step(point.weights, point.gradient, rule)
                if watcher:
                    watcher(epoch, order, point.weights, weights)
            point = point_at(problem, weights, rule, None)
            if point.cost < 1e300:
                costs.append(point.cost)
                path.append(weights)
            if not point.cost <= RUNAWAY * scale:
                return costs, path, DIVERGED
            best = epoch if point.cost < costs[best] * (1 - LEAST_GAIN) else best
            reason = FLAT if _is_flat(point, scale) else OUT_OF_EPOCHS
            if max_epochs is None and rule.batch_size < rows and epoch - best >= PATIENCE:
                reason = LEVELLED  # a batch's own noise never lets the gradient vanish
            if max_epochs is None and reason != OUT_OF_EPOCHS:
                break
            progress.reach(epoch)
    return costs, path, reason


def _in_batches(
    job: Job,
    problem: Problem,
    order: np.ndarray,
    weights: np.ndarray,
    rule: Rule,
    epoch: int,
    watcher: Watcher | None,
) -> np.ndarray:
    stretch = rule.batch_size * (1 if watcher else STEPS_BETWEEN_PAUSES)
    for first in range(0, len(order), stretch):
        rows, before = order[first : first + stretch], weights
        weights = job.run(len(rows), problem.x, problem.targets, rows, before, rule)
        if watcher:
            watcher(epoch, rows, before, weights)
    return weights


def _is_flat(point: Point, scale: float) -> bool:
    """Whether the gradient has all but vanished. So has the cost, if the fit is perfect."""
    return total(point.gradient * point.gradient) <= 2.0**-40 * (point.cost + 2.0**-56 * scale)

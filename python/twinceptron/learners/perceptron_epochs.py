"""Runs the perceptron rule epoch after epoch, keeps the history, and decides when to stop."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..numerics.blocks import aligned
from ..numerics.compiler import kernel
from ..numerics.elementwise import copy_into, everywhere
from ..numerics.jobs import Job
from ..numerics.random import Generator, row_orders
from ..numerics.rows import row_totals
from ..numerics.sums import total
from ..numerics.ties import same_weights
from ..progress import Progress
from .perceptron import Rule, Unit, batch_epoch, online_epoch

RUNNING, CLEAN, CYCLE, STUCK, STALLED, OUT_OF_EPOCHS = range(6)
CELLS_PER_RUN = 2**15
ROWS_PER_STRETCH = 4096
MOST_EPOCHS = 100_000
LEAST_PATIENCE = 5
PATIENCE_CELLS = 1_500_000  # small tables get many epochs to improve in, and large ones few
THIN_MARGIN = 1000  # standardised classes closer than 1 / this are taken to overlap


class Units(NamedTuple):
    """The vectors of all the units, as matrices with a row for each."""

    classes: np.ndarray
    weights: np.ndarray
    peaks: np.ndarray
    timed_changes: np.ndarray
    cost_terms: np.ndarray
    mistakes: np.ndarray  # in the latest epoch
    updates: np.ndarray  # in all of them


class Schedule(NamedTuple):
    """When to stop, apart from at a clean epoch."""

    max_epochs: int
    patience: int  # epochs to wait for fewer mistakes
    watches_cycles: bool  # weights that recur prove a cycle only if every epoch is the same
    watches_margin: bool


class History(NamedTuple):
    """A row for the start, then one for each epoch."""

    mistakes: np.ndarray
    cost: np.ndarray
    weights: np.ndarray


class Outcome(NamedTuple):
    """How training ended."""

    history: History
    reason: int
    since: int  # the epoch that a cycle returned to, or that had the fewest mistakes
    time: int  # how many chances to change the weights have had


def make_schedule(
    shape: tuple[int, ...], max_epochs: int | None, rule: Rule, shuffled: bool, standardized: bool
) -> Schedule:
    """Given `max_epochs`, training never gives up for lack of progress."""
    watches_cycles = rule.batch or not shuffled
    if max_epochs is not None:
        return Schedule(max_epochs, max_epochs, watches_cycles, False)
    patience = max(LEAST_PATIENCE, PATIENCE_CELLS // max(shape[0] * (shape[1] + 1), 75))
    watches_margin = standardized and not rule.batch and not len(rule.row_weights)
    return Schedule(MOST_EPOCHS, patience, watches_cycles, watches_margin)


def start_units(weights: np.ndarray) -> Units:
    """Units that have learned nothing yet. A single one fires for the second class."""
    count = len(weights)
    classes = np.arange(count) + (count == 1)
    zeros, counts = np.zeros(weights.shape), np.zeros((2, count), np.int64)
    vectors = [aligned(each, first=1) for each in (weights, np.abs(weights), zeros, zeros)]
    return Units._make([classes, *vectors, *counts])


def averaged_weights(units: Units, time: int) -> np.ndarray:
    """The mean of each weight over all the steps so far."""
    return units.weights - units.timed_changes / time


def train(
    x: Any,
    labels: np.ndarray,
    units: Units,
    rule: Rule,
    schedule: Schedule,
    generator: Generator | None,
    time: int = 0,
) -> Outcome:
    """Change `units` until there is a reason to stop."""
    history = History(np.zeros(1, np.int64), np.zeros(1), units.weights[None].copy())
    job = Job(_run_epochs, len(x) * min(schedule.max_epochs, LEAST_PATIENCE))
    epoch, reason, since = 0, RUNNING, 0
    with Progress("epochs") as progress:
        groups = row_orders(len(x), schedule.max_epochs, generator, units.weights.size)
        for orders, first in _stretches(groups, job, whole=rule.batch):
            if epoch + len(orders) >= len(history.cost):
                history = History(*(_lengthened(part, epoch + len(orders)) for part in history))
            state = units, rule, schedule, history, epoch, since, time
            epoch, reason, since = job.run(orders.size, x, labels, orders, first, *state)
            progress.reach(epoch)
            if reason != RUNNING:
                break
    history = History(*(part[: epoch + 1] for part in history))
    return Outcome(history, reason, since, time + epoch * (1 if rule.batch else len(x)))


def _stretches(
    groups: Iterator[np.ndarray], job: Job, whole: bool
) -> Iterator[tuple[np.ndarray, int]]:
    """Groups of epochs and the step at which each begins. In numpy a long epoch comes in parts."""
    for orders in groups:
        if whole or job.is_compiled or orders.shape[1] <= ROWS_PER_STRETCH:
            yield orders, 0
            continue
        for order, first in product(orders, range(0, orders.shape[1], ROWS_PER_STRETCH)):
            yield order[None, first : first + ROWS_PER_STRETCH], first


def _lengthened(array: np.ndarray, extra: int) -> np.ndarray:
    return np.concatenate([array, np.zeros((extra, *array.shape[1:]), array.dtype)])


@kernel
def _run_epochs(
    x: Any,
    labels: np.ndarray,
    orders: np.ndarray,
    first: int,
    units: Units,
    rule: Rule,
    schedule: Schedule,
    history: History,
    epoch: int,
    best: int,
    time: int,
) -> tuple[int, int, int]:
    steps = 1 if rule.batch else len(labels)
    for order in orders:
        if first == 0:
            units.mistakes.fill(0)
            units.cost_terms.fill(0)
        _visit(x, labels, order, units, rule, time + epoch * steps + first)
        if first + len(order) < len(labels):
            break
        epoch += 1
        _record(history, epoch, units, rule.rate * steps)
        if history.mistakes[epoch] == 0:
            return epoch, CLEAN, epoch
        if schedule.watches_cycles:
            earlier = _earlier_twin(history.weights, epoch, units.peaks)
            if earlier >= 0:
                return epoch, CYCLE, earlier
        if best == 0 or 100 * history.mistakes[epoch] < 99 * history.mistakes[best]:
            best = epoch
        hopeless = schedule.watches_margin and _overlapping(units, history.weights[0], rule)
        if epoch - best >= (LEAST_PATIENCE if hopeless else schedule.patience):
            return epoch, STALLED, best
    return epoch, OUT_OF_EPOCHS if epoch == schedule.max_epochs else RUNNING, best


@kernel
def unit_of(units: Units, at: int) -> Unit:
    """One unit, as views of the matrices."""
    sums = units.timed_changes[at], units.cost_terms[at]
    return Unit(units.classes[at], units.weights[at], units.peaks[at], sums[0], sums[1])


@kernel
def _visit(
    x: Any, labels: np.ndarray, order: np.ndarray, units: Units, rule: Rule, time: int
) -> None:
    """The units take turns at a run of rows, while it is in the cache."""
    size = len(labels) if rule.batch else 16 + CELLS_PER_RUN // units.weights.shape[1]
    for start in range(0, len(order), size):
        for at in range(len(units.classes)):
            unit, rows = unit_of(units, at), order[start : start + size]
            if rule.batch:
                units.mistakes[at] += batch_epoch(x, labels, unit, rule, time)
            else:
                units.mistakes[at] += online_epoch(x, labels, rows, unit, rule, time + start)


@kernel
def _record(history: History, epoch: int, units: Units, per: float) -> None:
    """The cost is the mean of (output - target) * score: -change * weights / rate for each row."""
    for at in everywhere(units.updates):
        units.updates[at] += units.mistakes[at]
    history.mistakes[epoch] = total(units.mistakes)
    history.cost[epoch] = max(0.0, -total(units.cost_terms) / per) + 0.0
    copy_into(units.weights.ravel(), history.weights[epoch].ravel())


@kernel
def _earlier_twin(weights: np.ndarray, epoch: int, peaks: np.ndarray) -> int:
    """An earlier epoch that ended with these weights, or -1.

    Looking at the last epoch, and at the last power of two, finds every cycle (Brent's method).
    """
    checkpoint = 1
    while 2 * checkpoint < epoch:
        checkpoint *= 2
    for earlier in (epoch - 1, min(checkpoint, epoch - 1)):
        if same_weights(weights[epoch], weights[earlier], peaks):
            return earlier
    return -1


@kernel
def _overlapping(units: Units, start: np.ndarray, rule: Rule) -> bool:
    """Whether some unit has proved its margin too thin to wait for.

    If a boundary has margin m, each update carries the weights at least m * step along it.
    So the distance travelled, over the steps taken, is a ceiling on any margin.
    """
    gaps = units.weights - start
    stepped = units.updates * (rule.rate * rule.error_size) / THIN_MARGIN
    return bool((row_totals(gaps * gaps) < stepped * stepped * gaps.shape[1]).any())

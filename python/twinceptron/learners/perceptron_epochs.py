"""Runs the perceptron rule epoch after epoch, keeps the history, and decides when to stop."""

from typing import NamedTuple

import numpy as np

from ..numerics.compiler import kernel, run
from ..numerics.random import Generator, row_orders
from ..numerics.ties import same_weights
from ..progress import Progress
from .perceptron import Rule, Unit, batch_epoch, online_epoch

RUNNING, CLEAN, CYCLE, STALLED, OUT_OF_EPOCHS = range(5)
CELLS_PER_RUN = 2**15
MOST_EPOCHS = 100_000
LEAST_PATIENCE = 5
PATIENCE_CELLS = 1_500_000  # small tables get many epochs to improve in, and large ones few
THIN_MARGIN = 1000  # standardised classes closer than 1 / this are taken to overlap


class Units(NamedTuple):
    """The vectors of all the units, as matrices with a row for each."""

    classes: np.ndarray
    weights: np.ndarray
    peaks: np.ndarray
    lag: np.ndarray
    drag: np.ndarray
    mistakes: np.ndarray  # in the latest epoch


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
    return Schedule(MOST_EPOCHS, patience, watches_cycles, standardized and not rule.batch)


def start_units(weights: np.ndarray) -> Units:
    """Units that have learned nothing yet. A single one fires for the second class."""
    count = len(weights)
    classes = np.arange(count) + (count == 1)
    lag, drag = np.zeros(weights.shape), np.zeros(weights.shape)
    return Units(classes, weights.copy(), np.abs(weights), lag, drag, np.zeros(count, np.int64))


def train(
    x: np.ndarray,
    labels: np.ndarray,
    units: Units,
    rule: Rule,
    schedule: Schedule,
    generator: Generator | None,
    time: int = 0,
) -> Outcome:
    """Change `units` until there is a reason to stop."""
    history = History(np.zeros(1, np.int64), np.zeros(1), units.weights[None].copy())
    updates = np.zeros(len(units.classes), np.int64)
    epoch, reason, since = 0, RUNNING, 0
    with Progress("epochs") as progress:
        for orders in row_orders(len(x), schedule.max_epochs, generator, units.weights.size):
            if epoch + len(orders) >= len(history.cost):
                history = History(*(_lengthened(part, epoch + len(orders)) for part in history))
            epoch, reason, since = run(
                _run_epochs,
                *(x, labels, orders, units, rule, schedule, history, updates, epoch, since, time),
                steps=orders.size * (units.weights.size + 8) * 2,
            )
            progress.reach(epoch)
            if reason != RUNNING:
                break
    history = History(*(part[: epoch + 1] for part in history))
    return Outcome(history, reason, since, time + epoch * (1 if rule.batch else len(x)))


def _lengthened(array: np.ndarray, extra: int) -> np.ndarray:
    return np.concatenate([array, np.zeros((extra, *array.shape[1:]), array.dtype)])


@kernel
def _run_epochs(
    x: np.ndarray,
    labels: np.ndarray,
    orders: np.ndarray,
    units: Units,
    rule: Rule,
    schedule: Schedule,
    history: History,
    updates: np.ndarray,
    epoch: int,
    best: int,
    time: int,
) -> tuple[int, int, int]:
    for order in orders:
        _run_epoch(x, labels, order, units, rule, time + epoch * (1 if rule.batch else len(x)))
        epoch += 1
        _record(history, epoch, units, updates, rule.rate * (1 if rule.batch else len(x)))
        if history.mistakes[epoch] == 0:
            return epoch, CLEAN, epoch
        if schedule.watches_cycles:
            earlier = _earlier_twin(history.weights, epoch, units.peaks)
            if earlier >= 0:
                return epoch, CYCLE, earlier
        if best == 0 or 100 * history.mistakes[epoch] < 99 * history.mistakes[best]:
            best = epoch
        hopeless = schedule.watches_margin and _overlapping(
            units, history.weights[0], updates, rule
        )
        if epoch - best >= (LEAST_PATIENCE if hopeless else schedule.patience):
            return epoch, STALLED, best
    return epoch, OUT_OF_EPOCHS if epoch == schedule.max_epochs else RUNNING, best


@kernel
def unit_of(units: Units, at: int) -> Unit:
    """One unit, as views of the matrices."""
    return Unit(
        units.classes[at], units.weights[at], units.peaks[at], units.lag[at], units.drag[at]
    )


@kernel
def _run_epoch(
    x: np.ndarray, labels: np.ndarray, order: np.ndarray, units: Units, rule: Rule, time: int
) -> None:
    """The units take turns at a run of rows, while it is in the cache."""
    units.mistakes.fill(0)
    units.drag.fill(0)
    size = len(x) if rule.batch else 16 + CELLS_PER_RUN // x.shape[1]
    for start in range(0, len(x), size):
        for at in range(len(units.classes)):
            unit, rows = unit_of(units, at), order[start : start + size]
            if rule.batch:
                units.mistakes[at] += batch_epoch(x, labels, unit, rule, time)
            else:
                units.mistakes[at] += online_epoch(x, labels, rows, unit, rule, time + start)


@kernel
def _record(history: History, epoch: int, units: Units, updates: np.ndarray, per: float) -> None:
    """The cost is the mean of (output - target) * score, which is -drag / rate for each row."""
    drag = 0.0
    for unit in range(len(updates)):
        updates[unit] += units.mistakes[unit]
        history.mistakes[epoch] += units.mistakes[unit]
        for place in range(units.weights.shape[1]):
            history.weights[epoch, unit, place] = units.weights[unit, place]
            drag += units.drag[unit, place]
    history.cost[epoch] = 0.0 if drag >= 0 else -drag / per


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
def _overlapping(units: Units, start: np.ndarray, updates: np.ndarray, rule: Rule) -> bool:
    """Whether some unit has proved its margin too thin to wait for.

    If a boundary has margin m, each update carries the weights at least m * step along it.
    So the distance travelled, over the steps taken, is a ceiling on any margin.
    """
    places = start.shape[1]
    for unit in range(len(updates)):
        travelled = 0.0
        for place in range(places):
            gap = units.weights[unit, place] - start[unit, place]
            travelled += gap * gap
        stepped = updates[unit] * (rule.rate * rule.error_size) / THIN_MARGIN
        if travelled < stepped * stepped * places:
            return True
    return False

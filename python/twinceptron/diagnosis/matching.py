"""Holds one run up against what a program printed."""

from typing import NamedTuple

import numpy as np

from ..text import counted
from .conventions import RARE, UNCOMMON, Difference
from .printout import Printout
from .runs import Run

ROW_KINDS = ("epoch", "step", "update")  # what a row of a trace may stand for
FINAL = ("final",)  # the one row of final weights


class Match(NamedTuple):
    """A run that prints the same numbers."""

    weights: np.ndarray  # the last of them, unrounded
    stop: Difference | None  # None if it ends where a clean epoch would end it
    every: str | None = None


class Miss(NamedTuple):
    """Where a trace first departs from a run."""

    row: int  # of the trace, from 0
    expected: np.ndarray
    gap: float
    rejoins: bool  # the rows after it agree again, as after a mistake in copying
    every: str
    step: int  # the last that the run took before it printed that row, from 0

    def nearness(self) -> tuple[int, bool, float]:
        """Sorts last the miss that comes latest, and then the narrowest."""
        return self.row, self.rejoins, -self.gap


class Verdict(NamedTuple):
    """How a run compares with the printout."""

    match: Match | None = None
    miss: Miss | None = None
    open_kinds: tuple[str, ...] = ()  # the kinds of row for which more epochs could tell more


def judge(run: Run, printout: Printout, kinds: tuple[str, ...]) -> Verdict:
    """Compare a run with final weights, or with a trace whose rows may be of these kinds."""
    return _judge_weights(run, printout) if kinds == FINAL else _judge_trace(run, printout, kinds)


def _judge_weights(run: Run, printout: Printout) -> Verdict:
    """Look for final weights at the end of each epoch."""
    weights = run.epoch_weights
    agrees = printout.agrees(weights)
    if run.is_clean and agrees[-1]:
        return Verdict(Match(weights[-1], None))
    if agrees.any():
        gaps = (np.abs(weights - printout.weights) / printout.slack).max(axis=1)
        epoch = int(gaps.round(2).argmin()) + 1  # the first of those that come closest
        recurs = run.period and epoch >= len(weights) - run.period
        later = f", or any multiple of {run.period} more" if run.period > 1 else " or more"
        stop = _stopped(epoch, later if recurs else "")
        may_be_clean_next = bool(agrees[-1]) and not run.period
        return Verdict(Match(weights[epoch - 1], stop), None, FINAL * may_be_clean_next)
    # With the sign flipped every update lengthens the weights, so they never come back.
    furthest = np.linalg.norm(np.abs(printout.weights) + printout.slack)
    is_past = (
        run.program.convention.slip == "error flipped" and np.linalg.norm(weights[-1]) > furthest
    )
    return Verdict(open_kinds=() if run.period or is_past else FINAL)


def _judge_trace(run: Run, printout: Printout, kinds: tuple[str, ...]) -> Verdict:
    """Read the trace in each way: by `kinds` of row, and with or without the start weights."""
    has_start = len(printout.weights) > 1 and printout.agrees(run.program.start, slice(1))[0]
    verdicts = [
        _judge_reading(run, printout, every, first)
        for every in kinds
        for first in range(1 + has_start)
    ]
    matches = [verdict.match for verdict in verdicts if verdict.match]
    misses = [verdict.miss for verdict in verdicts if verdict.miss]
    return Verdict(
        min(matches, key=lambda match: match.stop is not None, default=None),
        max(misses, key=Miss.nearness, default=None),
        tuple(kind for kind in kinds if any(kind in verdict.open_kinds for verdict in verdicts)),
    )


def _judge_reading(run: Run, printout: Printout, every: str, first: int) -> Verdict:
    rows, wanted = len(run.program.inputs), len(printout.weights) - first
    steps = _printing_steps(run, every, wanted)
    taken = run.earlier_twins(steps)
    weights = run.epoch_weights[taken // rows] if every == "epoch" else run.steps["after"][taken]
    agrees = printout.agrees(weights, slice(first, first + len(steps)))
    if not agrees.all():
        at = int(agrees.argmin())
        gap = np.abs(weights[at] - printout.weights[first + at]).max()
        rejoins = at + 1 < len(agrees) and bool(agrees[at + 1 :].all())
        miss = Miss(first + at, weights[at], float(gap), rejoins, every, int(steps[at]))
        return Verdict(miss=miss)
    if len(steps) < wanted:
        return Verdict(open_kinds=() if run.period else (every,))
    epoch, last_step = divmod(int(steps[-1]), rows)
    stop = None
    if run.is_clean and epoch >= run.epochs:
        stop = Difference("epochs", epoch + 1, f"runs a fixed {epoch + 1} epochs", UNCOMMON)
    elif not (run.is_clean and (weights[-1] == run.epoch_weights[-1]).all()):
        stop = _stopped(epoch + 1, "")
        if last_step < rows - 1 and every == "step":
            stop = Difference("epochs", epoch + 1, f"the trace ends within epoch {epoch + 1}")
    elif every == "step" and last_step not in (rows - 1, rows - 1 - first):
        # One that prints before each step has the start, and lacks only the last.
        stop = Difference("epochs", epoch + 1, f"the trace ends within epoch {epoch + 1}", RARE)
    may_be_clean_next = not run.period and epoch + 1 == run.epochs
    return Verdict(Match(weights[-1], stop, every), None, (every,) * may_be_clean_next)


def _printing_steps(run: Run, every: str, wanted: int) -> np.ndarray:
    """The steps after which a program prints its first `wanted` rows, as far as they are known."""
    rows = len(run.program.inputs)
    known = run.epochs * rows
    if every == "update":
        steps = np.flatnonzero(run.steps["error"])
    else:
        steps = np.arange(known) if every == "step" else np.arange(rows - 1, known, rows)
    cycle = steps[steps >= known - run.period * rows]
    if len(cycle):
        turns = np.arange(1, wanted // len(cycle) + 2)[:, None]
        steps = np.append(steps, cycle + turns * run.period * rows)
    return steps[:wanted]


def _stopped(epoch: int, later: str) -> Difference:
    count = "one epoch" if epoch == 1 else counted(epoch, "epoch")
    return Difference("epochs", epoch, f"stopped after {count}{later}", UNCOMMON)

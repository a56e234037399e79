"""Runs a perceptron under a convention."""

from functools import cached_property
from typing import Any

import numpy as np

from ..learners.variations import FIRE, HOLD, MISTAKE, Variation, run_variation
from ..models.gates import gate_data
from ..numerics.compiler import compile_kernel
from ..numerics.ties import TIE_BAND
from .conventions import Convention
from .problem import Problem

TIES = {"fire": FIRE, "hold": HOLD, "mistake": MISTAKE}


class Program:
    """A convention applied to a problem. Weights come and go in the order that it prints them."""

    def __init__(self, problem: Problem, convention: Convention) -> None:
        self.convention, self.is_tiny, self.rate = convention, problem.is_tiny, problem.rate
        x, self.targets = _rows_of(problem, convention)
        self.start, columns = _start_of(problem, convention), np.arange(len(problem.start))
        self.inputs = np.empty((len(x), len(columns)))
        self.inputs[:, 0], self.inputs[:, 1:] = -1 if convention.bias_input == -1 else 1, x
        self.moves = _moves_of(self.inputs, problem.rate, convention)
        last = np.append(columns[1:], 0)
        printed = last if convention.bias_place != "first" and not problem.names_bias else columns
        # The program adds up its columns in one order, and prints them in another.
        added = last if convention.rounding == "none, bias last" else columns
        self.adding = np.argsort(printed)[added]
        if printed is last:
            self.start = self.start[last]
            self.inputs, self.moves = self.inputs[:, last], self.moves[:, last]

    def variation(self) -> Variation:
        """The program as the learner takes it."""
        convention, rounding = self.convention, self.convention.rounding
        parts = [self.inputs.take(self.adding, 1), self.moves.take(self.adding, 1), self.targets]
        inputs, moves, targets = (part.tolist() if self.is_tiny else part for part in parts)
        return Variation(
            inputs,
            moves,
            targets,
            threshold=0.5 * (convention.slip == "threshold 0.5"),
            tie=TIES[convention.tie],
            band=0.0 if convention.is_unrounded else TIE_BAND,
            per_unit=0.0 if isinstance(rounding, str) else 10.0**rounding,
            is_batch=convention.is_batch,
        )


def _rows_of(problem: Problem, convention: Convention) -> tuple[np.ndarray, np.ndarray]:
    x, targets = problem.data.x, problem.data.targets
    if convention.gate:
        targets = gate_data(convention.gate)[1]
    if convention.row_order:
        x, targets = x[list(convention.row_order)], targets[list(convention.row_order)]
    if convention.skipped_row is not None:
        x, targets = (np.delete(part, convention.skipped_row - 1, 0) for part in (x, targets))
    return x, 1 - targets if convention.positive_class == "first" else targets


def _start_of(problem: Problem, convention: Convention) -> np.ndarray:
    """With the bias weight first."""
    start = np.array(problem.start if convention.start is None else convention.start)
    if convention.bias_place == "last of start":
        start = np.append(start[-1], start[:-1])
    if (convention.bias_input == "b") != (convention.slip == "start's bias flipped"):
        start[0] = -start[0]
    return start


def _moves_of(inputs: np.ndarray, rate: float, convention: Convention) -> np.ndarray:
    slip = convention.slip
    size = (1.0 if slip == "rate left out" else rate) * (2 if convention.coding == "pm1" else 1)
    size = size * (-1 if slip == "error flipped" else 1)
    moves = size / (len(inputs) if convention.update == "batch" else 1) * inputs
    if slip in ("no input", "no input but the bias's"):
        moves[:, int(slip != "no input") :] = size
    elif slip in ("bias frozen", "bias flipped"):
        moves[:, 0] *= 0 if slip == "bias frozen" else -1
    elif slip == "outside the loop":
        moves[:-1] = 0
    return moves


class Run:
    """A program's training, for `epochs` or until it is certain to repeat itself.

    It then has a `period`: how many epochs ago the weights were what they are now.
    """

    def __init__(self, program: Program, epochs: int, trace: bool = False) -> None:
        self.program, self._back = program, np.argsort(program.adding)
        start, rows = program.start[program.adding], len(program.inputs)
        path, steps = (
            np.empty((epochs + 1, len(start))),
            np.empty((epochs * rows * trace, len(start) + 2)),
        )
        learn: Any = run_variation if program.is_tiny else compile_kernel(run_variation)
        found = learn(
            program.variation(), start.tolist() if program.is_tiny else start, path, steps
        )
        self.epochs_run, self.period, self.is_clean = found
        self.epochs, path = self.epochs_run, path[: self.epochs_run + 1]
        if self.period and not self.is_clean:  # the cycle began before it was found
            slack = 0 if program.convention.is_unrounded else 2 * TIE_BAND * np.abs(path).max()
            gaps = np.abs(path[self.period :] - path[: -self.period]).max(axis=1)
            self.epochs = self.period + int((gaps <= max(slack, gaps[-1])).argmax())
        self.epoch_weights = path[1 : self.epochs + 1].take(self._back, 1)
        self._steps = steps[: self.epochs * rows]

    def earlier_twins(self, steps: np.ndarray) -> np.ndarray:
        """Steps as they are, but for one past the run's end, the step of its cycle that recurs."""
        rows = len(self.program.inputs)
        known, cycle = self.epochs * rows, max(1, self.period * rows)
        return np.where(steps < known, steps, known - cycle + (steps - known) % cycle)

    @cached_property
    def steps(self) -> dict[str, np.ndarray]:
        """Each step's "score" and "error" (target - output), and the weights "after" it."""
        after = self._steps[:, 2:].take(self._back, 1)
        return {"score": self._steps[:, 0], "error": self._steps[:, 1], "after": after}


def count_correct(problem: Problem, convention: Convention, weights: np.ndarray) -> int:
    """How many rows the weights classify correctly, exactly as printed.

    The convention says only how to read them. The rows, targets and threshold are the problem's.
    """
    program = Program(problem, convention.as_reading())
    weights = np.where(np.abs(weights) <= TIE_BAND * np.abs(weights).max(), 0, weights)
    scores, sizes = program.inputs @ weights, np.abs(program.inputs) @ np.abs(weights)
    at_ties = {"fire": 1, "hold": 0, "mistake": -1}[convention.tie]
    outputs = np.where(np.abs(scores) <= TIE_BAND * sizes, at_ties, scores > 0)
    return int(np.count_nonzero(outputs == program.targets))

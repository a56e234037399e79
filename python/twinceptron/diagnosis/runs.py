"""Runs the package's own perceptron under a convention, by changing what it is given.

The bias becomes an ordinary column, so that it can stand anywhere or be held still.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np

from ..learners.perceptron import Rule
from ..models.perceptron import Perceptron
from ..numerics.ties import TIE_BAND
from ..plan.labels import Labels
from ..plan.making import Settings
from .conventions import Convention
from .problem import Problem

IMMOVABLE = 2.0**200  # a weight so large that any correction is lost in rounding
BOTH_CLASSES = Labels(np.arange(2), np.arange(2))


class _Learner(Perceptron):
    """A perceptron with no bias of its own, whose rows may all be of one class."""

    direction = 1

    def _rule(self) -> Rule:
        rule = super()._rule()
        threshold = rule.threshold._replace(bias_input=0.0)
        return rule._replace(threshold=threshold, rate=self.direction * rule.rate)

    def fit(self, x: Any, y: Any) -> Self:
        self.fit_with(x, y, Settings(classes=BOTH_CLASSES))
        return self


class _BackwardLearner(_Learner):
    direction = -1


class Program:
    """A convention applied to a problem. Weights come and go in the order that it prints them."""

    def __init__(self, problem: Problem, convention: Convention) -> None:
        self.convention = convention
        self.rate = 1.0 if convention.slip == "rate left out" else problem.rate
        order = slice(None) if convention.row_order is None else list(convention.row_order)
        x, self.targets = problem.data.x[order], problem.data.targets[order]
        if convention.positive_class == "first":
            self.targets = 1 - self.targets
        self.start = problem.start
        if convention.bias_place == "last":
            self.start = np.append(problem.start[1:], problem.start[0])
        bias, columns = np.full((len(x), 1), convention.bias_input), list(range(len(self.start)))
        self.bias_at = 0 if convention.bias_place == "first" else x.shape[1]
        self.inputs = np.hstack([x, bias] if self.bias_at else [bias, x])
        # The learner adds its columns from left to right.
        columns.remove(self.bias_at)
        adds_last = convention.rounding == "none, bias last"
        self._columns = [*columns, self.bias_at] if adds_last else [self.bias_at, *columns]

    def learner(self, epochs: int, trace: bool) -> tuple[Perceptron, np.ndarray, np.ndarray]:
        """The perceptron that acts as this program does, and the `x` and `y` to fit it on."""
        convention, x, y, start = self.convention, self.inputs, self.targets, self.start
        if convention.slip == "bias frozen":  # the product of input and weight stays what it was
            x, start = x.copy(), start.copy()
            x[:, self.bias_at] *= start[self.bias_at] / IMMOVABLE
            start[self.bias_at] = IMMOVABLE
        if convention.tie == "mistake":  # mirror one class: now every score must be above zero
            x, y = x * (2 * y[:, None] - 1), np.ones_like(y)
        model = (_BackwardLearner if convention.slip == "error flipped" else _Learner)(
            initial_weights=[0.0, *start[self._columns].tolist()],
            learning_rate=self.rate * (len(x) if convention.update == "batch sum" else 1),
            tie="fire" if convention.tie == "fire" else "hold",
            rounding="none" if convention.is_unrounded else convention.rounding,
            coding=convention.coding,
            update="online" if convention.update == "online" else "batch",
            max_epochs=epochs,
            trace=trace,
        )
        return model, x.take(self._columns, axis=1), y

    def as_printed(self, learned: np.ndarray) -> np.ndarray:
        """Rows of the learner's weights as this program would print them."""
        weights = np.empty((len(learned), len(self.start)))
        weights[:, self._columns] = learned[:, 1:]
        if self.convention.slip == "bias frozen":
            weights[:, self.bias_at] = self.start[self.bias_at]
        return weights


class Run:
    """A program's training, for `epochs` or until it is certain to repeat itself."""

    def __init__(self, program: Program, epochs: int, trace: bool = False) -> None:
        self.program = program
        model, x, y = program.learner(epochs, trace)
        self.model, self.fits = model.fit(x, y), 1
        self.period = self._period()
        # The learner stops at a cycle on paper, from which unrounded scores may yet drift away.
        while not self.period and model.n_iter_ < epochs:
            model.partial_fit(x, y)
            self.period, self.fits = self._period(), self.fits + 1

    def _period(self) -> int:
        """How many epochs ago the weights were what they are now, or 0 if they never were."""
        if self.model.converged_:
            return 1
        weights = np.vstack([self.model.start_weights_, self.model.history_["weights"]])
        slack = 0 if self.program.convention.is_unrounded else TIE_BAND * self.model.peaks_
        same = np.flatnonzero((np.abs(weights[:-1] - weights[-1]) <= slack).all(axis=1))
        return int(self.model.n_iter_ - same[-1]) if len(same) else 0

    def earlier_twins(self, steps: np.ndarray) -> np.ndarray:
        """Steps as they are, but for one past the run's end, the step of its cycle that recurs."""
        rows = len(self.program.inputs)
        known, cycle = self.model.n_iter_ * rows, max(1, self.period * rows)
        return np.where(steps < known, steps, known - cycle + (steps - known) % cycle)

    @cached_property
    def epoch_weights(self) -> np.ndarray:
        """The weights after each epoch."""
        return self.program.as_printed(self.model.history_["weights"])

    @cached_property
    def steps(self) -> dict[str, np.ndarray]:
        """Each step's "score", "output" and "error" (target - output), and weights "after" it."""
        trace, program = self.model.trace_, self.program
        assert trace is not None
        targets = program.targets[trace["row"] - 1]
        signs = 2 * targets - 1
        mirror = signs if program.convention.tie == "mistake" else 1
        error = trace["error"] * mirror + 0.0
        return {
            "score": trace["score"] * mirror + 0.0,
            "output": (signs if program.convention.coding == "pm1" else targets) - error,
            "error": error,
            "after": program.as_printed(trace["after"]),
        }


def count_correct(problem: Problem, convention: Convention, weights: np.ndarray) -> int:
    """How many rows these weights classify correctly, as that convention reads them."""
    program = Program(problem, convention._replace(update="batch"))
    noise = 0 if convention.is_unrounded else TIE_BAND * np.abs(weights).max()
    program.start = np.where(np.abs(weights) <= noise, 0, weights)
    # A batch judges every row before it changes anything.
    return len(program.inputs) - int(Run(program, 1).model.history_["mistakes"][0])

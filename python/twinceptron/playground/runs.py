"""A model's training, a step at a time, and the calls that would reach each state of it."""

from copy import copy
from typing import Any, NamedTuple

import numpy as np

from .. import KNNClassifier, LogisticRegression, MLPClassifier, Perceptron, evaluate_model
from .points import FEW_ROWS, Points

MOST_EPOCHS, MOST_WEIGHTS_SHOWN = 5000, 150


class Calls(NamedTuple):
    """One `fit`; or `partial_fit` on all the rows for some `epochs`, then on the first `rows`."""

    model: Any  # the class
    options: dict[str, Any]
    epochs: int = 0
    rows: int = 0


class Run:
    """Until the first step there is no model."""

    measure = "log loss"

    def __init__(self, points: Points, options: dict[str, Any]) -> None:
        self.points, self.options = points, options
        self.x, self.y = points.rows(slice(points.training))
        self.model: Any = None
        self.epochs, self.has_ended = 0, False
        self.losses: list[list[float | None]] = []  # the epoch, then on training and test rows

    def advance(self, steps: int) -> None:
        """Take some steps, and measure the loss after the last."""
        try:
            for _ in range(steps):
                if not self.has_ended:
                    self._step()
                    self.has_ended |= self.epochs >= MOST_EPOCHS
        finally:  # if a step diverges, the one before it is shown
            if self.model is not None:
                parts = (slice(self.points.training), slice(self.points.training, None))
                losses = [self._loss(*self.points.rows(part)) for part in parts]
                self.losses.append([self._time(), *losses])

    def position(self) -> str:
        """How far training has come."""
        ending = f": {self.model.stop_reason_}" if self.has_ended and self.model.converged_ else ""
        return f"Epoch {self.epochs}{ending}"

    def arithmetic(self) -> Any:
        """The trace of the last step; for a model that keeps none, its summary."""
        return self.model.summary()

    def calls(self) -> Calls:
        """What a program does to get here."""
        raise NotImplementedError

    def whole_model(self) -> Any:
        """The model as that program leaves it."""
        return self.model

    def _step(self) -> None:
        raise NotImplementedError

    def _time(self) -> float:
        return self.epochs

    def _loss(self, x: Any, y: np.ndarray) -> float | None:
        if not len(y) or not np.isin(y, self.y).all():  # clicks may have left a class to the test
            return None
        if self.measure == "log loss":
            loss: Any = evaluate_model(self.model, x, y)["log_loss"]
            return loss if np.isfinite(loss) else None  # just before a run is seen to diverge
        return float(np.mean(self.model.predict(x) != y))


class PerceptronRun(Run):
    """A step is a row: the next one of a small table, or else the next mistake."""

    measure = "share wrong"

    def __init__(self, points: Points, options: dict[str, Any]) -> None:
        super().__init__(points, options | {"shuffle": False, "average": False})
        self.row = 0  # the last one visited, from 1

    @property
    def rows(self) -> int:
        """How many are done in the epoch under way."""
        return self.row % len(self.y)

    def position(self) -> str:
        """With the row."""
        if self.has_ended or not self.epochs + self.rows:
            return super().position()
        return f"Epoch {self.epochs + (self.rows > 0)}, row {self.row} of {len(self.y)}"

    def arithmetic(self) -> Any:
        """The row's line of the trace."""
        return self.trace[self.trace["row"] == self.row]

    def calls(self) -> Calls:
        """Whole epochs, then part of one."""
        return Calls(Perceptron, self.options, self.epochs, self.rows)

    def _step(self) -> None:
        if not self.rows:
            self.before = self.model or Perceptron(**self.options)
            self.trace = _next_trace(self.before, self.x, self.y)
        ahead = self.trace["row"] > self.rows
        if len(self.y) >= FEW_ROWS:
            ahead &= self.trace["error"] != 0
        if self.options["standardize"] and not self.epochs:
            ahead[:] = False  # the first call fixes the standardising, so it needs every row
        self.row = int(self.trace["row"][ahead].min(initial=len(self.y)))
        x, y = self.points.rows(slice(self.row))
        self.model = copy(self.before).partial_fit(x, y, classes=np.unique(self.y))
        if not self.rows:
            self.epochs, self.has_ended = self.epochs + 1, self.model.converged_

    def _time(self) -> float:
        return self.epochs + self.rows / len(self.y)


class DescentRun(Run):
    """A step is an epoch, which starts from the last one's weights."""

    def __init__(self, points: Points, options: dict[str, Any]) -> None:
        super().__init__(points, {"optimizer": "gd"} | options | {"shuffle": False})

    def arithmetic(self) -> Any:
        """The epoch's lines, less the counters, which would start again from 1."""
        trace = self._one_epoch(self.start, trace=True).trace_
        return trace[[name for name in trace.parts if name not in ("epoch", "step", "rows")]]

    def calls(self) -> Calls:
        """One fit of all the epochs has the same bits."""
        return Calls(LogisticRegression, self.options | {"max_iter": self.epochs})

    def whole_model(self) -> Any:
        """With all of its history."""
        return LogisticRegression(**self.calls().options).fit(self.x, self.y)

    def _step(self) -> None:
        start = self.model.weights_ if self.model else "zeros"
        self.model = self._one_epoch(start, trace=False)
        self.start, self.epochs = start, self.epochs + 1

    def _one_epoch(self, start: Any, trace: bool) -> Any:
        options: Any = self.options | {"initial_weights": start, "max_iter": 1, "trace": trace}
        return LogisticRegression(**options).fit(self.x, self.y)


class NewtonRun(Run):
    """A step is an iteration. They are so few that each is a new fit."""

    def position(self) -> str:
        """With any note, such as on separation."""
        ending = [self.model.stop_reason_, *self.model.notes_] if self.has_ended else []
        return "; ".join([f"Iteration {self.epochs}", *ending])

    def calls(self) -> Calls:
        """A fit that is stopped early."""
        return Calls(LogisticRegression, self.options | {"max_iter": self.epochs})

    def _step(self) -> None:
        self.model = LogisticRegression(**self.options, max_iter=self.epochs + 1).fit(
            self.x, self.y
        )
        self.epochs += 1
        self.has_ended = self.model.converged_ or self.epochs == 100


class NeighboursRun(Run):
    """There is nothing to train, so it has ended at once."""

    measure = "share wrong"

    def __init__(self, points: Points, options: dict[str, Any]) -> None:
        super().__init__(points, options)
        self.advance(1)

    def position(self) -> str:
        """There are no epochs."""
        return "Nothing to train: the rows are the model"

    def calls(self) -> Calls:
        """One fit."""
        return Calls(KNNClassifier, self.options)

    def _step(self) -> None:
        self.model, self.has_ended = KNNClassifier(**self.options).fit(self.x, self.y), True


class NetworkRun(Run):
    """A step is an epoch."""

    def arithmetic(self) -> Any:
        """The epoch's last batch, as on a blackboard. One row stands for a large batch."""
        if sum(layer.size for layer in self.model.weights_) > MOST_WEIGHTS_SHOWN:
            return f"A network of up to {MOST_WEIGHTS_SHOWN} weights shows its deltas here."
        trace = _next_trace(self.before, self.x, self.y)
        lines = np.flatnonzero(trace["step"] == trace["step"][-1])
        return trace[lines if len(lines) <= 4 else lines[0]]

    def calls(self) -> Calls:
        """Whole epochs."""
        return Calls(MLPClassifier, self.options, self.epochs)

    def _step(self) -> None:
        before = self.model or MLPClassifier(**self.options)
        self.model = copy(before).partial_fit(self.x, self.y)
        self.before, self.epochs = before, self.epochs + 1


def _next_trace(model: Any, x: Any, y: np.ndarray) -> Any:
    if hasattr(model, "n_iter_"):
        return model.trace_epoch(x, y)
    return copy(model).set_params(trace=True).partial_fit(x, y).trace_

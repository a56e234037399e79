"""What classifiers share, and where their own order of classes meets scikit-learn's.

Weights, summaries, plots and files follow the plan's order, as R does. scikit-learn takes the
classes to be sorted, so `classes_` and all that lines up with it are shown in that order.
"""

from typing import Any

import numpy as np

from ..learners.measures import mean
from ..numerics.weighing import spelled_out
from ..plan.labels import class_numbers
from ..plan.plan import Plan
from ..plan.weighing import as_row_weights
from .base import Model
from .estimator import takes_capital_x


class Classifier(Model):
    """A model whose targets are labels."""

    classes_: np.ndarray  # sorted, as `np.unique` would

    @takes_capital_x
    def predict(self, x: Any) -> np.ndarray:
        """The label of each row."""
        return self._apply(lambda block: self._classes.take(self._answer(block, "class")), x)

    @takes_capital_x
    def score(self, x: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows whose label is predicted correctly."""
        predicted = self.predict_as(x, "class")
        truth = class_numbers(y, len(predicted), self._classes, strict=False)
        return mean(
            predicted == truth, spelled_out(as_row_weights(sample_weight, len(truth)), len(truth))
        )

    def classes_and_scores(self, x: Any, notes: list[str]) -> np.ndarray:
        """For each row, its class's number and then each class's probability, or else its score."""
        return self._apply(self._class_and_scores, x, notes)

    def _class_and_scores(self, block: np.ndarray) -> np.ndarray:
        scores = self._output(block, self.declared["outputs"][-1])
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return np.column_stack([self._answer(block, "class"), scores])

    def _answer(self, block: np.ndarray, kind: str) -> np.ndarray:
        if kind == "class" and (threshold := self.options_.get("threshold")):
            return self._output(block, "prob")[:, 1] >= threshold
        return self._output(block, kind)

    def _targets(self, y: Any, rows: int) -> np.ndarray:
        return class_numbers(y, rows, self._classes)

    def _begin(self, plan: Plan) -> None:
        super()._begin(plan)
        self._classes = np.asarray(plan.classes)
        self._sorting = np.argsort(self._classes)
        self.classes_ = self._classes[self._sorting]

    def _as_sorted(self, values: np.ndarray, axis: int) -> np.ndarray:
        """Values for each class along `axis`, or for the positive one alone, to suit `classes_`."""
        if values.shape[axis] > 1:
            return values.take(self._sorting, axis)
        return values if self._sorting[1] == 1 else 0.0 - values


class GivesScores(Classifier):
    """A classifier whose outputs include "score"."""

    @takes_capital_x
    def decision_function(self, x: Any) -> np.ndarray:
        """Each row's score for the second of two `classes_`, or for each if there are more."""

        def scores(block: np.ndarray) -> np.ndarray:
            return self._as_sorted(self._output(block, "score").reshape(len(block), -1), axis=1)

        found = self._apply(scores, x)
        return found[:, 0] if len(self.classes_) == 2 else found


class GivesProbabilities(Classifier):
    """A classifier whose outputs include "prob"."""

    @takes_capital_x
    def predict_proba(self, x: Any) -> np.ndarray:
        """Each row's probability of each of `classes_`."""
        return self._apply(lambda block: self._as_sorted(self._output(block, "prob"), axis=1), x)

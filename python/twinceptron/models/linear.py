"""What the models whose scores are weighted sums of the inputs share."""

import copy
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from ..errors import InputError
from .base import Model
from .classifier import GivesScores


class Linear(Model):
    """A kind supplies `weight_path`."""

    weights_: np.ndarray

    def lines(self) -> np.ndarray:
        """Intercept and slopes in the data's own units: of the one score, or of each class."""
        return self.in_data_units(self.weights_)

    def in_data_units(self, weights: np.ndarray) -> np.ndarray:
        """Weights like `weights_`, such as an epoch's, as rows of intercept and slopes."""
        return self.plan_.in_data_units(self._with_plain_bias(weights))

    def weight_path(self) -> np.ndarray:
        """A row of all the weights for the start, then one for each step of training."""
        raise NotImplementedError

    def weights_after(self, steps: Iterable[int], x: Any, y: Any) -> list[np.ndarray]:
        """Some rows of `weight_path`. Only a network needs its training rows for that."""
        return list(self.weight_path()[list(steps)])

    def with_weights(self, weights: np.ndarray) -> Self:
        """A copy of the model as it was when it had these weights."""
        earlier = copy.copy(self)
        earlier.weights_ = np.reshape(weights, self.weights_.shape)
        return earlier

    def layers(self) -> list[np.ndarray]:
        """The weights as a network's one layer: a column for each unit, with the bias first."""
        return [self._with_plain_bias(self.weights_).T]

    def _with_plain_bias(self, weights: np.ndarray) -> np.ndarray:
        rows = np.array(weights, dtype=np.float64, ndmin=2)
        rows[:, 0] *= self.options_.get("bias_input", 1)
        return rows


class LinearClassifier(Linear, GivesScores):
    """A classifier with straight boundaries."""

    @property
    def coef_(self) -> np.ndarray:
        """The slopes in the data's own units, a row for each column of `decision_function`."""
        return self._as_sorted(self.lines(), axis=0)[:, 1:]

    @property
    def intercept_(self) -> np.ndarray:
        """The intercepts, one for each row of `coef_`."""
        return self._as_sorted(self.lines(), axis=0)[:, 0]


def start_matrix(values: list[float], units: int, columns: int) -> np.ndarray:
    """`initial_weights` as a row for each unit. One row's worth starts them all alike."""
    if len(values) not in (columns + 1, units * (columns + 1)):
        raise InputError(
            f"initial_weights has length {len(values)}, but needs {columns + 1}: "
            f"the bias weight, then one for each of the {columns} columns"
        )
    return np.resize(values, (units, columns + 1))

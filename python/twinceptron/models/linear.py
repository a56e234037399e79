"""What the classifiers with straight boundaries share."""

import copy
from typing import Self

import numpy as np

from ..errors import InputError
from .classifier import GivesScores


class LinearClassifier(GivesScores):
    """A kind supplies `lines` and `weight_path`."""

    weights_: np.ndarray

    @property
    def coef_(self) -> np.ndarray:
        """The slopes in the data's own units, a row for each column of `decision_function`."""
        return self._as_sorted(self.lines(), axis=0)[:, 1:]

    @property
    def intercept_(self) -> np.ndarray:
        """The intercepts, one for each row of `coef_`."""
        return self._as_sorted(self.lines(), axis=0)[:, 0]

    def lines(self) -> np.ndarray:
        """Intercept and slopes, of the positive class or of each in the model's own order."""
        raise NotImplementedError

    def weight_path(self) -> np.ndarray:
        """A row of all the weights for the start, then one for each step of training."""
        raise NotImplementedError

    def with_weights(self, weights: np.ndarray) -> Self:
        """A copy of the model as it was when it had these weights."""
        earlier = copy.copy(self)
        earlier.weights_ = np.reshape(weights, self.weights_.shape)
        return earlier

    def layers(self) -> list[np.ndarray]:
        """The weights as a network's one layer: a column for each unit, with the bias first."""
        matrix = np.atleast_2d(self.weights_).T.copy()
        matrix[0] *= self.options_.get("bias_input", 1)
        return [matrix]


def start_matrix(values: list[float], units: int, columns: int) -> np.ndarray:
    """`initial_weights` as a row for each unit. One row's worth starts them all alike."""
    if len(values) not in (columns + 1, units * (columns + 1)):
        raise InputError(
            f"initial_weights has length {len(values)}, but needs {columns + 1}: "
            f"the bias weight, then one for each of the {columns} columns"
        )
    return np.resize(values, (units, columns + 1))

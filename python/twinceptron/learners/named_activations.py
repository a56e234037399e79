"""The activation functions, for users to call and to plot."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.jobs import run
from .activations import HIDDEN_ACTIVATIONS, SIGMOID, activate, chained, softmax

NAMES = ("step", "sigmoid", "relu", "tanh", "softmax", "identity")


def activation(x: Any, name: str, slope: bool = False) -> np.ndarray:
    """Apply an activation function to scores.

    The step is 1 from zero up. Softmax works along each row; the others on each number.

    Parameters
    ----------
    x : array-like
        The scores.
    name : {"step", "sigmoid", "relu", "tanh", "softmax", "identity"}
        The function.
    slope : bool, default False
        Give each output's derivative by its own score instead.

    Returns
    -------
    ndarray
        In the shape of `x`.

    Examples
    --------
    >>> activation([-1000, 0, 1000], "sigmoid")
    array([0. , 0.5, 1. ])
    """
    if name not in NAMES:
        raise InputError(f"the activation must be one of {', '.join(NAMES)}")
    scores = np.array(x, dtype=np.float64, order="C")
    if not np.isfinite(scores).all():
        raise InputError("x has a missing (NaN) or infinite value")
    if slope:
        return _slopes(activation(scores, name), name)
    if name == "identity" or scores.size == 0:
        return scores
    if name == "step":
        return np.where(scores >= 0, 1.0, 0.0)
    if name == "softmax":
        rows = scores.reshape(-1, scores.shape[-1] if scores.ndim else 1)
        return probabilities_of(rows).reshape(scores.shape)
    with np.errstate(over="ignore"):
        return activate(scores.ravel(), HIDDEN_ACTIVATIONS[name]).reshape(scores.shape) + 0.0


def _slopes(outputs: np.ndarray, name: str) -> np.ndarray:
    if name in ("step", "identity"):
        return np.full(outputs.shape, float(name == "identity"))
    like = HIDDEN_ACTIVATIONS.get(name, SIGMOID)  # softmax's slope is p (1 - p) too
    return chained(1.0, outputs, like)


def probabilities_of(scores: np.ndarray) -> np.ndarray:
    """The softmax of each row of a matrix."""
    return run(softmax, scores)[0]

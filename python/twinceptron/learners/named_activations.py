"""The activation functions, for users to call and to plot."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.jobs import run
from .activations import HIDDEN_ACTIVATIONS, activate, softmax

NAMES = ("step", "sigmoid", "relu", "tanh", "softmax", "identity")


def activation(x: Any, name: str) -> np.ndarray:
    """Apply an activation function to scores.

    The step is 1 from zero up. Softmax works along each row; the others on each number.

    Parameters
    ----------
    x : array-like
        The scores.
    name : {"step", "sigmoid", "relu", "tanh", "softmax", "identity"}
        The function.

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
    if name == "identity" or scores.size == 0:
        return scores
    if name == "step":
        return np.where(scores >= 0, 1.0, 0.0)
    if name == "softmax":
        rows = scores.reshape(-1, scores.shape[-1] if scores.ndim else 1)
        return probabilities_of(rows).reshape(scores.shape)
    with np.errstate(over="ignore"):
        return activate(scores.ravel(), HIDDEN_ACTIVATIONS[name]).reshape(scores.shape) + 0.0


def probabilities_of(scores: np.ndarray) -> np.ndarray:
    """The softmax of each row of a matrix."""
    return run(softmax, scores)[0]

"""The logic gates, and the classroom run that learns them."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..packaged import read_json
from .perceptron import Perceptron


def gate_data(name: str) -> tuple[np.ndarray, np.ndarray]:
    """The truth table of a logic gate.

    Parameters
    ----------
    name : {"AND", "OR", "NAND", "NOR", "XOR"}
        The gate.

    Returns
    -------
    x, y : ndarray
        The four rows of inputs, and their outputs.

    Examples
    --------
    >>> gate_data("AND")[1]
    array([0, 0, 0, 1])
    """
    gates = read_json("gates.json")
    if name.upper() not in gates["outputs"]:
        raise InputError(f"there is no gate {name}; choose from {', '.join(gates['outputs'])}")
    return np.array(gates["inputs"], dtype=np.float64), np.array(gates["outputs"][name.upper()])


def train_gate(name: str, **options: Any) -> Perceptron:
    """Train on a gate from weights (0.3, 0.4, 0.1) at rate 0.05, unless `options` differ.

    Parameters
    ----------
    name : {"AND", "OR", "NAND", "NOR", "XOR"}
        The gate.
    **options
        Those of `Perceptron`.

    Returns
    -------
    Perceptron
        The fitted model.

    Examples
    --------
    >>> train_gate("AND", tie="hold").weights_.round(2)
    array([0.35, 0.35, 0.1 ])
    """
    return Perceptron(**read_json("gates.json")["options"] | options).fit(*gate_data(name))

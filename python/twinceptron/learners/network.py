"""A fully connected network: the forward pass, back-propagation, and a step for each batch.

A layer is a matrix with a column for each unit. Its first row holds the biases, which meet a
constant input of 1. All the layers lie end to end in one vector of parameters.
"""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.elementwise import elementwise, pick, pick_rows
from ..numerics.products import crossproduct, product, transposed, weighted_sums
from .activations import activate, slope
from .losses import loss_of
from .optimizers import Optimizer, descend


class Design(NamedTuple):
    """What stays fixed through training."""

    sizes: np.ndarray  # the number of inputs, then of units in each layer
    activation: int
    loss: int
    batch_size: int


@kernel
def forward(
    layers: list[np.ndarray], x: np.ndarray, activation: int
) -> tuple[list[np.ndarray], np.ndarray]:
    """What each layer takes in for the rows of x, and the last layer's scores."""
    inputs = [x]
    for depth in range(len(layers) - 1):
        inputs.append(activate(weighted_sums(inputs[depth], layers[depth]), activation))
    return inputs, weighted_sums(inputs[-1], layers[-1])


@kernel
def backward(
    layers: list[np.ndarray],
    inputs: list[np.ndarray],
    errors: np.ndarray,
    activation: int,
    gradients: list[np.ndarray],
) -> None:
    """Fill in each layer's gradient of the summed loss, from the last layer's `errors`."""
    for depth in range(len(layers) - 1, -1, -1):
        crossproduct(inputs[depth], errors, gradients[depth])
        if depth > 0:
            passed_back = product(errors, transposed(layers[depth][1:]))
            errors = delta(passed_back, inputs[depth], activation)


@elementwise
def delta(passed_back: Any, outputs: Any, activation: int) -> Any:
    """A hidden unit's error: the chain rule, through its activation."""
    return passed_back * slope(outputs, activation)


@kernel
def learn_batches(
    x: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    parameters: np.ndarray,
    design: Design,
    optimizer: Optimizer,
    loss: float,
) -> float:
    """Take a step for each batch of the rows in `order`, and add their losses to `loss`."""
    gradient = np.empty(len(parameters))
    layers, gradients = layers_of(parameters, design.sizes), layers_of(gradient, design.sizes)
    for start in range(0, len(order), design.batch_size):
        rows = order[start : start + design.batch_size]
        inputs, scores = forward(layers, pick_rows(x, rows), design.activation)
        batch_loss, errors = loss_of(design.loss, scores, pick(targets, rows))
        backward(layers, inputs, errors, design.activation, gradients)
        descend(optimizer, parameters, gradient, len(rows))
        loss += batch_loss
    return loss


@kernel
def layers_of(parameters: np.ndarray, sizes: np.ndarray) -> list[np.ndarray]:
    """The layers, as views of the vector."""
    layers, start = [], 0
    for depth in range(len(sizes) - 1):
        rows, columns = sizes[depth] + 1, sizes[depth + 1]
        layers.append(parameters[start : start + rows * columns].reshape((rows, columns)))
        start += rows * columns
    return layers

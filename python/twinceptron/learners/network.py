"""A fully connected network: the forward pass, back-propagation, and a step for each batch.

A layer is a matrix with a column for each unit. Its first row holds the biases, which meet a
constant input of 1. All the layers lie end to end in one vector of parameters.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.elementwise import pick, pick_rows
from ..numerics.products import crossproduct, product, transposed, weighted_sums
from ..numerics.weighing import NO_WEIGHTS, weights_of
from .activations import activate, chained
from .losses import loss_of
from .optimizers import Optimizer, descend


class Design(NamedTuple):
    """What stays fixed through training."""

    sizes: np.ndarray  # the number of inputs, then of units in each layer
    activation: int
    loss: int
    precise: bool  # whether products keep all their bits, which is slow for a large network
    batch_size: int = 0
    row_weights: np.ndarray = NO_WEIGHTS


def for_rows(design: Design, rows: np.ndarray) -> Design:
    """The design with the weights of only some rows."""
    return design._replace(row_weights=weights_of(design.row_weights, rows))


@kernel
def forward(
    layers: list[np.ndarray], x: np.ndarray, design: Design
) -> tuple[list[np.ndarray], np.ndarray]:
    """What each layer takes in for the rows of x, and the last layer's scores."""
    inputs = [x]
    for depth in range(len(layers) - 1):
        sums = weighted_sums(inputs[depth], layers[depth], design.precise)
        inputs.append(activate(sums, design.activation))
    return inputs, weighted_sums(inputs[-1], layers[-1], design.precise)


@kernel
def backward(
    layers: list[np.ndarray],
    inputs: list[np.ndarray],
    errors: np.ndarray,
    design: Design,
    gradients: list[np.ndarray],
) -> list[np.ndarray]:
    """Fill in each layer's gradient of the summed loss, from the last layer's `errors`.

    Returns the deltas, the loss's gradient by each unit's sum, from the last layer back.
    """
    deltas = [errors]
    for depth in range(len(layers) - 1, -1, -1):
        crossproduct(inputs[depth], deltas[-1], design.precise, gradients[depth])
        if depth > 0:
            passed_back = product(deltas[-1], transposed(layers[depth][1:]), design.precise)
            deltas.append(chained(passed_back, inputs[depth], design.activation))
    return deltas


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
        inputs, scores = forward(layers, pick_rows(x, rows), design)
        row_weights = weights_of(design.row_weights, rows)
        batch_loss, errors = loss_of(design.loss, scores, pick(targets, rows), row_weights)
        backward(layers, inputs, errors, design, gradients)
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

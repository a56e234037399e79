"""Rows that count for more than others. An empty vector of weights stands for all ones."""

import numpy as np

from .compiler import compiled_as, inline_kernel, kernel
from .elementwise import pick

NO_WEIGHTS = np.empty(0)


@kernel
def _weigh_each(matrix: np.ndarray, row_weights: np.ndarray) -> np.ndarray:
    if not len(row_weights):
        return matrix
    result = np.empty(matrix.shape)
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            result[row, column] = matrix[row, column] * row_weights[row]
    return result


@compiled_as(_weigh_each)
def weighed(matrix: np.ndarray, row_weights: np.ndarray) -> np.ndarray:
    """Each row times its weight."""
    return matrix * row_weights[:, None] if len(row_weights) else matrix


@inline_kernel
def weight_of(row_weights: np.ndarray, row: int) -> float:
    """That of one row."""
    return row_weights[row] if len(row_weights) else 1.0


@kernel
def weights_of(row_weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Those of some rows."""
    return pick(row_weights, rows) if len(row_weights) else row_weights


def spelled_out(row_weights: np.ndarray, rows: int) -> np.ndarray:
    """A weight for each of so many rows, even if they are all ones."""
    return row_weights if len(row_weights) else np.ones(rows)

"""Primitives along the rows of a matrix. Sums go from left to right, as in sums.py."""

import numpy as np

from .compiler import compiled_as, kernel


@kernel
def _max_of_each(matrix: np.ndarray) -> np.ndarray:
    tops = np.empty(len(matrix))
    for row in range(len(matrix)):
        top = matrix[row, 0]
        for column in range(matrix.shape[1]):
            top = max(top, matrix[row, column])
        tops[row] = top
    return tops


@compiled_as(_max_of_each)
def row_max(matrix: np.ndarray) -> np.ndarray:
    """Each row's largest value."""
    return matrix.T.copy().max(axis=0)  # numpy is slow along short rows


@kernel
def _total_of_each(matrix: np.ndarray) -> np.ndarray:
    totals = np.empty(len(matrix))
    for row in range(len(matrix)):
        running = 0.0
        for column in range(matrix.shape[1]):
            running += matrix[row, column]
        totals[row] = running
    return totals


@compiled_as(_total_of_each)
def row_totals(matrix: np.ndarray) -> np.ndarray:
    """Each row's sum."""
    return matrix.cumsum(axis=1)[:, -1] + 0.0


@kernel
def _subtract_from_each(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    result = np.empty(matrix.shape)
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            result[row, column] = matrix[row, column] - values[row]
    return result


@compiled_as(_subtract_from_each)
def rows_less(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each row less its own value."""
    return matrix - values[:, None]


@kernel
def _divide_each(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    result = np.empty(matrix.shape)
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            result[row, column] = matrix[row, column] / values[row]
    return result


@compiled_as(_divide_each)
def rows_over(matrix: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each row divided by its own value."""
    return matrix / values[:, None]


@kernel
def _own_of_each(matrix: np.ndarray, labels: np.ndarray) -> np.ndarray:
    own = np.empty(len(matrix))
    for row in range(len(matrix)):
        own[row] = matrix[row, int(labels[row])]
    return own


@compiled_as(_own_of_each)
def at_labels(matrix: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each row's value in the column of its label."""
    return matrix[np.arange(len(matrix)), labels.astype(np.intp)]


@kernel
def _less_one_in_each(matrix: np.ndarray, labels: np.ndarray) -> np.ndarray:
    result = matrix.copy()
    for row in range(len(matrix)):
        result[row, int(labels[row])] -= 1
    return result


@compiled_as(_less_one_in_each)
def less_one_hot(matrix: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The matrix less 1 in the column of each row's label."""
    return matrix - (labels[:, None] == np.arange(matrix.shape[1]))


@kernel
def _pair_each(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    pairs = np.empty((len(first), 2))
    for row in range(len(first)):
        pairs[row, 0], pairs[row, 1] = first[row], second[row]
    return pairs


@compiled_as(_pair_each)
def side_by_side(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Two vectors as the columns of a matrix."""
    return np.column_stack([first, second])

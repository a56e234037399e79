"""Matrix products whose bits no BLAS, thread count or processor can change.

Both operands are first rounded to 20 bits. Every product then has 40, and a sum of up to
8,192 of them fits a double exactly, so it comes out the same in any order.

In `a @ b`, each row of b is scaled by a power of two to a size near 1, and the matching
column of a is scaled the other way. Each row of a is then rounded relative to its own largest
entry. So only a term under a millionth of the largest in its row is lost, whatever the
columns' units, and no row of a affects another.

A `precise` product rounds nothing, and adds its terms in order instead, without the BLAS.
"""

import numpy as np

from .compiler import compiled_as, kernel
from .elementwise import copy_into, everywhere
from .rounding import normalized_rows, rounded_columns, rounded_rows
from .sums import ordered_product, weighted_totals

EXACT_TERMS = 8192


@kernel
def product(a: np.ndarray, b: np.ndarray, precise: bool) -> np.ndarray:
    """The product a @ b. If b has a row more, that comes first and meets ones, as biases do."""
    if precise:
        return ordered_product(a, b)
    rounded, units = normalized_rows(b)
    result = np.empty((len(a), b.shape[1]))
    _exact_product(rounded_rows(a, units), rounded, result)
    return result


@kernel
def weighted_sums(inputs: np.ndarray, layer: np.ndarray, precise: bool) -> np.ndarray:
    """The product (1, inputs) @ layer."""
    return product(inputs, layer, precise)


@kernel
def crossproduct(inputs: np.ndarray, errors: np.ndarray, precise: bool, result: np.ndarray) -> None:
    """Write the product (1, inputs).T @ errors into `result`."""
    if precise:
        copy_into(transposed(weighted_totals(inputs, errors, 0)).ravel(), result.ravel())
        return
    rounded, units = normalized_rows(errors)
    _exact_product(rounded_columns(inputs, units).T, rounded, result)


@kernel
def _exact_product(a: np.ndarray, b: np.ndarray, result: np.ndarray) -> None:
    if len(b) <= EXACT_TERMS:
        np.dot(a, b, result)
        return
    result.fill(0.0)
    sums = result.ravel()
    for start in range(0, len(b), EXACT_TERMS):
        terms = slice(start, start + EXACT_TERMS)
        part = np.dot(a[:, terms].copy(), b[terms]).ravel()
        for at in everywhere(sums):
            sums[at] += part[at]


@kernel
def _transpose_each(matrix: np.ndarray) -> np.ndarray:
    result = np.empty((matrix.shape[1], len(matrix)))
    for column in range(matrix.shape[1]):
        copy_into(matrix[:, column], result[column])
    return result


@compiled_as(_transpose_each)
def transposed(matrix: np.ndarray) -> np.ndarray:
    """A transposed copy."""
    return matrix.T.copy()

"""Accepts a matrix of numbers however it is held, and checks every value in it."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.jobs import run
from ..numerics.sizes import largest_size
from ..options import check_limit, limit


def as_array(x: Any) -> np.ndarray:
    """`x` as a two-dimensional array of numbers, not copied if it is one already."""
    if hasattr(x, "toarray"):
        check_limit(prod(x.shape), "sparse_cells", "cells of a sparse matrix, made dense,")
        x = x.toarray()
    try:
        array = np.asarray(x)
        if array.dtype.kind in "OUS":
            array = array.astype(np.float64)
    except ValueError as error:
        raise InputError(f"x must be rows of numbers, all of one length ({error})") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"Complex data not supported, nor dates: x holds {array.dtype}")
    if array.ndim != 2 and array.shape != (0,):
        raise InputError(
            f"x must have rows and columns, but has shape {array.shape}. Reshape your data: "
            "x.reshape(-1, 1) makes one column, and [x] one row"
        )
    check_shape(array.shape)
    return array


def check_shape(shape: tuple[int, ...]) -> None:
    """Refuse a table with no rows, no columns or too many columns."""
    if shape[0] == 0:
        raise InputError("x has no rows")
    if shape[1] == 0:
        raise InputError(
            f"x has no columns: 0 feature(s) (shape={shape}) while a minimum of 1 is required."
        )
    check_limit(shape[1], "columns", "columns")


def checked_matrix(array: np.ndarray, names: Sequence[str]) -> tuple[np.ndarray, float]:
    """Finite doubles, row by row in memory, and the largest size among them."""
    ready = array.dtype == np.float64 and array.flags.c_contiguous and array.flags.aligned
    matrix = array if ready else np.empty(array.shape)

    def take(rows: slice) -> float:
        if matrix is not array:
            matrix[rows] = array[rows]
        return check_values(matrix[rows], names, rows.start)

    return matrix, max(each_block(take, len(array), 2 * rows_per_block(array.shape[1] or 1)))


def check_values(block: np.ndarray, names: Sequence[str], first_row: int) -> float:
    """The largest size in a block, unless a value is missing, infinite or too large to square."""
    size, largest = run(largest_size, block.ravel()) if block.size else 0.0, limit("value")
    if size <= largest:
        return size
    row, column = np.argwhere(~(np.abs(block) <= largest))[0]
    value = block[row, column]
    if np.isnan(value):
        fault = "a missing value (NaN)"
    else:
        fault = "an infinite value" if np.isinf(value) else f"a value beyond {largest:g}"
    raise InputError(f"x has {fault} in row {first_row + row + 1}, column {names[column]}")

"""Solving symmetric equations in a fixed order of operations, which LAPACK does not promise."""

from typing import NamedTuple

import numpy as np

from .compiler import compiled_as, inline_kernel, kernel
from .elementwise import everywhere
from .jobs import Job, run

DEPENDENT = 2.0**-43  # a share of a column that is no more than rounding error


class Factor(NamedTuple):
    """An upper triangle U with U'U equal to the matrix, once dependent columns are skipped."""

    upper: np.ndarray  # with a row of zeros for a skipped column
    roots: np.ndarray  # its diagonal, but infinite for those, so that solving gives them 0
    shares: np.ndarray  # how much of each column those before it leave unexplained, 0 to 1
    wholes: np.ndarray  # the matrix's own diagonal


def cholesky(matrix: np.ndarray, dependent: float = DEPENDENT) -> Factor:
    """Factor a symmetric matrix, a few rows at a time so that Ctrl-C is heard."""
    size = len(matrix)
    parts, job = (matrix.copy(), np.empty(size), np.zeros(size)), Job(_factor_rows, size)
    for start in range(0, size, 64):
        job.run(64, *parts, start, min(start + 64, size), dependent)
    return Factor(*parts, matrix.diagonal().copy())


@kernel
def _factor_rows(
    upper: np.ndarray,
    roots: np.ndarray,
    shares: np.ndarray,
    start: int,
    stop: int,
    dependent: float,
) -> None:
    for row in range(start, stop):
        rest, whole = upper[row, row:], upper[row, row]
        _eliminate(upper, row)
        independent = rest[0] > dependent * whole
        shares[row] = rest[0] / whole if independent else 0.0
        root = np.sqrt(rest[0]) if independent else np.inf
        for at in everywhere(rest):
            rest[at] /= root
        roots[row] = rest[0] if independent else np.inf


@inline_kernel
def _subtract_multiple(target: np.ndarray, factor: float, values: np.ndarray) -> None:
    for at in everywhere(target):
        target[at] -= factor * values[at]


@inline_kernel
def _eliminate_each(upper: np.ndarray, row: int) -> None:
    for earlier in range(row):
        _subtract_multiple(upper[row, row:], upper[earlier, row], upper[earlier, row:])
        upper[row, earlier] = 0.0


@compiled_as(_eliminate_each)
def _eliminate(upper: np.ndarray, row: int) -> None:
    """Take from a row, in turn, what each earlier one explains."""
    terms = np.empty((row + 1, len(upper) - row))
    terms[0] = upper[row, row:]
    np.multiply(upper[:row, row:], upper[:row, row, None], terms[1:])
    upper[row, :row], upper[row, row:] = 0.0, np.subtract.reduce(terms)


def solve(factor: Factor, right: np.ndarray) -> np.ndarray:
    """Solve U'U z = right."""
    values = right.copy()
    run(_forwards_and_backwards, factor.upper, factor.roots, values)
    return values


@inline_kernel
def _forwards_and_backwards(upper: np.ndarray, roots: np.ndarray, values: np.ndarray) -> None:
    _forwards(upper, roots, values)
    for row in range(len(upper) - 1, -1, -1):
        values[row] /= roots[row]
        _subtract_multiple(values[:row], values[row], upper[:row, row])


@inline_kernel
def _forwards(upper: np.ndarray, roots: np.ndarray, values: np.ndarray) -> None:
    for row in range(len(upper)):
        values[row] /= roots[row]
        _subtract_multiple(values[row + 1 :], values[row], upper[row, row + 1 :])


def half_solve(upper: np.ndarray, roots: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For each row r of `right`, the z that solves U'z = r."""
    values, job = right.copy(), Job(_forwards_together, len(right))
    for start in range(0, len(values), 128):
        job.run(128, upper, roots, values[start : start + 128])
    return values


def back_solve(upper: np.ndarray, roots: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For each row r of `right`, the z that solves U z = r. It is `half_solve` in a mirror."""
    return half_solve(upper.T[::-1, ::-1].copy(), roots[::-1].copy(), right[:, ::-1])[:, ::-1]


@inline_kernel
def _forwards_each(upper: np.ndarray, roots: np.ndarray, rows: np.ndarray) -> None:
    for at in range(len(rows)):
        _forwards(upper, roots, rows[at])


@compiled_as(_forwards_each)
def _forwards_together(upper: np.ndarray, roots: np.ndarray, rows: np.ndarray) -> None:
    columns = rows.T.copy()
    _forwards(upper[:, :, None], roots, columns)
    rows[:] = columns.T

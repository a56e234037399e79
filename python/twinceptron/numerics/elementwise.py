"""Rules for each number of an array: whole-array steps in numpy, and one pass once compiled."""

from typing import Any

import numpy as np

from .compiler import Function, compiled_as, inline_kernel, kernel, with_numba


@inline_kernel
def _each_place(values: np.ndarray) -> Any:
    return range(np.uint64(len(values)))  # unsigned, so never counted from the end


@compiled_as(_each_place)
def everywhere(values: np.ndarray) -> Any:
    """Loop over this to update vectors in place. numpy gets one slice, of all the places."""
    return (slice(None),)


@inline_kernel
def _next_place(at: Any) -> Any:
    return at + np.uint64(1)


@compiled_as(_next_place)
def after_bias(at: Any) -> Any:
    """For `at` of `everywhere(inputs)`, where their weights are: the bias weight comes first."""
    return slice(1, None)


def elementwise(rule: Function) -> Function:
    """Mark a rule for numbers that may also be given one or two arrays of one shape, first."""

    @with_numba
    def register(numba: Any) -> None:
        of_numbers = numba.njit(forceinline=True, error_model="numpy")(rule)

        def of_none(*given: Any) -> Any:
            return of_numbers(*given)

        def of_one(*given: Any) -> np.ndarray:
            result = np.empty(given[0].shape)
            results, values = result.ravel(), given[0].ravel()
            for at in range(len(results)):
                results[at] = of_numbers(values[at], *given[1:])
            return result

        def of_two(*given: Any) -> np.ndarray:
            result = np.empty(given[0].shape)
            results, first, second = result.ravel(), given[0].ravel(), given[1].ravel()
            for at in range(len(results)):
                results[at] = of_numbers(first[at], second[at], *given[2:])
            return result

        @numba.extending.overload(rule, {"forceinline": True}, strict=False)
        def choose(*kinds: Any) -> Any:
            return (of_none, of_one, of_two)[sum(isinstance(k, numba.types.Array) for k in kinds)]

    return rule


@inline_kernel
def _copy_each(source: np.ndarray, target: np.ndarray) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@compiled_as(_copy_each)
def copy_into(source: np.ndarray, target: np.ndarray) -> None:
    """Copy a vector. numba would take seconds to compile the assignment."""
    target[:] = source


@kernel
def _pick_each(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    picked = np.empty(len(rows), values.dtype)
    for place in range(len(rows)):
        picked[place] = values[rows[place]]
    return picked


@compiled_as(_pick_each)
def pick(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """values[rows], of a vector."""
    return values.take(rows)


@kernel
def _pick_each_row(x: np.ndarray, rows: np.ndarray) -> np.ndarray:
    picked = np.empty((len(rows), x.shape[1]), x.dtype)
    for place in range(len(rows)):
        _copy_each(x[rows[place]], picked[place])
    return picked


@compiled_as(_pick_each_row)
def pick_rows(x: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """x[rows], of a matrix."""
    return x.take(rows, axis=0)


@inline_kernel
def _larger_number(first: float, second: float) -> float:
    # Without the 0, storing it over `first` compiles to a masked store, which is slow on AMD.
    return max(first, second) + 0.0


@compiled_as(_larger_number)
def larger(first: Any, second: Any) -> Any:
    """The larger of two numbers, or of each pair. Its loop is quicker for not looking for NaN."""
    return max(first, second) if isinstance(first, float) else np.maximum(first, second)

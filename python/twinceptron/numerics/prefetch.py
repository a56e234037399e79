"""A hint to the processor to fetch a row that will soon be needed. It changes no result."""

from typing import Any

import numpy as np

from .compiler import inline_kernel, with_numba

ROWS_AHEAD = 12
DOUBLES_PER_LINE = 8
MOST_LINES = 16  # the processor follows a long row by itself


@inline_kernel
def fetch_ahead(x: np.ndarray, labels: np.ndarray, order: np.ndarray, step: int) -> None:
    """Shuffled rows lie all over memory, and waiting for each would take most of an epoch."""
    row = np.uint64(order[np.uint64(min(step + ROWS_AHEAD, len(order) - 1))])
    if x.shape[1] > MOST_LINES * DOUBLES_PER_LINE and row == order[step] + ROWS_AHEAD:
        return  # long rows in order need no help
    _prefetch(labels, row)
    for line in range(min(x.shape[1] // DOUBLES_PER_LINE + 2, MOST_LINES)):
        _prefetch(x[row], line * DOUBLES_PER_LINE)  # past the end is harmless: it is only a hint


def _prefetch(values: np.ndarray, place: Any) -> None:
    """Only compiled code calls this."""


@with_numba
def _register(numba: Any) -> None:
    numba.extending.type_callable(_prefetch)(lambda _: lambda values, place: numba.none)
    numba.extending.lower_builtin(_prefetch, numba.types.Array, numba.types.Integer)(_llvm_prefetch)


def _llvm_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    values = context.make_array(signature.args[0])(context, builder, arguments[0])
    pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
    address = builder.bitcast(builder.gep(values.data, [arguments[1]]), pointer)
    kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
    prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    builder.call(prefetch, [address, number(0), number(3), number(1)])  # read, keep close, data
    return context.get_dummy_value()

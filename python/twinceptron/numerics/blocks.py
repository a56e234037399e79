"""Splits rows into blocks that fit in the processor's cache, and shares them among threads."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, TypeVar

import numpy as np

Result = TypeVar("Result")

CELLS_PER_BLOCK, FEWEST_BLOCKS = 2**17, 4  # for threads
CORES = min(8, os.cpu_count() or 1)


def rows_per_block(width: int) -> int:
    """How many rows of `width` numbers make a block."""
    return max(1, CELLS_PER_BLOCK // width)


def each_block(
    function: Callable[[slice], Result],
    rows: int,
    size: int,
    uses_blas: bool = False,
    is_light: bool = False,
) -> Iterator[Result]:
    """Yield `function` of each run of `size` rows, in order, whatever the number of threads."""
    if 0 < rows <= size:
        yield function(slice(0, rows))
        return
    blocks = [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
    if is_light or len(blocks) < FEWEST_BLOCKS or thread_count() == 1:
        yield from map(function, blocks)
        return
    from concurrent.futures import ThreadPoolExecutor

    # Handing a thread its work costs as much as a block does, so it gets several at once.
    share = min(16, len(blocks) // (4 * thread_count()) + 1)
    groups = [blocks[start : start + share] for start in range(0, len(blocks), share)]
    # Our threads fill the cores already; the BLAS's own would only get in their way.
    with _one_blas_thread if uses_blas else nullcontext():
        pool = ThreadPoolExecutor(thread_count())
        try:
            for results in pool.map(lambda group: list(map(function, group)), groups):
                yield from results
        finally:
            pool.shutdown(cancel_futures=True)


def for_each_block(function: Callable[[slice], object], rows: int, size: int) -> None:
    """Call `function` on each run of `size` rows for what it writes."""
    for _ in each_block(function, rows, size):
        pass


def with_our_threads(blocks: float) -> AbstractContextManager:
    """For a job of several stages. A small one would leave the BLAS's threads spinning."""
    return _one_blas_thread if blocks > FEWEST_BLOCKS - 1 else nullcontext()


def thread_count() -> int:
    """The cores that we may use. joblib and Dask set OMP_NUM_THREADS in their workers."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(asked)) if asked.isdigit() else CORES


class _OneBlasThread:
    """The BLAS's limit is the whole process's, so the last job to end is the one to restore it."""

    def __init__(self) -> None:
        self.lock, self.jobs = threading.Lock(), 0

    def __enter__(self) -> None:
        with self.lock:
            if self.jobs == 0:
                self.limit = _blas_controller().limit(limits=1, user_api="blas")
            self.jobs += 1

    def __exit__(self, *error: object) -> None:
        with self.lock:
            self.jobs -= 1
            if self.jobs == 0:
                self.limit.restore_original_limits()


_one_blas_thread = _OneBlasThread()


@cache
def _blas_controller() -> Any:
    import scipy.linalg  # noqa: F401 (compiled kernels call SciPy's BLAS: load it to be found)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def aligned(values: np.ndarray, first: int = 0) -> np.ndarray:
    """A copy whose number `first` begins a cache line. A loop from there writes twice as fast."""
    room = np.empty(values.size + 8)
    start = (-room.ctypes.data // 8 - first) % 8
    copy = room[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy

"""Runs a kernel in numpy until compiling it would repay the wait, and compiled from then on.

Both ways give the same bits, so a long fit may change over part-way.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, Generic, TypeVar

import numpy as np

from .compiler import compile_kernel, compiled, functions_in, is_cached

Result = TypeVar("Result")

SECONDS_TO_START_NUMBA = 0.3
SECONDS_TO_LOAD = 0.005  # a kernel that is cached on disk
SECONDS_TO_COMPILE = 0.15  # each function of one that is not
SHARE_SAVED = 0.5  # of the time that work yet to come would take in numpy, at least

_seconds_in_numpy: dict[Callable, float] = defaultdict(float)
_compiles: bool | None = None  # always, never, or when it repays


class Job(Generic[Result]):
    """A kernel that will be called for part after part of some `work`, in units such as rows."""

    def __init__(self, kernel: Callable[..., Result], work: float) -> None:
        self.kernel, self.work = kernel, work
        self.done, self.seconds = 0.0, 0.0

    @property
    def is_compiled(self) -> bool:
        """Whether calls have gone over to compiled code."""
        return self.kernel in compiled

    def run(self, work: float, *arguments: Any) -> Result:
        """Call the kernel for this much of the work."""
        if self.kernel in compiled:
            return compiled[self.kernel](*arguments)
        ahead = self.seconds / self.done * max(work, self.work - self.done) if self.done else 0.0
        if _repays(self.kernel, SHARE_SAVED * ahead):
            return compile_kernel(self.kernel)(*arguments)
        started = time.perf_counter()
        with np.errstate(all="ignore"):  # as compiled code is silent on overflow too
            result = self.kernel(*arguments)
        seconds = time.perf_counter() - started
        self.done, self.seconds = self.done + work, self.seconds + seconds
        _seconds_in_numpy[self.kernel] += seconds
        return result


def run(kernel: Callable[..., Result], *arguments: Any) -> Result:
    """Call a kernel once."""
    return compiled[kernel](*arguments) if kernel in compiled else Job(kernel, 1).run(1, *arguments)


def is_worth_compiling(kernel: Callable, seconds_without: float) -> bool:
    """For a kernel that has only loops, when another way would take so many seconds."""
    _seconds_in_numpy[kernel] += seconds_without
    return kernel in compiled or _repays(kernel, 0.0)


def compiling_at_once() -> AbstractContextManager:
    """Never wait, as in a process that has been at work for long. For checks and benchmarks."""
    return _compiling(True)


def never_compiling() -> AbstractContextManager:
    """Stay in numpy, where a pause of seconds would be worse than a slower pace."""
    return _compiling(False)


@contextmanager
def _compiling(compiles: bool) -> Iterator[None]:
    global _compiles
    before, _compiles = _compiles, compiles
    try:
        yield
    finally:
        _compiles = before


def _repays(kernel: Callable, saving: float) -> bool:
    """Time lost so far counts as a saving too: work that has recurred is likely to go on."""
    if _compiles is not None:
        return _compiles
    saving += _seconds_in_numpy[kernel]
    start = 0.0 if compiled else SECONDS_TO_START_NUMBA
    return saving > start + SECONDS_TO_LOAD and saving > start + _price(kernel)


@cache
def _price(kernel: Callable) -> float:
    return SECONDS_TO_LOAD if is_cached(kernel) else SECONDS_TO_COMPILE * len(functions_in(kernel))

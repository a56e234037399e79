"""Marks the functions that numba may compile, and compiles them. jobs.py decides when.

A kernel is written with whole arrays, so numpy runs it well as it stands, and numba compiles that
same source. Only a small primitive may also have a loop, which numba takes in its place.
Importing numba takes longer than most fits, so marking a function only takes note of it.
"""

import os
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from . import STAMP_AT_IMPORT, source_stamp

Function = TypeVar("Function", bound=Callable[..., Any])

USER_CACHES = ("~/.cache/numba", "~/Library/Caches/numba", "~/AppData/Local/numba/Cache")

compiled: dict[Callable, Callable] = {}
_options: dict[Callable, dict[str, Any]] = {}
_loops: dict[Callable, Callable] = {}
_registrations: list[Callable[[Any], object]] = []  # what numba has yet to be told
_lock = threading.Lock()


def kernel(function: Function) -> Function:
    """Mark a function that numba may compile. Its arithmetic keeps the order written."""
    _options[function] = {"fastmath": False, "error_model": "numpy"}
    return _stand_in(function, function)


def inline_kernel(function: Function) -> Function:
    """Mark a kernel that makes no arrays, to be copied into its callers' loops.

    numba then need not count references to the arrays that it is handed, which would cost
    more than a perceptron's whole step.
    """
    _options[kernel(function)] |= {"forceinline": True, "_nrt": False}
    return function


def any_order_kernel(function: Function) -> Function:
    """Mark an inline kernel whose sums may be reordered: no stored bit depends on them."""
    _options[inline_kernel(function)]["fastmath"] = {"reassoc", "contract", "nsz"}
    return function


def compiled_as(loop: Callable) -> Callable[[Function], Function]:
    """Mark a primitive in numpy, for which numba takes the kernel `loop`. Both give equal bits."""

    def mark(primitive: Function) -> Function:
        _loops[primitive] = loop
        return _stand_in(primitive, loop)

    return mark


def or_coded(of_coded: Callable) -> Callable[[Function], Function]:
    """Mark a primitive of a matrix, for which `of_coded` stands in if the rows are coded."""

    def mark(of_matrix: Function) -> Function:
        @wraps(of_matrix)
        def either(x: Any, *rest: Any) -> Any:
            return (of_coded if isinstance(x, tuple) else of_matrix)(x, *rest)

        def register(numba: Any) -> None:
            def choose(x: Any, *_: Any) -> Callable:
                chosen = of_matrix if isinstance(x, numba.types.Array) else of_coded
                return _loops.get(chosen, chosen)

            numba.extending.overload(either, _options[_loops[either]], strict=False)(choose)

        _loops[either] = _loops.get(of_matrix, of_matrix)
        with_numba(register)
        return cast(Function, either)

    return mark


def with_numba(register: Function) -> Function:
    """Mark a function that is to be called with `numba` before anything is compiled."""
    _registrations.append(register)
    return register


def _stand_in(function: Function, source: Callable) -> Function:
    def register(numba: Any) -> None:
        overload = numba.extending.overload(function, _options[source], strict=False)
        overload(lambda *_: source)

    with_numba(register)
    return function


def compile_kernel(function: Callable) -> Callable:
    """The kernel as numba has it: from its cache on disk if it is there."""
    import numba.extending

    with _lock:
        while _registrations:
            _registrations.pop()(numba)
        if function not in compiled:
            compiled[function] = _with_cache(numba, _loops.get(function, function))
    return compiled[function]


def _with_cache(numba: Any, source: Callable) -> Callable:
    """A cache saves time, but is never a reason to fail, nor to give other bits."""
    source.__qualname__ = _cache_name(source)
    function = uncached = numba.njit(nogil=True, **_options[source])(source)
    if source_stamp() != STAMP_AT_IMPORT:  # so that it is unknown which edits this process has
        return uncached
    with suppress(RuntimeError, OSError):  # numba found no folder to write in
        function = numba.njit(cache=True, nogil=True, **_options[source])(source)

    def call(*arguments: Any) -> Any:
        nonlocal function
        for _ in range(2):  # these faults come before the kernel starts, so it can be called again
            try:
                return function(*arguments)
            except OSError:  # as on a full disk, by when the code is in memory
                pass
            except (EOFError, pickle.UnpicklingError):  # a spoiled file
                with suppress(OSError):
                    function.recompile()
        function = uncached
        return function(*arguments)

    return call


def _cache_name(source: Callable) -> str:
    """numba watches only the file that defines a function, so the name stands for the others."""
    return f"{source.__name__}_{STAMP_AT_IMPORT:x}"


def is_cached(function: Callable) -> bool:
    """Whether numba has the kernel on disk, found out without importing it."""
    source = _loops.get(function, function)
    file = Path(source.__code__.co_filename)
    index = f"{file.stem}.{_cache_name(source)}-*.nbi"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return any(Path(chosen).glob(f"*/{index}"))
    if os.access(file.parent, os.W_OK):
        return any(file.parent.glob(f"__pycache__/{index}"))
    return any(any(Path(os.path.expanduser(each)).glob(f"*/{index}")) for each in USER_CACHES)


def functions_in(function: Callable) -> set[Callable]:
    """A kernel and all those that it calls, however indirectly."""
    found, waiting = set(), [function]
    while waiting:
        source = _loops.get(last := waiting.pop(), last)
        if source not in found:
            found.add(source)
            named = map(source.__globals__.get, source.__code__.co_names)
            waiting += [f for f in named if callable(f) and (f in _options or f in _loops)]
    return found

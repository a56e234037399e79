"""Whether this machine gives the published bits."""

import platform
import warnings
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from importlib.metadata import version
from typing import Any

import numpy as np

from .. import __version__
from ..errors import Note
from ..numerics.jobs import compiling_at_once
from ..text import printable
from .cases import every_case


@dataclass
class SelfTest:
    """Prints as a report, and is true if it `passed`."""

    passed: bool
    cases: int  # how many gave their stored bits
    first_difference: str | None
    platform: str
    versions: dict[str, str]
    blas: str

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what `selftest --json` prints."""
        return asdict(self)

    def __repr__(self) -> str:
        verdict = f"This machine gives the published bits, in all {self.cases} cases."
        if not self.passed:
            verdict = (
                f"This machine differs from the published bits, first in {self.first_difference}."
            )
        versions = ", ".join(map(" ".join, self.versions.items()))
        return f"{verdict}\nPlatform: {self.platform}\nVersions: {versions}\nBLAS: {self.blas}"


def selftest(compiled: bool = False) -> SelfTest:
    """Replay stored fits of every model, a table read and a model file, and compare their bits.

    It needs neither a checkout nor R, whose `selftest()` compares with the same stored bits.

    Parameters
    ----------
    compiled : bool, default False
        Check the code that numba compiles for long fits. It takes about a minute the first time.

    Returns
    -------
    SelfTest
        It prints as a report, and is true if it `passed`. Otherwise `first_difference` names a
        case. It also has the `platform`, the `versions` and the `blas`.

    Examples
    --------
    >>> selftest().passed
    True
    """
    count, difference = 0, None
    with warnings.catch_warnings(action="ignore", category=Note):
        for name, replay, expected in every_case():
            try:
                with compiling_at_once() if compiled else nullcontext():
                    difference = None if replay() == expected else name
            except Exception as error:  # whatever goes wrong here is the answer
                difference = printable(f"{name}, which failed: {error}")
            if difference:
                break
            count += 1
    return SelfTest(not difference, count, difference, platform.platform(), versions(), blas_name())


def versions() -> dict[str, str]:
    """Those of Python, of this package, and of the ones that it computes with."""
    ours = {"Python": platform.python_version(), "twinceptron": __version__}
    return ours | {package: version(package) for package in ("numpy", "numba", "polars")}


def blas_name() -> str:
    """The BLAS that numpy was built with."""
    blas = np.show_config(mode="dicts")["Build Dependencies"]["blas"]
    return f"{blas['name']} {blas.get('version', '')}".strip()

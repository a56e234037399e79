"""Reaches the R twin through rpy2 and Rscript, and compares bits. Without R, importing fails."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "shared_fixtures"
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

from rpy2 import rinterface  # noqa: E402 (it looks for R on the PATH)

rinterface.initr()
rinterface.evalr(f"pkgload::load_all({str(ROOT / 'r')!r}, quiet = TRUE, helpers = FALSE)")
_BASE = rinterface.baseenv
COMMAND_LINES = {
    "python": [sys.executable, "-m", "twinceptron"],
    "r": ["Rscript", str(ROOT / "r/run.R")],
}


def r(code, **values):
    """Evaluate R code, with every function of the package and `values` in scope."""
    return from_r(r_object(code, **values))


def r_object(code, **values):
    """As `r`, but the result stays in R, to be passed on."""
    scope = _BASE["new.env"](parent=_BASE["asNamespace"]("twinceptron"))
    for name, value in values.items():
        scope[name] = to_r(value)
    return _BASE["eval"](rinterface.parse(f"suppressMessages({{{code}}})"), scope)


def to_r(value):
    """None is NULL, or NA within a vector. A dict is a named list."""
    if isinstance(value, rinterface.Sexp):
        return value
    if value is None:
        return rinterface.NULL
    if isinstance(value, dict):
        return _BASE["list"](**{name: to_r(item) for name, item in value.items()})
    array = np.asarray(value)
    cells = array.ravel(order="F").tolist()
    kinds = {type(cell) for cell in cells} - {type(None)}
    make, missing = rinterface.FloatSexpVector, rinterface.NA_Real
    if kinds == {str}:
        make, missing = rinterface.StrSexpVector, rinterface.NA_Character
    elif kinds == {bool}:
        make, missing = rinterface.BoolSexpVector, rinterface.NA_Logical
    elif kinds == {int}:
        make, missing = rinterface.IntSexpVector, rinterface.NA_Integer
    vector = make([missing if cell is None else cell for cell in cells])
    return _BASE["array"](vector, dim=to_r(array.shape)) if array.ndim > 1 else vector


def from_r(value):
    """Lists become dicts or lists, and vectors arrays (with None for NA, unless of doubles)."""
    if value is rinterface.NULL or _BASE["is.null"](value)[0]:
        return None
    if _BASE["is.factor"](value)[0]:
        value = _BASE["as.character"](value)
    if value.typeof == rinterface.RTYPES.VECSXP:
        names, items = from_r(_BASE["names"](value)), [from_r(item) for item in value]
        return items if names is None else dict(zip(names.tolist(), items, strict=True))
    if value.typeof == rinterface.RTYPES.REALSXP:
        array = np.array(value.memoryview()).ravel(order="F") if len(value) else np.empty(0)
    else:
        gaps = _BASE["is.na"](value)
        array = np.array([None if gap else cell for cell, gap in zip(value, gaps, strict=True)])
    shape = _BASE["dim"](value)
    return array if _BASE["is.null"](shape)[0] else array.reshape(tuple(shape), order="F")


def assert_same_bits(ours, theirs, where="value"):
    """Equal in shape and in every bit, through dicts and lists. A scalar equals its R vector."""
    if ours is None or theirs is None:
        assert ours is theirs, where
    elif isinstance(ours, dict):
        assert sorted(ours) == sorted(theirs), where
        for name in ours:
            assert_same_bits(ours[name], theirs[name], f"{where}.{name}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), where
        for place, (mine, other) in enumerate(zip(ours, theirs, strict=True)):
            assert_same_bits(mine, other, f"{where}[{place}]")
    else:
        ours, theirs = np.atleast_1d(ours, theirs)
        assert ours.shape == theirs.shape, where
        if ours.dtype.kind in "biuf" and theirs.dtype.kind in "biuf":
            ours, theirs = (side.astype(np.float64).view(np.int64) for side in (ours, theirs))
        np.testing.assert_array_equal(ours, theirs, where)


def command(language, *words, **options):
    """Run one of the two command lines as a user would."""
    line = [*COMMAND_LINES[language], *map(str, words)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=False, **options)


def both(*words, **options):
    """Run both command lines, check that they say the same, and return that."""
    ours, theirs = (command(language, *words, **options) for language in COMMAND_LINES)
    said = [(side.returncode, side.stdout, side.stderr) for side in (ours, theirs)]
    assert said[0] == said[1]
    return ours

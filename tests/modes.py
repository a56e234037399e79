"""Runs Python's learners wholly in numpy, or wholly compiled, whatever the process did before."""

from contextlib import contextmanager
from unittest.mock import patch

from twinceptron.numerics import jobs

MODES = ["numpy", "compiled"]


@contextmanager
def running_in(mode):
    compiled = jobs.compiled if mode == "compiled" else {}
    with patch.multiple(jobs, compiled=compiled, _repays=lambda *_: mode == "compiled"):
        yield

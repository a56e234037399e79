"""Runs Python's learners wholly in numpy, or wholly compiled, whatever the process did before."""

from contextlib import contextmanager
from unittest.mock import patch

from twinceptron.numerics import jobs

MODES = ["numpy", "compiled"]


@contextmanager
def running_in(mode):
    with patch.object(jobs, "_repays", lambda *_: mode == "compiled"):
        with patch.object(jobs, "compiled", jobs.compiled if mode == "compiled" else {}):
            yield

import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import settings

from twinceptron import Note

R_SOURCE = Path(__file__).resolve().parent.parent / "r"
os.environ["MPLBACKEND"] = "agg"  # so that no test opens a window
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def quiet_notes():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Note)
        yield


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(scope="session")
def r_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("library")
    install = ["R", "CMD", "INSTALL", "--no-docs", "--no-byte-compile", "-l", library, R_SOURCE]
    subprocess.run(install, check=True, capture_output=True)
    return library

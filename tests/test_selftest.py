"""`selftest` passes here, and fails on a machine that computes otherwise."""

import json
import shutil
import subprocess
import sys

import pytest

import twinceptron as tc
from twinceptron.packaged import read_json
from twinceptron.selfcheck.cases import data_of
from twins import COMMAND_LINES, ROOT, command


@pytest.mark.parametrize("language", COMMAND_LINES)
def test_it_passes_and_describes_the_machine(language):
    done = command(language, "selftest", "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert (record["passed"], record["cases"], record["first_difference"]) == (True, 37, None)
    assert "linux" in record["platform"].lower() and "blas" in record["blas"].lower()
    assert record["versions"]["twinceptron"] == tc.__version__


def test_it_covers_every_model():
    assert {case["model"] for case in read_json("selftest/fits.json")} == set(
        read_json("models.json")
    )


def test_its_drawn_categories_are_enough_to_be_kept_as_codes():
    data = next(
        case["data"] for case in read_json("selftest/fits.json") if "levels" in case["data"]
    )
    assert tc.LinearRegression().fit(*data_of(data)).plan_.is_worth_codes(data["rows"])


@pytest.mark.parametrize(
    ("file", "old", "new", "case"),
    [
        (
            "numerics/elementary.py",
            "rest * rest * series",
            "rest * (rest * series)",
            "fit 13, logistic",
        ),
        ("tables/cells.py", "pl.Float64", "pl.Float32", "reading a table"),
        (
            "paths.py",
            "draft.replace(",
            "draft.misspelt(",
            "saving a model file, which failed",
        ),
        (
            "numerics-elementary.R",
            "rest * rest * series",
            "rest * (rest * series)",
            "fit 13, logistic",
        ),
        ("tables-cells.R", "plain)) + 0)", "plain)) * (1 + 2^-52))", "first in"),
        ("paths.R", "file.rename(", "misspelt(", "saving a model file, which failed"),
    ],
)
def test_it_names_the_first_case_that_differs(file, old, new, case, tmp_path):
    in_r = file.endswith(".R")
    copy = tmp_path / "twinceptron"
    source = ROOT / ("r" if in_r else "python/twinceptron")
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    path = copy / ("R" if in_r else "") / file
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    line = ["Rscript", copy / "run.R"] if in_r else [sys.executable, "-m", "twinceptron"]
    done = subprocess.run([*line, "selftest"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "differs from the published bits" in done.stdout and case in done.stdout

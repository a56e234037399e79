"""Both packages must work once installed, away from the checkout and from the other language."""

import json
import subprocess

import pytest

import twinceptron as tc
from stored import FIXTURES


@pytest.fixture(scope="session")
def call():
    def run(*line, **options):
        result = subprocess.run(line, capture_output=True, text=True, check=False, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


@pytest.fixture
def try_commands(call, tmp_path):
    """Runs `gates`, `train`, `lesson iris` and `selftest` in an empty folder."""

    def run(program, environment):
        def twinceptron(*words):
            return call(*program, *words, cwd=tmp_path, env={"HOME": tmp_path} | environment)

        assert twinceptron("version").split() == ["twinceptron", tc.__version__]
        assert "gives the published bits" in twinceptron("selftest")
        assert json.loads(twinceptron("gates", "AND", "--json"))[0]["epochs"] == 3
        iris = FIXTURES / "data/iris.csv"
        report = json.loads(twinceptron("train", iris, "--target", "species", "--json"))
        assert report["fingerprint"] == tc.train(iris, "species").model.fingerprint()
        twinceptron("lesson", "iris", "--out", "figures")
        assert list((tmp_path / "figures").rglob("*.png"))

    return run

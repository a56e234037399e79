"""What is kept in two places is equal."""

import re

import pytest

import twinceptron as tc
from stored import FIXTURES, MODELS

ROOT = FIXTURES.parent
PACKAGE = ROOT / "python/twinceptron"


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("copy", [PACKAGE / "fixtures", ROOT / "r/inst/fixtures"], ids=["py", "r"])
def test_packaged_data_is_a_copy_of_the_shared_fixtures(copy):
    source = {path: data for path, data in contents(FIXTURES).items() if path.parts[0] != "cases"}
    assert contents(copy) == source, "run `make generate`"


def test_there_is_one_version_number():
    assert f"\nVersion: {tc.__version__}\n" in (ROOT / "r/DESCRIPTION").read_text()
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == tc.__version__


@pytest.mark.parametrize("kind", MODELS)
def test_a_model_has_the_outputs_that_it_declares(kind):
    methods = {"score": "decision_function", "prob": "predict_proba"}
    model = MODELS[kind]()
    offered = {output for output, method in methods.items() if hasattr(model, method)}
    assert offered == set(model.declared["outputs"]) - {"class", "number"}

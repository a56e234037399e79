"""help() gives every parameter, with its default, and every attribute, in numpydoc form."""

import inspect
import re

import pytest

import twinceptron as tc
from stored import MODELS
from twins import ROOT

PUBLIC = [getattr(tc, name) for name in tc.__all__ if name not in ("InputError", "Note")]


def entries(thing, section):
    """Each name in a section of the docstring, and what follows it."""
    text = re.search(rf"(?s)\n{section}\n-+\n(.*?)(?:\n\n|\Z)", inspect.getdoc(thing))[1]
    return dict(re.findall(r"^\**(\w+)(.*)\n    \S", text, re.M))


@pytest.mark.parametrize("thing", PUBLIC, ids=lambda thing: thing.__name__)
def test_every_parameter_is_described(thing):
    described, parameters = entries(thing, "Parameters"), inspect.signature(thing).parameters
    assert list(described) == list(parameters)
    for name, parameter in parameters.items():
        if parameter.default is not parameter.empty:
            shown = f"default {parameter.default!r}".replace("'", '"')
            assert described[name].endswith("optional" if parameter.default is None else shown)


@pytest.mark.parametrize("model", MODELS.values())
def test_every_attribute_is_described(model):
    fitted = model().fit({"x": [0, 1, 2, 3]}, [0, 1, 0, 1])
    assert set(entries(model, "Attributes")) == {
        name for name in dir(fitted) if name.endswith("_") and not name.startswith("_")
    }


def test_r_has_a_page_for_the_package():
    assert "\\alias{twinceptron}" in (ROOT / "r/man/twinceptron-package.Rd").read_text()

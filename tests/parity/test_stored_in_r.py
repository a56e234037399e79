"""Each side reads the shared cases for itself, and the comparison can really fail."""

import pytest

from twinceptron.packaged import read_json
from twinceptron.selfcheck.cases import fit_results
from twins import ROOT, assert_same_bits, r

CASES = read_json("selftest/fits.json")


def results_in_r(place, mutation="NULL"):
    """R's results for a case, from a private copy of its source that `mutation` may alter."""
    return r(
        f"""
        twin <- new.env(parent = globalenv())
        for (file in sources) {{
          text <- readLines(file, encoding = "UTF-8")
          {mutation}
          eval(parse(text = text, keep.source = FALSE), twin)
        }}
        twin$packaged$checkout <- file.path(root, "r")
        twin$fit_results(twin$packaged_json("selftest/fits.json")[[place]])
        """,
        sources=sorted(map(str, (ROOT / "r/R").glob("*.R"))),
        root=str(ROOT),
        place=place + 1,
    )


@pytest.mark.parametrize("place", range(len(CASES)))
def test_both_sides_agree_on_each_case(place):
    assert_same_bits(fit_results(CASES[place]), results_in_r(place))


def test_regrouping_one_operation_in_r_is_caught():
    place = next(at for at, case in enumerate(CASES) if case["data"].get("file") == "iris.csv")
    mutation = (
        'text <- sub("weights <- weights + change", '
        '"weights <- weights + change / 2 + change / 2", text, fixed = TRUE)'
    )
    with pytest.raises(AssertionError):
        assert_same_bits(fit_results(CASES[place]), results_in_r(place, mutation))

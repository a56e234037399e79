"""The stored bits, in numpy and compiled. They catch both twins drifting together."""

import pytest

from modes import MODES, running_in
from stored import read_cases, results_of


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("case", read_cases("fits.json"), ids=lambda case: case["model"])
def test_the_stored_bits(case, mode):
    with running_in(mode):
        assert results_of(case) == case["expected"]

"""The stored bits, in numpy and compiled. They catch both twins drifting together."""

import pytest

from modes import MODES, running_in
from twinceptron.selfcheck.cases import every_case


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("case", list(every_case()), ids=lambda case: case[0])
def test_the_stored_bits(case, mode):
    _, replay, expected = case
    with running_in(mode):
        assert replay() == expected

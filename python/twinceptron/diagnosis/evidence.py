"""Whether a match could easily be chance.

The printout has so many bits of information that another program might have got otherwise. Naming
an explanation among all those tried uses some of them up. The evidence is what is left.
"""

import numpy as np

from .explanations import Explanation
from .printout import Printout
from .problem import Problem

LEAST_BITS = 5
BITS_A_DIFFERENCE = 2  # and one for each point of its rarity


def weigh(problem: Problem, printout: Printout, explanations: list[Explanation]) -> str:
    """The evidence for the first explanation: "strong", "weak" or "none"."""
    if not explanations:
        return "none"
    first, *others = explanations
    spent = _bits_to_name(first)
    has_rival = any(
        _bits_to_name(other) <= spent + BITS_A_DIFFERENCE and _gist(other) != _gist(first)
        for other in others
    )
    left = _bits_in(problem, printout, first.every) - spent
    return "strong" if left >= LEAST_BITS and not has_rival else "weak"


def _bits_to_name(explanation: Explanation) -> int:
    return sum(BITS_A_DIFFERENCE + each.rarity for each in explanation.differences)


def _gist(explanation: Explanation) -> set[object]:
    """The ways to settle a tie are much the same diagnosis."""
    differences = explanation.differences
    return {"tie" if each.aspect in ("tie", "rounding") else each for each in differences}


def _bits_in(problem: Problem, printout: Printout, every: str | None) -> float:
    """Only weights that are new tell anything: after them, a step or two may have been in doubt."""
    weights = printout.weights
    new = len({tuple(row) for row in weights.round(12).tolist()} - {tuple(problem.start.tolist())})
    rows = len(problem.data.x)
    if every == "step":  # a bit for whether each step changed them, and two for how
        moves = np.flatnonzero(np.diff(weights, axis=0).any(axis=1))
        telling = min(len(weights), (new + 1) * rows, rows + (moves[-1] + 2 if len(moves) else 0))
        return telling + 2 * new
    if every == "update":  # which row it was
        return new * np.log2(rows)
    # Sums of a column's values differ the more, the more values it has.
    return new * sum(np.log2(len(np.unique(column))) for column in problem.data.x.T)

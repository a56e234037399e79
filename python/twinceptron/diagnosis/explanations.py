"""Reduces the runs that match to the simplest explanations, and what each leaves undecided."""

from typing import Any, NamedTuple

import numpy as np

from .conventions import WAYS_TO_READ, Differences, combinations, convention_of, simplicity
from .matching import Match
from .problem import Problem
from .runs import count_correct

CLASSROOM = "the classroom conventions"


class Explanation(NamedTuple):
    """A way to get the printed numbers."""

    differences: Differences  # from the classroom run; none for that run itself
    also_possible: Differences  # any one of these could be added, and the numbers would stay
    every: str | None  # what a row of the trace stands for
    correct: int  # the rows that the last weights classify correctly

    @property
    def text(self) -> str:
        """The differences in words."""
        return describe(self.differences)

    def to_dict(self) -> dict[str, Any]:
        """As plain data."""
        return {
            "text": self.text,
            "differences": {each.aspect: each.value for each in self.differences},
            "also_possible": [{each.aspect: each.value} for each in self.also_possible],
            "every": self.every,
            "correct": self.correct,
        }


def describe(differences: Differences) -> str:
    """Differences as one phrase."""
    if [each.aspect for each in differences] == ["epochs"]:
        return f"fires at zero, but {differences[0].text}"
    if [(each.aspect, each.value) for each in differences] == [("bias_input", "b")]:
        return "the classroom run, with b = -w0"
    return "; ".join(each.text for each in differences) or CLASSROOM


def explain(
    problem: Problem, matches: dict[Differences, Match], printed: np.ndarray
) -> list[Explanation]:
    """The matches that have no needless difference, up to one longer than the shortest."""
    found = {
        (*tried, match.stop) if match.stop else tried: tried for tried, match in matches.items()
    }
    ordered = sorted(found, key=simplicity)
    ordered = [each for each in ordered if len(each) <= len(ordered[0]) + 1]
    explanations: list[Explanation] = []
    for differences in ordered:
        own = set(differences)
        if any(own.issuperset(simpler.differences) for simpler in explanations):
            continue
        extras = [extra for other in ordered if own < set(other) for extra in set(other) - own]
        match, convention = matches[found[differences]], convention_of(found[differences])
        correct = count_correct(problem, convention, printed)
        explanations.append(Explanation(differences, tuple(extras), match.every, correct))
    return explanations


def best_reading(problem: Problem, weights: np.ndarray) -> tuple[Differences, int]:
    """For weights with no explanation: the simplest way to use them that gets most rows right."""
    readings = [
        differences
        for differences in combinations(problem, most_rarity=len(WAYS_TO_READ))
        if all(each.aspect in WAYS_TO_READ and each.value != "b" for each in differences)
    ]
    counts = [count_correct(problem, convention_of(each), weights) for each in readings]
    return readings[counts.index(max(counts))], max(counts)

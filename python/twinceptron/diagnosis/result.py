"""What `diagnose` returns, and how it reads."""

import textwrap
from dataclasses import dataclass
from typing import Any

from ..text import counted, vector_text
from .conventions import RARE, Differences
from .departure import Departure
from .explanations import Explanation, describe
from .printout import Printout
from .problem import Problem
from .search import Findings

MOST_SHOWN = 6
WIDTH = 96


@dataclass
class Diagnosis:
    """Prints as a report.

    `explanations` all reproduce the numbers, the simplest first; the list is empty if nothing
    does. `departure` is then where a trace leaves the nearest convention. `evidence` is "strong",
    "weak" or "none". `correct` counts the rows that the last weights classify correctly, as
    printed, when used as `reading` says.
    """

    explanations: list[Explanation]
    evidence: str
    is_start: bool  # whether all that was printed is the start weights
    departure: Departure | None
    reading: Differences
    correct: int
    problem: Problem
    printout: Printout
    findings: Findings

    @property
    def classifies_correctly(self) -> bool:
        """Whether every row is right, by the first explanation or else the kindest reading."""
        return self.correct == len(self.problem.data.x)

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what `diagnose --json` prints."""
        return {
            "initial_weights": self.problem.start.tolist(),
            "learning_rate": self.problem.rate,
            "weights": self.printout.weights[-1].tolist(),
            "printed_rows": len(self.printout.weights),
            "evidence": self.evidence,
            "is_start": self.is_start,
            "explanations": [explanation.to_dict() for explanation in self.explanations],
            "departure": self.departure and self.departure.to_dict(),
            "rows": len(self.problem.data.x),
            "correct": self.correct,
            "classifies_correctly": self.classifies_correctly,
            "reading": describe(self.reading),
            "tried": len(self.findings.epochs),
            "possible": self.findings.possible,
            "unfinished": len(self.findings.unfinished),
        }

    def __repr__(self) -> str:
        problem, weights = self.problem, self.printout.weights
        rows = f"{len(weights)} rows, ending at " if len(weights) > 1 else ""
        lines = [
            f"Learning {problem.data.title} from ({vector_text(problem.start)}) "
            f"at rate {problem.rate:g}.",
            f"Printed: {rows}({vector_text(weights[-1])}).",
            "",
        ]
        if self.is_start:
            lines += ["These are the start weights.", ""]
        if self.evidence == "weak":
            lines = [*self._warning(), "", *lines]
        return "\n".join(lines + (self._explained() if self.explanations else self._unexplained()))

    def _warning(self) -> list[str]:
        cure = "print the start and the weights after every row, and give that file as --trace"
        if self.explanations[0].every == "step":
            cure = "print the weights after every row for more epochs, or from another start"
        text = (
            f"The evidence is weak: a match like this could easily be chance. To settle it, {cure}."
        )
        return _wrapped(text, "")

    def _explained(self) -> list[str]:
        groups = _grouped_by_row_order(self.explanations)
        if self.evidence == "strong":
            lines = ["The evidence is strong. The simplest explanation comes first:"]
        elif len(self.explanations) == 1:
            lines = ["The simplest explanation that reproduces these numbers:"]
        else:
            lines = ["Each of these reproduces the numbers, which cannot tell them apart:"]
        for number, (first, *others) in enumerate(groups[:MOST_SHOWN], 1):
            lines += _wrapped(first.text + _or_more(len(others)), f"{number}. ")
            if first.every:
                lines += _wrapped(f"The trace has a row for each {first.every}.")
            lines += _wrapped(f"Used so, the weights {self._score(first.correct)}.")
            if first.also_possible:
                lines += _wrapped("The numbers would be the same if it also did one of these:")
                lines += _undecided(first.also_possible)
        if len(groups) > MOST_SHOWN:
            lines.append(f"... and {len(groups) - MOST_SHOWN} more, which --json lists.")
        return lines

    def _unexplained(self) -> list[str]:
        findings = self.findings
        if self.is_start:
            return [
                "Check that the update is assigned to the weights that are printed.",
                *self._verdict(),
            ]
        lines = [
            "No convention that was tried reproduces these numbers.",
            f"Tried {len(findings.epochs):,} of {findings.possible:,} combinations of differences.",
        ]
        if cut := findings.unfinished:
            span = " to ".join(f"{epochs:,}" for epochs in sorted({min(cut), max(cut)}))
            lines.append(f"Of those, {len(cut):,} were still changing when left, at epoch {span}.")
            lines.append("If you know how long the program ran, say so with --max-epochs.")
        lines.append("Check the start weights and the rate: --initial-weights, --learning-rate.")
        if departure := self.departure:
            step = "" if departure.every == "epoch" else f", step {departure.step}"
            lines += [
                "",
                f"Nearest: {describe(departure.nearest)}, with a row for each {departure.every}.",
                f"Row {departure.row} of the trace is the first to depart from it, "
                f"at epoch {departure.epoch}{step}:",
                *(f"  {line}" for line in departure.arithmetic),
                f"Expected ({_in_full(departure.expected)}), "
                f"but the trace has ({_in_full(departure.printed)}).",
            ]
        return lines + self._verdict()

    def _verdict(self) -> list[str]:
        how = (
            f"if the program {describe(self.reading)}"
            if self.reading
            else "as the classroom uses them"
        )
        return ["", *_wrapped(f"The weights {self._score(self.correct)}, {how}.", "")]

    def _score(self, correct: int) -> str:
        rows = len(self.problem.data.x)
        if correct == rows:
            return f"classify all {rows} rows correctly"
        return f"misclassify {rows - correct} of the {rows} rows"


def _grouped_by_row_order(explanations: list[Explanation]) -> list[list[Explanation]]:
    """Explanations that differ only in which other order the rows take."""
    groups: dict[tuple, list[Explanation]] = {}
    for explanation in explanations:
        key = tuple(
            None if each.aspect == "row_order" else each for each in explanation.differences
        )
        groups.setdefault(key, []).append(explanation)
    return list(groups.values())


def _undecided(differences: Differences) -> list[str]:
    """A line for each aspect, which spells out its usual choices and counts the rare ones."""
    lines = []
    for aspect in dict.fromkeys(each.aspect for each in differences):
        first, *others = [each for each in differences if each.aspect == aspect]
        usual = [first.text, *(each.text for each in others if each.rarity < RARE)]
        lines += _wrapped("; or ".join(usual) + _or_more(1 + len(others) - len(usual)), "   - ")
    return lines


def _or_more(count: int) -> str:
    return f" (or {counted(count, 'other')})" if count else ""


def _in_full(weights: list[float]) -> str:
    """Enough digits to show a small departure, but not rounding error."""
    return ", ".join(f"{round(weight, 12) + 0.0:.12g}" for weight in weights)


def _wrapped(text: str, first: str = "   ") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=" " * len(first))

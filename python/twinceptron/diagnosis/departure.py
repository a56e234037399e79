"""The first row of a trace that the nearest convention does not give, with its arithmetic."""

from typing import Any, NamedTuple

import numpy as np

from ..text import number_text, vector_text
from .conventions import Differences, convention_of, simplicity
from .explanations import describe
from .matching import Miss
from .printout import Printout
from .problem import Problem
from .runs import Program, Run
from .search import MOST_TRACED_CELLS, Findings

MOST_STEPS_SHOWN = 8


class Departure(NamedTuple):
    """Rows of the trace, epochs and steps within an epoch are counted from 1."""

    nearest: Differences
    row: int
    every: str
    epoch: int
    step: int
    expected: list[float]
    printed: list[float]
    arithmetic: list[str]

    def to_dict(self) -> dict[str, Any]:
        """As plain data."""
        return self._asdict() | {"nearest": describe(self.nearest)}


def find_departure(problem: Problem, printout: Printout, findings: Findings) -> Departure | None:
    """The nearest convention follows the trace furthest, for how simple it is."""
    if not (misses := findings.misses):
        return None

    def nearness(differences: Differences) -> tuple[int, bool]:
        # Among so many rare ones, some will follow a trace a few rows further by chance.
        count, rarity = simplicity(differences)
        return misses[differences].row - (rarity - count), misses[differences].rejoins

    nearest = max(sorted(misses, key=simplicity), key=nearness)
    if max(findings.unfinished, default=0) >= findings.epochs[nearest]:
        return None  # a run that was left unfinished may be nearer still
    miss, program = misses[nearest], Program(problem, convention_of(nearest))
    epoch, step = divmod(miss.step, len(program.inputs))
    arithmetic = []
    if (epoch + 1) * problem.cells <= MOST_TRACED_CELLS:
        run = Run(program, epoch + 1, trace=True)
        arithmetic = _arithmetic(run, miss)
    expected, printed = miss.expected.tolist(), printout.weights[miss.row].tolist()
    return Departure(
        nearest, miss.row + 1, miss.every, epoch + 1, step + 1, expected, printed, arithmetic
    )


def _arithmetic(run: Run, miss: Miss) -> list[str]:
    """The one step, or all those of the epoch. In a long epoch, the first few mistakes."""
    rows = len(run.program.inputs)
    first = miss.step - (rows - 1 if miss.every == "epoch" else 0)
    steps = run.earlier_twins(np.arange(first, miss.step + 1))
    shown = steps if len(steps) <= MOST_STEPS_SHOWN else steps[run.steps["error"][steps] != 0]
    lines = [line for step in shown[:MOST_STEPS_SHOWN] for line in _step_lines(run, step)]
    if len(shown) > MOST_STEPS_SHOWN:
        lines.append(f"... and {len(shown) - MOST_STEPS_SHOWN} more mistakes")
    if run.program.convention.is_batch:
        change = run.steps["after"][steps[-1]] - _before(run, steps[-1])
        lines.append(f"the epoch's corrections come to ({vector_text(change)})")
    return lines


def _before(run: Run, step: int) -> np.ndarray:
    return run.steps["after"][step - 1] if step else run.program.start


def _step_lines(run: Run, step: int) -> list[str]:
    program, before = run.program, _before(run, step)
    row = step % len(program.inputs)
    inputs = program.inputs[row]
    score, error, after = (run.steps[name][step] for name in ("score", "error", "after"))
    convention, target = program.convention, program.targets[row]
    if convention.coding == "pm1":
        target, error = 2 * target - 1, 2 * error
    output, score = target - error, score + program.variation().threshold
    size = np.abs(before).max()
    terms = " + ".join(
        f"{_factor(w, size)}*{_factor(x)}" for w, x in zip(before, inputs, strict=True)
    )
    lines = [
        f"step {row + 1}: inputs ({vector_text(inputs)}), target {target:g}",
        f"  score = {terms} = {number_text(score)}, so the output is {output:g}",
    ]
    if error == 0:
        return [*lines, "  which is right: no change"]
    lines.append(f"  error = target - output = {error:g}")
    if not convention.is_batch:
        change = f"{program.rate:g}*{_factor(error)}*({vector_text(inputs)})"
        change = f"({vector_text(after - before)})" if convention.slip else change
        lines.append(f"  weights = ({vector_text(before)}) + {change} = ({vector_text(after)})")
    return lines


def _factor(value: float, size: float = 0.0) -> str:
    text = number_text(value, size)
    return f"({text})" if text.startswith("-") else text

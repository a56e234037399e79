"""What a kind of exercise supplies."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..numerics.random import Generator

Problem = dict[str, Any]  # a student's own numbers, as plain data
Table = list[dict[str, float]]  # for each step, the numbers to fill in, by column


class Task(NamedTuple):
    """`draw(generator, ties)` gives a problem, or None for a draw that would make a poor one."""

    title: str
    digits: int  # the decimals that the sheet asks for
    columns: list[str]  # in the order of working
    weights: list[str]  # those of the columns that a program prints
    lines: int  # of the blank table, which must not give away where a run ends
    draw: Callable[[Generator, bool], Problem | None]
    work: Callable[[Problem], Table]
    start: Callable[[Problem], list[float]]
    statement: Callable[[Problem], list[Any]]  # paragraphs, and tables as lists of rows
    given: Callable[[Problem, int], dict[str, Any]]  # what the table shows already for a step
    diagnose: Callable[[Problem, Table], str | None]  # only where the evidence is strong
    carried: Callable[[Problem], Table] | None = None  # by one who rounds at every turn


def choose(generator: Generator, values: Any, count: int) -> list[Any]:
    """So many of the values, each drawn afresh."""
    return [values[place] for place in (generator.uniform(count) * len(values)).astype(int)]


def tenths(generator: Generator, count: int) -> list[float]:
    """Numbers from -0.9 to 0.9 that are not 0."""
    return choose(generator, [tenth / 10 for tenth in range(-9, 10) if tenth], count)


def is_near(given: float, exact: float, digits: int) -> bool:
    """Whether a number is right to so many decimals. A half may go either way."""
    return abs(given - exact) <= 10.0**-digits / 2 + 1e-9


def rounded(value: float, digits: int) -> float:
    """As on paper, where a half goes away from zero."""
    return float(np.sign(value) * np.floor(abs(value) * 10**digits + 0.5 + 1e-9) / 10**digits) + 0.0


def the_one_slip(
    slips: dict[str, str], work: Callable[..., Table], answer: Table, digits: int
) -> str | None:
    """The words for a slip, if it alone gives every number, and two or more that are not right."""

    def matches(slip: str | None) -> list[bool]:
        ways = work(slip, float), work(slip, lambda value: rounded(value, digits))
        return [
            any(is_near(value, line[name], digits) for line in lines)
            for given, *lines in zip(answer, *ways, strict=False)
            for name, value in given.items()
        ]

    found = [words for slip, words in slips.items() if all(matches(slip))]
    return found[0] if len(found) == 1 and matches(None).count(False) >= 2 else None

"""The Python and the R program that make the same calls on the saved points."""

import textwrap
from collections.abc import Callable
from typing import Any

from .points import Points
from .runs import Calls

DATA_FILE, WIDTH = "points.csv", 60


def python_program(points: Points, calls: Calls) -> str:
    """It prints the fingerprint."""
    label, rows = list(points.table)[-1], calls.rows
    lines = [
        "import twinceptron as tc\n",
        f'table = tc.read_table("{DATA_FILE}", header=True)',
        _comment(points),
        f"x = {{name: table[name][:{points.training}] for name in table}}",
        f"y = x.pop({label!a})",
        _call(f"model = tc.{calls.model.__name__}", _options(calls.options, "=", repr)),
    ]
    if calls.epochs:
        lines.append(f"for epoch in range({calls.epochs}):\n    model.partial_fit(x, y)")
    if rows:
        lines.append(f"first = {{name: x[name][:{rows}] for name in x}}")
        lines.append(f"model.partial_fit(first, y[:{rows}], classes=sorted(set(y)))")
    if not calls.epochs + rows:
        lines.append("model.fit(x, y)")
    return "\n".join([*lines, "print(model.fingerprint())"])


def r_program(points: Points, calls: Calls) -> str:
    """The first call of `partial_fit` is, in R, a fit of one epoch."""
    first = [f"x[1:{calls.rows}, ]", f"y[1:{calls.rows}]"]
    given = [*first, "classes = unique(y)"] if calls.rows and not calls.epochs else ["x", "y"]
    options = calls.options | ({"max_epochs": 1} if calls.epochs + calls.rows else {})
    lines = [
        "library(twinceptron)\n",
        f'table <- read_table("{DATA_FILE}", header = TRUE)',
        _comment(points),
        f"x <- table[1:{points.training}, 1:2]",
        f"y <- table[1:{points.training}, 3]",
        _call(f"model <- {calls.model.kind}", given + _options(options, " = ", _in_r)),
    ]
    if calls.epochs > 1:
        lines.append(f"for (epoch in 2:{calls.epochs}) model <- partial_fit(model, x, y)")
    if calls.epochs and calls.rows:
        lines.append(f"model <- partial_fit(model, {', '.join(first)})")
    return "\n".join([*lines, "writeLines(fingerprint(model))"])


def _comment(points: Points) -> str:
    return f"# Any rows after the first {points.training} are for testing."


def _options(options: dict[str, Any], equals: str, spell: Callable[[Any], str]) -> list[str]:
    return [f"{name}{equals}{spell(value)}".replace("'", '"') for name, value in options.items()]


def _call(function: str, arguments: list[str]) -> str:
    """Lines break between the arguments only."""
    unbroken = ", ".join(argument.replace(" ", "\0") for argument in arguments)
    lines = textwrap.wrap(unbroken, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return "\n    ".join([f"{function}(", *lines]).replace("\0", " ") + "\n)"


def _in_r(value: Any) -> str:
    if isinstance(value, list):
        return f"c({', '.join(map(_in_r, value))})"
    if isinstance(value, float) and len(repr(value)) > 6:
        return value.hex()  # R may read a long decimal as the next number along
    return str(value).upper() if isinstance(value, bool) else repr(value)

"""Three steps of gradient descent for a straight line."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..models.least_squares import LinearRegression
from ..numerics.random import Generator
from ..text import vector_text
from .tasks import Problem, Table, Task, choose, rounded, tenths, the_one_slip

STEPS, DIGITS = 3, 3
SLIPS = {
    "sum": "sums the gradient over the rows, where it should take the mean",
    "no half": "leaves the half out of the cost, which doubles the gradient",
    "uphill": "adds the step to the weights, and so climbs",
    "other sign": "takes the error as target - output, which turns the gradient's sign",
    "other sign, uphill": "takes the error as target - output and still subtracts, and so climbs",
    "no rate": "leaves out the rate",
    "no input": "leaves x out of the slope's gradient",
    "in turn": "updates w0 before it works out the gradient of w1",
    "frozen": "never updates w0",
}


def _draw(generator: Generator, ties: bool) -> Problem | None:
    x, y = sorted(choose(generator, range(-2, 5), 4)), choose(generator, range(-3, 7), 4)
    (rate,) = choose(generator, [0.05, 0.1, 0.2], 1)
    problem = {"x": x, "y": y, "start": tenths(generator, 2), "rate": rate}
    if len(set(x)) < 4 or rate * (1 + np.dot(x, x) / 4) > 1:  # so that no step overshoots
        return None
    slopes = [abs(line[name]) for line in _work(problem) for name in ("g0", "g1")]
    return problem if min(slopes) >= 0.2 else None


def _work(problem: Problem) -> Table:
    options = {"initial_weights": problem["start"], "learning_rate": problem["rate"]}
    model = LinearRegression(optimizer="gd", max_iter=STEPS, trace=True, **options)
    trace: Any = model.fit({"x": problem["x"]}, problem["y"]).trace_
    numbers = np.column_stack([trace[name] for name in ("cost", "gradient", "after")])
    return [dict(zip(TASK.columns, line, strict=True)) for line in numbers.tolist()]


def _as_a_student(problem: Problem, slip: str | None, keep: Callable[[float], float]) -> Table:
    """The table of one who makes a slip, and goes on from what they `keep` of each number."""
    x, y, (w0, w1) = np.array(problem["x"]), np.array(problem["y"]), problem["start"]
    size = {"sum": len(x), "no half": 2, "other sign": -1, "other sign, uphill": -1}.get(
        slip or "", 1
    )
    rate = {"uphill": -1, "other sign": -1}.get(slip or "", 1) * problem["rate"]
    rate, table = 1 if slip == "no rate" else rate, []
    for _ in range(STEPS):
        errors = w0 + w1 * x - y
        cost, g0 = np.mean(errors**2) / (1 if slip == "no half" else 2), keep(size * errors.mean())
        w0 = w0 if slip == "frozen" else keep(w0 - rate * g0)
        errors = w0 + w1 * x - y if slip == "in turn" else errors
        g1 = keep(size * np.mean(errors * (1 if slip == "no input" else x)))
        w1 = keep(w1 - rate * g1)
        table.append(dict(zip(TASK.columns, [cost, g0, g1, w0, w1], strict=True)))
    return table


def _statement(problem: Problem) -> list[Any]:
    return [
        f"Fit the line output = w0 + w1 × x to these rows by {STEPS} steps of gradient descent, "
        f"from (w0, w1) = ({vector_text(problem['start'])}), "
        f"at a learning rate of {problem['rate']:g}.",
        [["x", *problem["x"]], ["target", *problem["y"]]],
        "A row's error is output - target. The cost is half the mean of the squared errors. Its "
        "gradient is g0, the mean error, and g1, the mean of error × x.",
        "In each step, find the cost and the gradient from all four rows. Then subtract rate × g0 "
        "from w0 and rate × g1 from w1, and write the new weights.",
    ]


TASK = Task(
    title="Gradient descent, step by step",
    digits=DIGITS,
    columns=["cost", "g0", "g1", "w0", "w1"],
    weights=["w0", "w1"],
    lines=STEPS,
    draw=_draw,
    work=_work,
    start=lambda problem: problem["start"],
    statement=_statement,
    given=lambda problem, step: {},
    diagnose=lambda problem, answer: the_one_slip(
        SLIPS, partial(_as_a_student, problem), answer, DIGITS
    ),
    carried=lambda problem: _as_a_student(problem, None, partial(rounded, digits=DIGITS)),
)

"""One step of backpropagation in a 2-2-1 network."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..models.mlp import MLPClassifier
from ..numerics.random import Generator
from ..text import vector_text
from .tasks import Problem, Table, Task, choose, rounded, tenths, the_one_slip

DIGITS = 4
SOURCES = {"h1": ["bias", "x1", "x2"], "h2": ["bias", "x1", "x2"], "o1": ["bias", "h1", "h2"]}
WEIGHTS = [f"{unit}_{source}" for unit, sources in SOURCES.items() for source in sources]
COLUMNS = [
    *(f"{part}_{unit}" for unit in SOURCES for part in ("sum", "output")),
    *("loss", "delta_o1", "delta_h1", "delta_h2"),
    *WEIGHTS,
]
SLIPS = {
    "no last slope": "leaves the sigmoid's slope out of the output's delta",
    "no hidden slope": "leaves the sigmoid's slope out of the hidden deltas",
    "new weights": "passes the delta back through the weights after the update, not before",
    "no weight": "leaves the weight out when it passes the delta back",
    "no half": "leaves the half out of the loss, which doubles the deltas",
    "uphill": "adds the step to the weights, and so climbs",
    "other sign": "takes the error as target - output, which turns the deltas' signs",
    "other sign, uphill": "takes the error as target - output and still subtracts, and so climbs",
    "no rate": "leaves out the rate",
    "frozen": "never updates the biases",
}


def _draw(generator: Generator, ties: bool) -> Problem | None:
    (target,), (rate,) = choose(generator, [0, 1], 1), choose(generator, [0.5, 0.8, 1.5, 2], 1)
    x = choose(generator, [-1, -0.8, -0.5, 0.4, 0.5, 0.6, 0.8, 1], 2)
    start = dict(zip(WEIGHTS, tenths(generator, len(WEIGHTS)), strict=True))
    problem = {"x": x, "target": target, "start": start, "rate": rate}
    (line,) = _work(problem)
    # Smaller deltas would be lost in the rounding.
    return problem if min(abs(line["delta_h1"]), abs(line["delta_h2"])) >= 0.01 else None


def _work(problem: Problem) -> Table:
    units = np.reshape([problem["start"][name] for name in WEIGHTS], (3, 3))
    options = {"hidden": 2, "activation": "sigmoid", "output": "sigmoid", "loss": "squared"}
    options |= {"initial_weights": [units[:2].T, units[2:].T], "learning_rate": problem["rate"]}
    model = MLPClassifier(trace=True, **options)  # type: ignore[arg-type]
    trace: Any = model.partial_fit([problem["x"]], [problem["target"]], classes=[0, 1]).trace_
    return [{n: trace[f"after_{n}" if n in WEIGHTS else n].item() for n in COLUMNS}]


def _as_a_student(problem: Problem, slip: str | None, keep: Callable[[float], float]) -> Table:
    """The table of one who makes a slip, and goes on from what they `keep` of each number."""
    weights, line = problem["start"], {}
    values = {"bias": 1, "x1": problem["x"][0], "x2": problem["x"][1]}
    for unit, sources in SOURCES.items():
        total = line[f"sum_{unit}"] = keep(sum(weights[f"{unit}_{s}"] * values[s] for s in sources))
        line[f"output_{unit}"] = values[unit] = keep(1 / (1 + math.exp(-total)))
    slopes = {unit: values[unit] * (1 - values[unit]) for unit in SOURCES}
    error = values["o1"] - problem["target"]
    line["loss"] = error**2 / (1 if slip == "no half" else 2)
    error *= {"no half": 2, "other sign": -1, "other sign, uphill": -1}.get(slip or "", 1)
    rate = {"uphill": -1, "other sign": -1}.get(slip or "", 1) * problem["rate"]
    for unit in ("o1", "h1", "h2"):
        if unit != "o1":
            weight = (line if slip == "new weights" else weights)[f"o1_{unit}"]
            error = line["delta_o1"] * (1 if slip == "no weight" else weight)
        has_slope = slip != ("no last slope" if unit == "o1" else "no hidden slope")
        delta = line[f"delta_{unit}"] = keep(error * (slopes[unit] if has_slope else 1))
        for source in SOURCES[unit]:
            step = (1 if slip == "no rate" else rate) * delta * values[source]
            is_frozen = slip == "frozen" and source == "bias"
            line[f"{unit}_{source}"] = weights[f"{unit}_{source}"] - (0 if is_frozen else step)
    return [line]


def _statement(problem: Problem) -> list[Any]:
    return [
        "A network has inputs x1 and x2, hidden units h1 and h2, and an output o1. Take one step "
        f"on the row (x1, x2) = ({vector_text(problem['x'])}), with target {problem['target']}, "
        f"at a learning rate of {problem['rate']:g}. The weight into h1 from x2 is called h1_x2:",
        [WEIGHTS, [f"{problem['start'][name]:g}" for name in WEIGHTS]],
        "A unit's sum is its bias plus each weight × input. Its output is 1 / (1 + exp(-sum)), and "
        "its slope is output × (1 - output). The loss is half of (output - target) squared.",
        "The delta of o1 is (output - target) × its slope. A hidden unit's is the delta of o1 × "
        "the old weight between them × its own slope. Subtract rate × delta × input from each "
        "weight, where a bias has an input of 1, and write the new weights.",
    ]


TASK = Task(
    title="One step of backpropagation",
    digits=DIGITS,
    columns=COLUMNS,
    weights=WEIGHTS,
    lines=1,
    draw=_draw,
    work=_work,
    start=lambda problem: [problem["start"][name] for name in WEIGHTS],
    statement=_statement,
    given=lambda problem, step: {},
    diagnose=lambda problem, answer: the_one_slip(
        SLIPS, partial(_as_a_student, problem), answer, DIGITS
    ),
    carried=lambda problem: _as_a_student(problem, None, partial(rounded, digits=DIGITS)),
)

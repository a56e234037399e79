"""The perceptron's steps on a logic gate."""

from typing import Any

import numpy as np

from ..diagnosis import problem as posing
from ..diagnosis.conventions import SELDOM
from ..diagnosis.diagnosing import diagnose_printout
from ..diagnosis.explanations import describe
from ..diagnosis.printout import Printout
from ..models.gates import gate_data, train_gate
from ..numerics.random import Generator
from ..text import vector_text
from .tasks import Problem, Table, Task, choose, tenths

WEIGHTS, MOST_EPOCHS, LEAST_UPDATES = ["w0", "w1", "w2"], 4, 3


def _trained(problem: Problem, trace: bool) -> Any:
    options = {"initial_weights": problem["start"], "learning_rate": problem["rate"]}
    return train_gate(problem["gate"], max_epochs=MOST_EPOCHS, trace=trace, **options)


def _draw(generator: Generator, ties: bool) -> Problem | None:
    (gate,) = choose(generator, ["AND", "OR", "NAND", "NOR"], 1)
    # At a rate of 0.5, a doubled error could not be told from a forgotten rate.
    (rate,) = choose(generator, [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45], 1)
    problem = {"gate": gate, "start": tenths(generator, 3), "rate": rate}
    model = _trained(problem, trace=False)
    if not model.converged_ or model.history_["mistakes"].sum() < LEAST_UPDATES:
        return None
    trace = _trained(problem, trace=True).trace_
    errs_both_ways = trace["error"].min() < 0 < trace["error"].max()  # or slips would look alike
    return problem if errs_both_ways and (trace["score"] == 0).any() == ties else None


def _work(problem: Problem) -> Table:
    trace = _trained(problem, trace=True).trace_
    numbers = np.column_stack([trace[name] for name in ("score", "output", "error", "after")])
    return [dict(zip(TASK.columns, line, strict=True)) for line in (numbers.round(9) + 0).tolist()]


def _statement(problem: Problem) -> list[Any]:
    return [
        f"Train a perceptron on {problem['gate']}, from (w0, w1, w2) = "
        f"({vector_text(problem['start'])}), at a learning rate of {problem['rate']:g}.",
        "The bias input is x0 = -1, so the score is -w0 + w1 × x1 + w2 × x2. The output is 1 if "
        "the score is 0 or more, and otherwise 0. The error is target - output.",
        "After each row, add rate × error × input to each weight, and write the new weights. Take "
        "the rows in the order shown. Stop after the first epoch with no mistakes, and leave any "
        "further lines blank.",
    ]


def _given(problem: Problem, step: int) -> dict[str, Any]:
    (x, targets), (epoch, row) = gate_data(problem["gate"]), divmod(step, 4)
    return {"epoch": epoch + 1, "x1": int(x[row, 0]), "x2": int(x[row, 1]), "target": targets[row]}


def _diagnose(problem: Problem, answer: Table) -> str | None:
    if any(name not in line for line in answer for name in WEIGHTS):
        return None
    data = posing.Data(*gate_data(problem["gate"]), problem["gate"])
    posed = posing.pose_problem(data, problem["start"], problem["rate"])
    weights = np.array([[line[name] for name in WEIGHTS] for line in answer])
    printout = Printout(weights, np.full(weights.shape, 10.0**-TASK.digits / 2 + 1e-9))
    found = diagnose_printout(posed, printout, ("step",), len(weights) // 3 + 2, SELDOM)
    if found.evidence != "strong":
        return None
    # The blank table, and not the student, may have decided where the answer ends.
    causes = tuple(each for each in found.explanations[0].differences if each.aspect != "epochs")
    return describe(causes) if causes else None


TASK = Task(
    title="The perceptron, step by step",
    digits=2,
    columns=["score", "output", "error", *WEIGHTS],
    weights=WEIGHTS,
    lines=4 * MOST_EPOCHS,
    draw=_draw,
    work=_work,
    start=lambda problem: problem["start"],
    statement=_statement,
    given=_given,
    diagnose=_diagnose,
)

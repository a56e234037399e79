"""How often `diagnose` is right, and how often it is sure of a story that is not so.

The programs here share no code with the catalogue. Each changes one thing in a plain perceptron.
"""

import os
import random
import tempfile
from pathlib import Path

from twinceptron import diagnose, exercise, gate_data

from .harness import SEED, heading

OTHER_GATE = {"AND": "OR", "OR": "AND", "NAND": "NOR", "NOR": "NAND"}

# Each program's changes, and the aspect and value that explain it.
CATALOGUED = {
    "correct": ({}, None),
    "b for -w0": ({"bias": 1, "start": lambda w: [-w[0], *w[1:]]}, ("bias_input", "b")),
    "bias input +1": ({"bias": 1}, ("bias_input", 1)),
    "doubled error": ({"change": lambda r, e, x, w, at: 2 * r * e * x}, ("coding", "pm1")),
    "counting order": ({"rows": lambda epoch: [0, 2, 1, 3]}, ("row_order", (0, 2, 1, 3))),
    "batch sum": ({"applies": lambda row: row == 3}, ("update", "batch sum")),
    "bias frozen": (
        {"change": lambda r, e, x, w, at: r * e * x * (at > 0)},
        ("slip", "bias frozen"),
    ),
    "error flipped": ({"change": lambda r, e, x, w, at: -r * e * x}, ("slip", "error flipped")),
    "rate left out": ({"change": lambda r, e, x, w, at: e * x}, ("slip", "rate left out")),
    "outside the loop": ({"counts": lambda row: row == 3}, ("slip", "outside the loop")),
    "no input": ({"change": lambda r, e, x, w, at: r * e}, ("slip", "no input")),
    "threshold 0.5": ({"threshold": 0.5}, ("slip", "threshold 0.5")),
    "bias flipped": ({"change": lambda r, e, x, w, at: r * e * abs(x)}, ("slip", "bias flipped")),
    "start's bias": ({"start": lambda w: [-w[0], *w[1:]]}, ("slip", "start's bias flipped")),
    "skips the first row": ({"rows": lambda epoch: [1, 2, 3]}, ("skipped_row", 1)),
    "skips the last row": ({"rows": lambda epoch: [0, 1, 2]}, ("skipped_row", 4)),
    "wrong gate": ({"gate": OTHER_GATE.get}, ("gate", None)),
    "starts from zeros": ({"start": lambda w: [0, 0, 0]}, ("start", (0, 0, 0))),
}
UNCATALOGUED = {
    "rate halved": {"change": lambda r, e, x, w, at: r * e * x / 2},
    "rate tripled": {"change": lambda r, e, x, w, at: 3 * r * e * x},
    "rate squared": {"change": lambda r, e, x, w, at: r * r * e * x},
    "weight for input": {"change": lambda r, e, x, w, at: r * e * w},
    "last weight frozen": {"change": lambda r, e, x, w, at: r * e * x * (at < 2)},
    "size of the error": {"change": lambda r, e, x, w, at: r * abs(e) * x},
    "only raises": {"change": lambda r, e, x, w, at: r * max(e, 0) * x},
    "assigns the change": {"change": lambda r, e, x, w, at: (r * e * x - w) * abs(e)},
    "no rate for the bias": {"change": lambda r, e, x, w, at: (r if at else 1) * e * x},
    "threshold 1": {"threshold": 1},
    "threshold -0.3": {"threshold": -0.3},
    "shuffles each epoch": {"rows": lambda epoch: random.Random(epoch).sample(range(4), 4)},
    "turns back each epoch": {"rows": lambda epoch: [0, 1, 2, 3][:: (-1) ** epoch]},
    "first two rows only": {"counts": lambda row: row < 2},
    "updates every two rows": {"applies": lambda row: row % 2},
    "score without the bias": {"scored": (1, 2)},
    "score without x2": {"scored": (0, 1)},
    "score never reset": {"carries": True},
    "target for error": {"error": lambda target, output: target * (target != output)},
    "output of -1": {"error": lambda target, output: target - (2 * output - 1)},
}


def printed(problem, changes, every):
    """The lines that a program prints, in at most ten epochs."""
    get = changes.get
    x, targets = gate_data(get("gate", str)(problem["gate"]))
    weights, lines, score = get("start", list)(problem["start"]), [], 0
    change = get("change", lambda r, e, x, w, at: r * e * x)
    for epoch in range(10):
        errors, held = [], [0, 0, 0]
        for row in get("rows", lambda _: range(4))(epoch):
            inputs = [get("bias", -1), *x[row].tolist()]
            products = [weights[at] * inputs[at] for at in get("scored", range(3))]
            score = round(sum(products) + score * get("carries", False), 9)
            output = int(score >= get("threshold", 0))
            errors.append(get("error", int.__sub__)(int(targets[row]), output))
            for at in range(3) if get("counts", lambda _: True)(row) else ():
                held[at] += change(problem["rate"], errors[-1], inputs[at], weights[at], at)
            if get("applies", lambda _: True)(row):
                weights, held = [w + h for w, h in zip(weights, held, strict=True)], [0, 0, 0]
            lines += [weights] * (every == "step")
        lines += [weights] * (every == "epoch")
        if not any(errors):
            break
    return [" ".join(f"{w + 0.0:.6f}" for w in line) for line in lines or [weights]]


def diagnosed(problem, lines, every):
    options = {"initial_weights": problem["start"], "learning_rate": problem["rate"]}
    if every == "final":
        return diagnose(problem["gate"], weights=lines[0], max_epochs=25, **options)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "trace.txt")).write_text("\n".join(lines))
        return diagnose(problem["gate"], trace=path, **options)


def cases(programs, every, seed, count):
    """Each program on exercises of its own, unless it prints there what a correct one does."""
    problems = iter(
        each["problem"] for each in exercise(count * len(programs), seed=seed)["sheets"]
    )
    for name, changes in programs.items():
        for problem in [next(problems) for _ in range(count)]:
            lines = printed(problem, changes, every)
            if not changes or lines != printed(problem, {}, every):
                yield name, diagnosed(problem, lines, every)


def is_true(name, found):
    """Whether the first explanation is that difference alone, apart from where it stopped."""
    if not found.explanations:
        return False
    named = [(d.aspect, d.value) for d in found.explanations[0].differences if d.aspect != "epochs"]
    named = [(aspect, None if aspect == "gate" else value) for aspect, value in named]
    return named == [each for each in [CATALOGUED[name][1]] if each]


def true_first(seed, count):
    """For each catalogued case, traced by step: its name, whether it is named, and the evidence."""
    programs = {name: changes for name, (changes, _) in CATALOGUED.items()}
    return [(n, is_true(n, f), f.evidence) for n, f in cases(programs, "step", seed, count)]


def falsely_strong(every, seed, count):
    """For each uncatalogued case: its name, and whether it got a strong explanation."""
    return [(n, f.evidence == "strong") for n, f in cases(UNCATALOGUED, every, seed, count)]


def main():
    count = int(os.environ.get("EXERCISES", "10"))
    heading("Diagnosis", ("Programs", "Printed", "Cases", "Outcome", "Share"))
    found = true_first(SEED, count)
    for outcome, hits in {
        "true explanation first": [right for _, right, _ in found],
        "true, and strong": [right and weight == "strong" for _, right, weight in found],
        "another, and strong": [not right and weight == "strong" for _, right, weight in found],
    }.items():
        print(f"| Catalogued | step | {len(hits)} | {outcome} | {sum(hits) / len(hits):.1%} |")
    for every in ("step", "epoch", "final"):
        hits = [is_strong for _, is_strong in falsely_strong(every, SEED, count)]
        print(f"| Uncatalogued | {every} | {len(hits)} | strong | {sum(hits) / len(hits):.1%} |")

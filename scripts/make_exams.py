"""Generate the exams lesson's invented scores into shared_fixtures/data/."""

from pathlib import Path

import numpy as np

from twinceptron import activation
from twinceptron.numerics.random import Generator

FOLDER = Path(__file__).resolve().parent.parent / "shared_fixtures/data"

# The seed, how many applicants to draw, and how many to keep.
DRAWS = {"exams_train": (1, 100, 80), "exams_test": (2, 20, 20)}

for name, (seed, drawn, kept) in DRAWS.items():
    generator = Generator(seed)
    scores = np.round(30 + 70 * generator.uniform(2 * drawn), 1).reshape(drawn, 2)
    chances = activation((scores[:, 0] + scores[:, 1] - 125) / 5, "sigmoid")
    admitted = generator.uniform(drawn) < chances
    lines = [f"{a},{b},{int(label)}" for (a, b), label in zip(scores, admitted, strict=True)]
    (FOLDER / f"{name}.csv").write_text("\n".join(["exam_1,exam_2,admitted", *lines[:kept], ""]))

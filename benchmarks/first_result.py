"""A new process with an empty cache of compiled code imports, fits by default and predicts."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn import datasets

from .harness import SEED, draw, duration, heading, race, seconds_of

MODELS = {
    "Perceptron": "linear_model.Perceptron",
    "LogisticRegression": "linear_model.LogisticRegression",
    "KNNClassifier": "neighbors.KNeighborsClassifier",
    "MLPClassifier": "neural_network.MLPClassifier",
    "MLPRegressor": "neural_network.MLPRegressor",
}
OURS = "from twinceptron import {name}; model = {name}()"
THEIRS = """
from sklearn.{module} import {name}
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
model = make_pipeline(StandardScaler(), {name}())
"""
PROGRAM = """
import sys, numpy as np
{model}
x, y = np.load(sys.argv[1]).values()
print(model.fit(x, y).score(x, y))
"""


def run_python(*words):
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        return subprocess.check_output([sys.executable, "-W", "ignore", *words], env=environment)


def tables():
    for name in ("iris", "breast_cancer", "digits"):
        yield name.replace("_", " "), *getattr(datasets, f"load_{name}")(return_X_y=True)
    rng = np.random.default_rng(SEED)
    for rows in (100, int(rng.integers(200, 1500)), 2000):
        columns, classes = int(rng.integers(2, 40)), int(rng.choice([2, 3, 5]))
        yield f"{rows:,} × {columns}, {classes} classes", *draw(rows, columns, classes, noise=0.1)


def first_result(table, path, name):
    def score_of(model):
        return float(run_python("-c", PROGRAM.format(model=model), path))

    module, theirs = MODELS[name].split(".")
    return race(
        f"{name}, {table}",
        lambda: score_of(OURS.format(name=name)),
        {"scikit-learn": lambda: score_of(THEIRS.format(module=module, name=theirs))},
        1,
        lambda ours, peers: ours > peers["scikit-learn"] - 0.1,
    )


def main():
    heading("Python: the first result")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for table, x, y in tables():
            np.savez(path := Path(folder, "table.npz"), x, y)
            ratios += [first_result(table, path, name) for name in MODELS]
        lessons = seconds_of(
            lambda: run_python("-m", "twinceptron", "lesson", "all", "--out", folder)
        )
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.2f} (target 2).")
    print(f"\n`lesson all` takes {duration(lessons)}, and compiles nothing.")

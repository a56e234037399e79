"""The linear models on data frames of numbers and categories, whose encoding is timed too."""

import numpy as np
import pandas as pd
from glum import GeneralizedLinearRegressor
from sklearn import linear_model
from sklearn.compose import make_column_transformer
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import twinceptron as tc

from .harness import SEED, heading, race

NUMBERS = list("abcdef")


def draw_table(rows, levels, dtype):
    """Six number columns, and categories whose levels are ever rarer. Labels follow a logistic."""
    rng = np.random.default_rng([SEED, rows, *levels])
    table = pd.DataFrame(rng.normal(size=(rows, 6)), columns=NUMBERS)
    signal = table.to_numpy() @ rng.normal(size=6) / 2
    table = table * np.geomspace(1, 100, 6) + 40
    for place, count in enumerate(levels):
        shares = 1 / np.arange(3, count + 3)
        codes = rng.choice(count, rows, p=shares / shares.sum())
        table[f"kind{place}"] = pd.Series(np.char.add("level ", codes.astype(str))).astype(dtype)
        signal += rng.normal(size=count)[codes] / 2
    return table, signal + rng.logistic(size=rows)


def pipeline(model, table):
    encoder = OneHotEncoder(drop="first"), list(table)[len(NUMBERS) :]
    return make_pipeline(make_column_transformer((StandardScaler(), NUMBERS), encoder), model)


def races(rows, levels, dtype):
    table, numbers = draw_table(rows, levels, dtype)
    y, shape = numbers > 0, f"{rows:,} rows, {dtype} of {', '.join(map(str, levels))} levels"

    def scikit_learns(model, y=y):
        return lambda: pipeline(model, table).fit(table, y)

    def with_glum():
        typed = table.astype(dict.fromkeys(list(table)[len(NUMBERS) :], "category"))
        model = GeneralizedLinearRegressor(family="binomial", drop_first=True, gradient_tol=1e-6)
        return model.fit(typed, y * 1.0).predict, typed

    def costs_no_more(ours, chances):
        return log_loss(y, ours.predict_proba(table)) < log_loss(y, chances) + 1e-7

    def logistic():
        return tc.LogisticRegression().fit(table, y)

    solvers = ["newton-cg", "newton-cholesky", "lbfgs"][: 3 if sum(levels) < 200 else 1]
    fits = {
        solver: scikit_learns(
            linear_model.LogisticRegression(alpha=0, solver=solver, tol=1e-7, max_iter=5000)
        )
        for solver in solvers
    }
    race(
        f"logistic, {shape}", logistic, fits, 2,
        lambda ours, theirs: costs_no_more(ours, theirs["newton-cg"].predict_proba(table)),
    )  # fmt: skip
    race(
        "the same", logistic, {"glum": with_glum}, 1.5,
        lambda ours, theirs: costs_no_more(ours, theirs["glum"][0](theirs["glum"][1])),
    )  # fmt: skip

    def as_good(margin, y):
        return lambda ours, theirs: (
            ours.score(table, y) > theirs["scikit-learn"].score(table, y) - margin
        )

    peer = {"scikit-learn": scikit_learns(linear_model.Perceptron(max_iter=5, tol=None))}
    race(
        "perceptron, 5 epochs",
        lambda: tc.Perceptron(max_epochs=5).fit(table, y),
        peer,
        2,
        as_good(0.03, y),
    )
    peer = {"scikit-learn": scikit_learns(linear_model.LinearRegression(), numbers)}
    race(
        "least squares",
        lambda: tc.LinearRegression().fit(table, numbers),
        peer,
        2,
        as_good(1e-9, numbers),
    )

    ours, theirs = logistic(), fits["newton-cg"]()
    race(
        "probabilities", lambda: ours.predict_proba(table),
        {"scikit-learn": lambda: theirs.predict_proba(table)}, 2,
        lambda ours, theirs: np.abs(ours - theirs["scikit-learn"]).mean() < 1e-4,
    )  # fmt: skip


def main():
    heading("Python, tables with categories")
    rng = np.random.default_rng(SEED)
    races(50_000, [2, 5, 6, 7, 9, 14, 16, 41], "str")
    races(50_000, [600], "category")
    races(500_000, [3, 12, 1000], "str")
    levels = np.exp(rng.uniform(*np.log([2, 300]), rng.integers(2, 8))).astype(int)
    races(int(rng.integers(50_000, 500_000)), sorted(levels.tolist()), "category")

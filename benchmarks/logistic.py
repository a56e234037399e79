"""Unpenalised logistic regression, to coefficients that agree within 1e-6."""

import numpy as np
from scipy.ndimage import uniform_filter1d
from sklearn.linear_model import LogisticRegression as TheirLogistic
from sklearn.metrics import log_loss

from twinceptron import LogisticRegression

from .harness import draw, drawn_shapes, heading, race
from .perceptron import LAYOUTS


def fit(rows, columns, classes=2, raw=True, layout="C"):
    x, y = draw(rows, columns, classes, noise=0.1)
    if raw:  # columns that share a factor and differ in scale, as measurements do
        x = (x + x[:, :1]) * np.geomspace(1, 10, columns)
    x = LAYOUTS[layout](x)
    peers = {
        solver: lambda solver=solver: TheirLogistic(
            alpha=0, solver=solver, tol=1e-8, max_iter=1000
        ).fit(x, y)
        for solver in ("newton-cholesky", "lbfgs")
    }

    def check(ours, theirs):
        slopes = [
            model.coef_ - (classes > 2) * model.coef_[0]
            for model in (ours, theirs["newton-cholesky"])
        ]
        return np.allclose(*slopes, rtol=0, atol=1e-6)

    details = [f"{classes} classes"] * (classes > 2) + ["uncorrelated"] * (not raw)
    work = ", ".join([f"{rows:,} × {columns}", *details, *[layout] * (layout != "C")])
    race(work, lambda: LogisticRegression().fit(x, y), peers, 2, check)


def fit_wide(rows, columns, classes, like_pixels):
    """With the same penalty, as such tables are often separable, and to no higher a cost."""
    x, y = draw(rows, columns, classes, noise=0.1)
    if like_pixels:  # each column is like its neighbours
        x = uniform_filter1d(x, 8, axis=1)
    x = (x - x.mean(axis=0)) / x.std(axis=0)

    def cost(model):
        slopes = model.coef_ - (classes > 2) * model.coef_.mean(axis=0)
        return log_loss(y, model.predict_proba(x)) + (slopes * slopes).sum() / 2 / rows

    peers = {
        solver: lambda solver=solver: TheirLogistic(
            alpha=1, solver=solver, tol=1e-6, max_iter=5000
        ).fit(x, y)
        for solver in ["lbfgs", "newton-cg", "newton-cholesky"][: 3 if classes == 2 else 2]
    }
    kind = "like pixels" if like_pixels else "uncorrelated"
    race(
        f"{rows:,} × {columns}, {classes} classes, {kind}",
        lambda: LogisticRegression(penalty=1).fit(x, y),
        peers,
        1.5,
        lambda ours, theirs: cost(ours) < min(map(cost, theirs.values())) + 1e-9,
    )


def main():
    heading("Python logistic regression")
    for shape in [(1000, 10), (200_000, 20), (50_000, 200)]:
        fit(*shape)
        fit(*shape, raw=False)
    fit(20_000, 20, classes=10)
    for shape in drawn_shapes(2, 300_000, (3, 10)) + drawn_shapes(2, 3_000_000, (3, 150)):
        fit(*shape, layout="data frame")
    heading("Python logistic regression with many weights")
    for shape in [(6000, 200, 10), (20_000, 784, 2), (10_000, 784, 10)]:
        fit_wide(*shape, like_pixels=True)
        fit_wide(*shape, like_pixels=False)
    for shape in drawn_shapes(1, 6_000_000, (200, 784)):
        fit_wide(*shape, 4, like_pixels=True)

"""Least squares to the same coefficients, and gradient descent for the same steps."""

import numpy as np
from sklearn import linear_model

from twinceptron import LinearRegression, LogisticRegression

from .harness import draw, drawn_shapes, heading, race


def numbers(rows, columns):
    x, labels = draw(rows, columns, noise=0.1)
    return x, x[:, 0] + labels


def least_squares(rows, columns):
    x, y = numbers(rows, columns)
    race(
        f"least squares, {rows:,} × {columns}",
        lambda: LinearRegression().fit(x, y),
        {"scikit-learn": lambda: linear_model.LinearRegression().fit(x, y)},
        2,
        lambda ours, theirs: np.allclose(ours.coef_, theirs["scikit-learn"].coef_, atol=1e-9),
    )


def single_rows(rows, columns, is_logistic):
    x, y = draw(rows, columns, noise=0.1) if is_logistic else numbers(rows, columns)
    same = {"max_iter": 5, "shuffle": False}
    ours = (LogisticRegression if is_logistic else LinearRegression)(
        optimizer="gd", batch_size=1, learning_rate=0.001, standardize=False, **same
    )
    same |= {"learning_rate": "constant", "eta0": 0.001, "penalty": None, "tol": None}
    peer = linear_model.SGDRegressor(**same)
    if is_logistic:
        peer = linear_model.SGDClassifier("log_loss", **same)
    race(
        f"{'logistic' if is_logistic else 'linear'}, single rows, 5 epochs, {rows:,} × {columns}",
        lambda: ours.fit(x, y),
        {"scikit-learn": lambda: peer.fit(x, y)},
        2,
        lambda ours, theirs: np.allclose(ours.coef_, theirs["scikit-learn"].coef_, atol=1e-9),
    )


def batches(rows, columns, size, epochs):
    x, y = numbers(rows, columns)
    options = {"learning_rate": 0.01, "batch_size": size, "standardize": False, "shuffle": False}

    def loop():
        inputs, weights, costs = np.column_stack([np.ones(rows), x]), np.zeros(columns + 1), []
        for _ in range(epochs):
            for start in range(0, rows, size):
                batch = inputs[start : start + size]
                errors = batch @ weights - y[start : start + size]
                weights -= 0.01 * errors @ batch / len(batch)
            costs.append(np.mean((errors if size == rows else inputs @ weights - y) ** 2) / 2)
        return weights

    race(
        f"linear, batches of {size:,}, {epochs:,} epochs, {rows:,} × {columns}",
        lambda: LinearRegression(optimizer="gd", max_iter=epochs, **options).fit(x, y),
        {"numpy loop": loop},
        2,
        lambda ours, theirs: np.allclose(ours.weights_, theirs["numpy loop"], atol=1e-9),
    )


def main():
    heading("Python least squares and gradient descent")
    for shape in [(300, 5), (200_000, 20), *drawn_shapes(2, 4_000_000, (3, 300))]:
        least_squares(*shape)
    for is_logistic in (False, True):
        single_rows(300, 5, is_logistic)
        single_rows(100_000, 20, is_logistic)
    batches(300, 5, 300, 1000)
    batches(100_000, 20, 100_000, 50)
    batches(100_000, 20, 32, 5)

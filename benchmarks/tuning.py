"""Searches and comparisons, from a data frame, beside GridSearchCV with two processes."""

from sklearn import linear_model, neighbors, neural_network
from sklearn.model_selection import GridSearchCV

import twinceptron as tc

from .harness import drawn_shapes, heading, race
from .tables import draw_table, pipeline


def searches(rows, levels):
    table, numbers = draw_table(rows, levels, "str")
    y, penalties, ks = numbers > 0, [0.1, 1, 10, 100], [1, 3, 5, 9, 15, 25, 45, 75]
    whole, shape = table.assign(y=y), f"{rows:,} rows, {len(levels)} columns of text"

    def peer(grid):
        search = GridSearchCV(pipeline(None, table), grid, n_jobs=2)
        search.estimator.steps[-1] = ("model", grid["model"][0])
        search.estimator.set_params(columntransformer__sparse_threshold=0)
        return {"GridSearchCV": lambda: search.fit(table, y).best_score_}

    def tuned(model, grid):
        return lambda: tc.tune_model(whole, "y", model, grid, test_size=0).results

    def as_good(ours, theirs):
        return max(each["accuracy"] for each in ours) > theirs["GridSearchCV"] - 0.05

    grid = {"model": [neighbors.KNeighborsClassifier()], "model__n_neighbors": ks}
    race(f"8 values of k, {shape}", tuned("knn", {"k": ks}), peer(grid), 3, as_good)
    grid = {"model": [linear_model.LogisticRegression()], "model__alpha": penalties}
    race("4 penalties", tuned("logistic", {"penalty": penalties}), peer(grid), 3, as_good)
    every = [linear_model.Perceptron(), linear_model.LogisticRegression()]
    every += [neighbors.KNeighborsClassifier(), neural_network.MLPClassifier(random_state=0)]
    if rows < 5000:
        race("compare", lambda: tc.compare(whole, "y"), peer({"model": every}), 3, as_good)


def main():
    heading("Python tune and compare")
    searches(800, [2, 3])
    for rows, columns in drawn_shapes(1, 100_000, (2, 6)):
        searches(rows, list(range(3, 3 + columns)))

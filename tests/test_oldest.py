"""What must work at the least versions too. `make oldest` runs these there, without R."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score

import twinceptron as tc
from modes import MODES, running_in
from stored import CLASSES, FIXTURES, MODELS

X, Y = load_iris(return_X_y=True)


@pytest.mark.parametrize("model", CLASSES)
def test_a_grid_search_stratifies_its_folds(model):
    grid = {"penalty": [0.1, 1]} if model is tc.LogisticRegression else {"standardize": [True]}
    assert GridSearchCV(model(), grid, cv=3).fit(X, Y).best_score_ > 0.85
    labels = np.where(Y[50:] == 1, "no", "Yes")
    assert cross_val_score(model(), X[50:], labels, scoring="roc_auc", cv=3).mean() > 0.9


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("model", MODELS.values())
def test_one_column_and_one_row(model, mode):
    with running_in(mode):
        fitted = model().fit(X[:, 2:3], Y)
        assert fitted.score(X[:, 2:3], Y) > 0.6
        assert fitted.predict(X[:1, 2:3]) == fitted.predict(X[:, 2:3])[0]


def test_the_command_line(tmp_path):
    def twinceptron(*words):
        line = [sys.executable, "-W", "error::RuntimeWarning", "-m", "twinceptron", *words]
        return subprocess.check_output(line, cwd=tmp_path, encoding="utf-8")

    titanic = FIXTURES / "data/titanic.csv"
    words = ["--target", "Survived", "--model", "logistic", "--save", "m.json", "--out", "figures"]
    expected = tc.train(titanic, "Survived", "logistic").model.fingerprint()
    assert expected in twinceptron("train", titanic, *words)
    assert len(twinceptron("predict", "m.json", titanic, "--probabilities").splitlines()) == 892
    assert "knn" in twinceptron("compare", titanic, "--target", "Survived", "--folds", "2")
    assert "training.gif" in twinceptron("lesson", "gates", "--out", "gates")
    assert "gives the published bits" in twinceptron("selftest")

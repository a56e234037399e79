"""A model keeps its user's order of classes, and shows scikit-learn the order that it assumes."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import get_scorer
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB

import twinceptron as tc
from stored import CLASSES

RNG = np.random.default_rng(0)
NUMBERS = np.arange(120) % 2
X = RNG.normal(size=(120, 2)) + 2 * NUMBERS[:, None]
THIRDS = np.arange(120) % 3
X3 = RNG.normal(size=(120, 3)) + 3 * np.eye(3)[THIRDS]


def category(words, numbers):
    return pd.Series(pd.Categorical.from_codes(numbers, words))


def enum(words, numbers):
    return pl.Series(np.array(words)[numbers], dtype=pl.Enum(words))


def text(words, numbers):
    return np.array(words)[numbers]


# Each has the model's own order, which is not the sorted one.
LABELS = [
    (text, ["diabetic", "Normal"]),
    (text, ["no", "Yes"]),
    (text, ["5", "10"]),
    (category, ["control", "case"]),
    (category, [1, 0]),
    (enum, ["normal", "low"]),
    (category, ["Low", "Medium", "High"]),
    (text, ["8", "9", "10"]),
]
each_order = pytest.mark.parametrize(("make", "words"), LABELS, ids=[str(w) for _, w in LABELS])


@pytest.fixture(params=CLASSES)
def new_model(request):
    quick = {"hidden": 4, "learning_rate": 0.05, "max_epochs": 10}
    return partial(request.param, **(quick if request.param is tc.MLPClassifier else {}))


@pytest.fixture(params=["fitted", "reloaded"])
def fit(request, new_model, tmp_path):
    def fitted(x, y, **options):
        model = new_model(**options).fit(x, y)
        if request.param == "fitted":
            return model
        model.save(tmp_path / "model.json")
        return tc.load(tmp_path / "model.json")

    return fitted


def rows_for(words):
    return (X, NUMBERS) if len(words) == 2 else (X3, THIRDS)


@each_order
def test_the_weights_follow_the_users_order_and_the_outputs_the_sorted_one(make, words, fit):
    x, numbers = rows_for(words)
    model, numbered = fit(x, make(words, numbers)), fit(x, numbers)
    assert model.fingerprint() == numbered.fingerprint()
    assert f"Classes: {', '.join(map(str, words))}" in model.summary()
    assert model.classes_.tolist() == np.unique(words).tolist() != words
    assert model.predict(x).tolist() == [words[number] for number in numbered.predict(x)]
    order = np.argsort(words)
    if hasattr(model, "predict_proba"):
        np.testing.assert_array_equal(model.predict_proba(x), numbered.predict_proba(x)[:, order])
        table = tc.predict_table(model, pl.DataFrame(x), probabilities=True)
        assert list(table)[1:] == [f"probability_{word}" for word in words]
    if hasattr(model, "decision_function"):
        scores = model.decision_function(x)
        winners = (scores > 0).astype(int) if len(words) == 2 else scores.argmax(axis=1)
        assert (model.classes_[winners] == model.predict(x)).all()
    if hasattr(model, "coef_"):
        np.testing.assert_allclose((x @ model.coef_.T + model.intercept_).squeeze(), scores)


@each_order
def test_scikit_learn_reads_the_outputs_rightly(make, words, fit):
    x, numbers = rows_for(words)
    y = make(words, numbers)
    model, truth = fit(x, y), np.asarray(y)
    has_probabilities = hasattr(model, "predict_proba")

    def accuracy(shares):
        return np.mean(np.unique(truth)[shares.argmax(axis=1)] == truth)

    if len(words) == 2:
        assert get_scorer("roc_auc")(model, x, y) > 0.9
        assert cross_val_score(model, x, y, scoring="roc_auc", cv=3).mean() > 0.9
    for calibrated in (FrozenEstimator(model), model):
        assert accuracy(CalibratedClassifierCV(calibrated, cv=3).fit(x, y).predict_proba(x)) > 0.8
    voters = [("ours", model), ("theirs", GaussianNB())]
    vote = VotingClassifier(voters, voting="soft" if has_probabilities else "hard", weights=[9, 1])
    assert vote.fit(x, y).score(x, y) > 0.8
    assert np.mean(cross_val_predict(model, x, y, cv=3) == truth) > 0.8
    if has_probabilities:
        assert get_scorer("neg_log_loss")(model, x, y) > -0.4
        assert accuracy(cross_val_predict(model, x, y, cv=3, method="predict_proba")) > 0.8


@pytest.mark.parametrize(
    ("words", "positive"),
    [(["well", "ill"], "ill"), (["well", "ill"], "ILL"), ([1, 0], 0), ([True, False], "false")],
)
def test_positive_names_the_second_class(words, positive, fit):
    y = text(words, NUMBERS)
    model = fit(X, y, positive=positive)
    assert model.fingerprint() == fit(X, NUMBERS).fingerprint()
    assert get_scorer("roc_auc")(model, X, y) > 0.9


def test_positive_comes_before_a_factors_order_and_must_be_one_of_two_classes():
    y = category(["b", "a"], NUMBERS)
    assert tc.Perceptron(positive="b").fit(X, y).plan_.class_names == ["a", "b"]
    with pytest.raises(tc.InputError, match="positive is 'c', not one of 'b', 'a'"):
        tc.Perceptron(positive="c").fit(X, y)
    with pytest.raises(tc.InputError, match="for two classes, but y has 3"):
        tc.Perceptron(positive=1).fit(X3, THIRDS)


def test_levels_that_no_row_has_are_no_classes():
    y = category(["z", "unused", "a"], 2 * NUMBERS)
    assert tc.Perceptron().fit(X, y.to_frame()).plan_.class_names == ["z", "a"]


def test_partial_fit_takes_a_factors_order_and_keeps_its_classes():
    y = category(["z", "a"], NUMBERS)
    model = tc.Perceptron().partial_fit(X[:1], y[:1], classes=["a", "z"])
    assert model.partial_fit(X, y, classes=["z", "a"]).plan_.class_names == ["z", "a"]
    with pytest.raises(tc.InputError, match="the same as in the first call"):
        model.partial_fit(X, y, classes=["a", "b", "z"])


def test_labels_of_another_type_are_an_error_but_a_new_class_is_a_miss(fit):
    numbered, worded = fit(X, NUMBERS), fit(X, NUMBERS.astype(str))
    with pytest.raises(tc.InputError, match="label '0' is not one of the model's classes: 0, 1"):
        numbered.score(X, NUMBERS.astype(str))
    with pytest.raises(tc.InputError, match="label 0 is not one of the model's classes: '0', '1'"):
        worded.score(X, NUMBERS)
    with pytest.raises(tc.InputError, match="label 'no'"):
        worded.score(X, text(["no", "yes"], NUMBERS))
    assert numbered.score(X, NUMBERS == 1) == numbered.score(X, NUMBERS)
    assert numbered.score(X[:1], [7]) == 0


def test_the_order_changes_neither_the_split_nor_the_folds():
    table = {"a": X[:101, 0], "y": text(["x", "y"], NUMBERS[:101])}
    usual, turned = (tc.train(table, "y", "logistic", folds=7, positive=p) for p in "yx")
    for name in ("train_accuracy", "test_accuracy", "cv_accuracy"):
        assert usual.scores[name] == turned.scores[name]
    assert (usual.confusion == turned.confusion[::-1, ::-1]).all()
    assert turned.to_dict()["positive_class"] == "x"

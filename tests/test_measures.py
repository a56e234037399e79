"""Measures against scikit-learn's, thresholds and tuning; each also with the same bits in R."""

import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

import twinceptron as tc
from stored import CLASSES
from twins import FIXTURES, assert_same_bits, both, command, r

TITANIC, IRIS = (FIXTURES / f"data/{name}.csv" for name in ("titanic", "iris"))
RNG = np.random.default_rng(0)
X = RNG.integers(0, 5, (300, 2)).astype(float)  # so that scores tie
SIGNAL = X[:, 0] + RNG.normal(size=300)


@pytest.mark.parametrize("cuts", [[2], [5.3], [1, 3]], ids=["even", "rare", "three"])
@pytest.mark.parametrize("kind", CLASSES)
def test_a_classifiers_measures_are_scikit_learns(kind, cuts):
    y = np.digitize(SIGNAL, cuts)
    model, is_two = kind().fit(X, y), len(cuts) == 1
    guesses, average = model.predict(X), "binary" if is_two else "macro"
    found = metrics.precision_recall_fscore_support(y, guesses, average=average, zero_division=0)
    expected = dict(zip(["precision", "recall", "f1"], found, strict=False))
    expected["accuracy"] = metrics.accuracy_score(y, guesses)
    expected["balanced_accuracy"] = metrics.balanced_accuracy_score(y, guesses)
    if hasattr(model, "predict_proba"):
        scores = model.predict_proba(X)[:, 1 if is_two else slice(None)]
        expected["log_loss"] = metrics.log_loss(y, scores)
        expected["brier"] = metrics.brier_score_loss(y, scores)
    else:
        scores = model.decision_function(X)
    expected["auc"] = metrics.roc_auc_score(y if is_two else np.eye(3)[y], scores)
    ours = {n: value for n, value in tc.evaluate_model(model, X, y).items() if value is not None}
    assert ours == pytest.approx(expected, rel=1e-12)
    theirs = r(f"Filter(is.finite, evaluate_model({kind.kind}(x, y), x, y))", x=X, y=y)
    assert_same_bits(ours, theirs)


def test_a_regressions_are_too():
    model = tc.LinearRegression().fit(X, SIGNAL)
    functions = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    ours = tc.evaluate_model(model, X, SIGNAL)
    assert list(ours.values()) == pytest.approx([f(SIGNAL, model.predict(X)) for f in functions])
    assert_same_bits(ours, r("evaluate_model(linear_regression(x, y), x, y)", x=X, y=SIGNAL))


def test_a_useless_model_on_imbalanced_rows_looks_useless():
    table = {"a": RNG.normal(size=1000), "y": np.arange(1000) % 33 == 0}
    row = tc.compare(table, "y", folds=2, metric="auc")[1]
    assert row["accuracy"] > 0.96 and (row["recall"], row["balanced_accuracy"]) == (0, 0.5)
    assert row["baseline"] == 0.5 and row["worst_fold"] <= row["best_fold"] < 0.7


def test_the_curves_are_scikit_learns():
    model = tc.LogisticRegression().fit(X, y := SIGNAL > 2)
    chances = model.predict_proba(X)[:, 1]
    roc, steps, bins = (
        np.array(plot(model, X, y).axes[0].lines[1].get_data())
        for plot in (tc.plot_roc, tc.plot_precision_recall, tc.plot_calibration)
    )
    np.testing.assert_allclose(roc, metrics.roc_curve(y, chances, drop_intermediate=False)[:2])
    area = np.trapezoid(steps[1], steps[0])
    assert area == pytest.approx(metrics.average_precision_score(y, chances))
    np.testing.assert_allclose(
        bins[::-1], calibration_curve(y, chances, n_bins=10, strategy="uniform")
    )


@pytest.mark.parametrize("kind", CLASSES[1:])
def test_a_threshold_is_for_the_positive_class_and_is_saved(kind, tmp_path):
    y, path = np.where(SIGNAL > 3, "ill", "well"), tmp_path / "model.json"
    model = kind(threshold=0.2, positive="ill").fit(X, y)
    expected = np.where(model.predict_proba(X)[:, 0] >= 0.2, "ill", "well")
    model.save(path)
    for guesses in (model.predict(X), r("predict(load_model(p), x)", p=str(path), x=X)):
        assert guesses.tolist() == expected.tolist()
    plain = kind(positive="ill").fit(X, y)
    assert tc.evaluate_model(plain, X, y, threshold=0.2) == tc.evaluate_model(tc.load(path), X, y)
    assert tc.evaluate_model(plain, X, y)["recall"] < tc.evaluate_model(model, X, y)["recall"]
    with pytest.raises(tc.InputError, match="for two classes"):
        kind(threshold=0.2).fit(X, np.arange(300) % 3)


def test_the_boundary_is_drawn_at_the_threshold():
    model = tc.LogisticRegression(threshold=0.2).fit(X, SIGNAL > 2)
    line = tc.plot_boundaries({"": model}, X, SIGNAL > 2).axes[0].lines[0]
    np.testing.assert_allclose(model.predict_proba(line.get_xydata())[:, 1], 0.2)


def test_evaluate_on_both_command_lines(tmp_path):
    path, words = tmp_path / "model.json", [TITANIC, "--target", "Survived"]
    result = tc.train(TITANIC, "Survived", "logistic", test_size=0, threshold=0.3)
    result.model.save(path)
    assert "log loss" in both("evaluate", path, *words, "--threshold", "0.6").stdout
    for language in ("python", "r"):
        found = json.loads(command(language, "evaluate", path, *words, "--json").stdout)
        assert found == {name: result.scores[f"train_{name}"] for name in found}
    assert "the model's classes are" in both("evaluate", path, TITANIC, "--target", "Pclass").stderr


def test_tuning_prepares_each_fold_afresh_and_never_sees_the_test_rows():
    table = tc.read_table(TITANIC)
    result = tc.tune_model(table, "Survived", "knn", {"k": [1, 15]}, metric="brier", folds=3)
    rows = result.training.train_rows
    known = {name: column[rows] for name, column in table.items()}
    for tried in result.results:
        alone = tc.train(known, "Survived", "knn", test_size=0, folds=3, **tried["options"])
        assert tried["brier"] == alone.scores["cv_brier"]
    assert result.best == {"k": 15}
    assert result.scores == tc.train(table, "Survived", "knn", k=15).scores


@pytest.mark.parametrize(
    "words",
    [
        "--target species --model knn --try k=1,5 --try standardize=yes,no --try weights=distance",
        "--target species --model mlp --try hidden=2,3x2 --max-epochs 3 --metric log_loss",
        "--target 1 --model linear --optimizer gd --try learning-rate=9,0.1 --max-iter 20",
    ],
)
def test_both_languages_pick_the_same_winner(words):
    assert "best" in both("tune", IRIS, *words.split()).stdout
    ours, theirs = (
        command(side, "tune", IRIS, *words.split(), "--json") for side in ("python", "r")
    )
    assert json.loads(ours.stdout) == json.loads(theirs.stdout)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--model knn", "Give the values to try"),
        ("--model knn --try hidden=2", "has no option 'hidden'"),
        ("--model knn --try k=1 --k 3", "one that is fixed"),
        ("--model knn --try k=1 --metric rmse", "--metric must be one of accuracy"),
        ("--model perceptron --try seed=1,2 --metric brier", "cannot give brier"),
    ],
)
def test_a_mistake_in_tuning_is_named(words, cause):
    assert cause in both("tune", IRIS, "--target", "species", *words.split()).stderr

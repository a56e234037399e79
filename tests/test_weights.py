"""Weights of rows and classes: against repeated rows and scikit-learn, and in both languages."""

import json

import numpy as np
import pytest
from sklearn import linear_model, metrics
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

import twinceptron as tc
from stored import CLASSES, MODELS
from twinceptron.numerics.jobs import compiling_at_once
from twins import both, command, r

RNG = np.random.default_rng(0)
X = RNG.integers(0, 5, (90, 3)).astype(float)  # so that distances tie
SIGNAL = X[:, 0] - X[:, 1] + 2 * RNG.normal(size=90)
TWO, THREE = SIGNAL > 1, np.digitize(SIGNAL, [-1, 2])
COUNTS, SHARES = RNG.integers(0, 4, 90), RNG.uniform(0, 3, 90) * (np.arange(90) % 9 > 0)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (tc.LinearRegression(), SIGNAL),
        (tc.LinearRegression(optimizer="gd", max_iter=20), SIGNAL),
        (tc.LogisticRegression(), TWO),
        (tc.LogisticRegression(), THREE),
        (tc.LogisticRegression(), X[:, 0] > 2),
        (tc.LogisticRegression(penalty=3), THREE),
        (tc.LogisticRegression(optimizer="gd", penalty=3, max_iter=20), TWO),
        (tc.MLPClassifier(hidden=3, batch_size="full", penalty=2, max_epochs=20), THREE),
        (tc.MLPRegressor(hidden=3, batch_size="full", penalty=2, max_epochs=20), SIGNAL),
    ],
    ids=lambda each: "" if isinstance(each, np.ndarray) else repr(each),
)
def test_whole_weights_give_the_fit_of_repeated_rows(model, y):
    def results():
        outputs = model.predict_as(X, model.declared["outputs"][-1])
        errors = model.standard_errors_ if isinstance(model, tc.LogisticRegression) else None
        totals = [getattr(model, name, 0) for name in ("deviance_", "null_deviance_", "r_squared_")]
        return np.concatenate([outputs, totals, 0 if errors is None else errors], axis=None)

    model.fit(X, y, COUNTS)
    weighted = results()
    model.fit(X.repeat(COUNTS, axis=0), y.repeat(COUNTS))
    tolerance = 1e-4 if hasattr(model, "sizes_") else 1e-7  # a network's products have 20 bits
    np.testing.assert_allclose(weighted, results(), tolerance, tolerance)


@pytest.mark.parametrize("size", [1e-12, 1e12])
def test_the_size_of_the_weights_changes_no_coefficient(size):
    usual, scaled = (tc.LogisticRegression().fit(X, TWO, SHARES * by) for by in (1, size))
    np.testing.assert_allclose(scaled.coef_, usual.coef_, 1e-9)
    np.testing.assert_allclose(scaled.standard_errors_ * size**0.5, usual.standard_errors_, 1e-6)


def test_a_perceptrons_corrections_are_weighted_as_scikit_learns():
    theirs = linear_model.Perceptron(shuffle=False, max_iter=3, tol=None, eta0=0.5)
    x, weights = StandardScaler().fit_transform(X), SHARES + 0.5
    theirs.fit(x, TWO, [[0.1, 0.2, 0.3]], [0.4], weights)
    start = {"initial_weights": [0.4, 0.1, 0.2, 0.3], "bias_input": 1, "learning_rate": 0.5}
    ours = tc.Perceptron(**start, max_epochs=3).fit(x, TWO, weights)
    np.testing.assert_allclose(ours.weights_, [*theirs.intercept_, *theirs.coef_[0]])


def test_neighbours_vote_by_weight_and_keep_their_numbers():
    x, y, weights = [[9], [0], [1], [-1], [5]], list("aabab"), [0, 1, 6, 2, 1]
    model = tc.KNNClassifier(k=2, standardize=False).fit(x, y, weights)
    # The rows at 1 and -1 have half a place each: a gets 1 + 2 / 2, and b gets 6 / 2.
    assert model.predict_proba([[0]]).tolist() == [[0.4, 0.6]]
    assert model.kneighbors([[5]])[1].tolist() == [[4, 2]]
    code = "kneighbors(knn_classifier(x, y, 2, sample_weight = w), 5)$rows"
    assert r(code, x=x, y=y, w=weights).tolist() == [[5, 3]]


@pytest.mark.parametrize("kind", CLASSES)
@pytest.mark.parametrize("class_weight", ["balanced", {0: 3, 2: 0.5}])
def test_class_weights_are_scikit_learns(kind, class_weight):
    options = {"max_epochs": 3} if "max_epochs" in kind().get_params() else {}
    weights = compute_sample_weight(class_weight, THREE)
    by_class = kind(class_weight=class_weight, **options).fit(X, THREE)
    assert by_class.fingerprint() == kind(**options).fit(X, THREE, weights).fingerprint()
    assert getattr(by_class, "standard_errors_", None) is None


@pytest.mark.parametrize("kind", MODELS.values())
def test_weights_of_0_and_1_only_choose_rows(kind):
    y, some = np.where(COUNTS > 0, TWO, 2), COUNTS > 0
    assert kind().fit(X, y, some * 1).fingerprint() == kind().fit(X[some], y[some]).fingerprint()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("perceptron", {"max_epochs": 4, "trace": True, "class_weight": {"1": 2.5}}),
        ("perceptron", {"max_epochs": 4, "trace": True, "update": "batch"}),
        ("linear_regression", {}),
        ("linear_regression", {"optimizer": "gd", "batch_size": 1, "max_iter": 2, "trace": True}),
        ("logistic_regression", {"standardize": True}),
        ("logistic_regression", {"class_weight": "balanced", "penalty": 1}),
        ("logistic_regression", {"optimizer": "gd", "batch_size": 7, "max_iter": 3}),
        ("knn_classifier", {}),
        ("knn_classifier", {"weights": "distance", "class_weight": "balanced", "k": 9}),
        ("mlp_classifier", {"hidden": 3, "max_epochs": 3, "trace": True, "loss": "squared"}),
        ("mlp_regressor", {"hidden": 3, "max_epochs": 5, "early_stopping": True}),
    ],
)
def test_both_languages_save_the_same_file(kind, options, tmp_path):
    model, paths = MODELS[kind](**options), [str(tmp_path / name) for name in "ab"]
    model.fit(X, THREE, SHARES).save(paths[0])
    code = f"save_model(do.call({kind}, c(list(x, y, sample_weight = w), options)), path)"
    r(code, x=X, y=THREE, w=SHARES, options=options, path=paths[1])
    assert json.loads((tmp_path / "a").read_text()) == json.loads((tmp_path / "b").read_text())
    output = model.declared["outputs"][-1]
    theirs = r("model_output(load_model(path), x, kind)", path=paths[0], x=X, kind=output)
    assert tc.load(paths[1]).predict_as(X, output).tolist() == theirs.tolist()
    with compiling_at_once():
        assert model.fit(X, THREE, SHARES).fingerprint() == tc.load(paths[0]).fingerprint()


@pytest.mark.parametrize("kind", [tc.Perceptron, tc.MLPClassifier])
def test_a_later_epoch_keeps_the_scale_of_the_first_weights(kind):
    first = kind().partial_fit(X, TWO, sample_weight=SHARES)
    code = (
        f"fingerprint(partial_fit({kind.kind}(x, y, max_epochs = 1, sample_weight = w), x, y, v))"
    )
    ours = first.partial_fit(X, TWO, sample_weight=COUNTS).fingerprint()
    assert r(code, x=X, y=TWO, w=SHARES, v=COUNTS) == ours


def test_the_measures_are_weighted():
    model = tc.LogisticRegression().fit(X, TWO)
    chances, found = (
        model.predict_proba(X)[:, 1],
        tc.evaluate_model(model, X, TWO, sample_weight=SHARES),
    )
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(TWO, chances, sample_weight=SHARES))
    assert found["f1"] == pytest.approx(metrics.f1_score(TWO, chances > 0.5, sample_weight=SHARES))
    assert found["accuracy"] == pytest.approx(model.score(X, TWO, SHARES))


def test_both_command_lines_weigh_the_fit_and_the_measures(tmp_path):
    tc.write_table({"a": X[:, 0], "n": COUNTS, "y": TWO}, file := tmp_path / "counts.csv")
    words = [file, "--target", "y", "--sample-weight", "n"]
    fitting = ["--model", "logistic", "--test-size", "0", "--save", tmp_path / "model.json"]
    assert "rows of weight 0" in both("train", *words, *fitting, "--class-weight", "true=2").stdout
    report = json.loads(command("r", "train", *words, *fitting, "--json").stdout)
    assert (report["features"], np.sum(report["confusion"])) == (["a"], COUNTS.sum())
    assert f"{report['train_auc']:.4f}" in both("evaluate", fitting[-1], *words).stdout
    assert "knn" in both("compare", *words, "--class-weight", "balanced", "--folds", "2").stdout


@pytest.mark.parametrize(
    ("options", "weights", "cause"),
    [
        ({}, [1, 2], "a number for each of the 3 rows"),
        ({}, ["a", "b", "c"], "a number for each"),
        ({}, [1, -1, 1], "negative or huge in row 2"),
        ({}, [1, 1, None], "negative or huge in row 3"),
        ({}, [0, 0, 0], "every sample_weight is zero"),
        ({}, [1, 0, 1], "only one class"),
        ({}, "n", "needs a data frame"),
        ({"class_weight": {"7": 2}}, None, "'7', not one of '0', '1'"),
        ({"class_weight": {"1": 0}}, None, "a positive weight"),
    ],
)
def test_bad_weights_are_named(options, weights, cause):
    with pytest.raises(tc.InputError, match=cause):
        tc.LogisticRegression(**options).fit([[1], [2], [3]], [0, 1, 0], weights)
    code = "do.call(logistic_regression, c(list(1:3, c(0, 1, 0), sample_weight = w), options))"
    said = r(f"tryCatch({code}, error = conditionMessage)", w=weights, options=options)
    assert cause in said[0]

"""What every model promises: clear errors, labels, scikit-learn's protocol, fair accuracy."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import datasets, linear_model, neighbors, neural_network
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import twinceptron as tc
from stored import CLASSES, FIXTURES, MODELS, read_cases

IRIS_X, IRIS_Y = datasets.load_iris(return_X_y=True)
each_model = pytest.mark.parametrize("model", MODELS.values())
each_classifier = pytest.mark.parametrize("model", CLASSES)


def expected_failures(model):
    why_not_repeats = {
        "perceptron": "a weight makes one correction larger, where copies get a turn each",
        "knn_classifier": "a weight makes one vote larger, where copies take several of k places",
        "mlp_classifier": "copies of a row make more batches, and so more steps",
        "mlp_regressor": "copies of a row make more batches, and so more steps",
    }
    names = [f"check_sample_weight_equivalence_on_{each}_data" for each in ("dense", "sparse")]
    failures = (
        dict.fromkeys(names, why_not_repeats[model.kind]) if model.kind in why_not_repeats else {}
    )
    if isinstance(model, tc.KNNClassifier):
        failures["check_classifiers_train"] = "a tied vote goes to the nearer class, not the first"
    return failures


@parametrize_with_checks(
    [
        *(model() for model in MODELS.values()),
        tc.LinearRegression(optimizer="gd"),
        tc.LogisticRegression(optimizer="gd"),
    ],
    expected_failed_checks=expected_failures,
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("case", read_cases("bad_input.json"), ids=lambda case: case["says"])
def test_bad_input_is_named(case):
    for kind in case.get("models", [model.kind for model in CLASSES]):
        with pytest.raises(tc.InputError, match=case["says"]):
            MODELS[kind](**case.get("options", {})).fit(
                case.get("x", [[0], [1]]), case.get("y", [0, 1])
            )


@each_model
def test_a_failed_fit_loses_nothing(model):
    fitted = model().fit(IRIS_X, IRIS_Y)
    before = fitted.fingerprint()
    for x, y, cause in [([], [], "no rows"), (IRIS_X[:, :2], IRIS_Y[1:], "lengths must match")]:
        with pytest.raises(tc.InputError, match=cause):
            fitted.fit(x, y)
    assert (fitted.fingerprint(), fitted.n_features_in_) == (before, 4)


@pytest.mark.parametrize("case", read_cases("labels.json"), ids=str)
def test_classes_have_one_order(case):
    x = np.eye(len(case["labels"]))
    model = tc.Perceptron().fit(x, case["labels"])
    assert model.predict(x).tolist() == case["labels"]
    positive = f" (positive: {case['order'][1]})" * (len(x) == 2)
    assert f"Classes: {', '.join(case['order'])}{positive}\n" in model.summary()


@each_model
def test_any_container_gives_the_same_model_and_is_left_alone(model):
    frame = pd.DataFrame(IRIS_X, columns=list("abcd"))
    holders = [
        IRIS_X.copy(),
        IRIS_X.tolist(),
        np.asfortranarray(IRIS_X),
        frame,
        pl.DataFrame(frame.to_dict("list")),
    ]
    state = np.random.get_state()[1:3]
    assert len({model().fit(x, IRIS_Y).fingerprint() for x in holders}) == 1
    np.testing.assert_array_equal(holders[0], IRIS_X)
    np.testing.assert_equal(np.random.get_state()[1:3], state)
    fitted = model().fit(frame, IRIS_Y)
    reordered = frame[list("dcba")].assign(extra="ignored")
    np.testing.assert_array_equal(fitted.predict(reordered), fitted.predict(IRIS_X))


@each_model
def test_a_rows_prediction_ignores_the_rows_beside_it(model):
    fitted = model().fit(np.column_stack([IRIS_X, np.full(150, 0.1)]), IRIS_Y)  # one is constant
    methods = [name for name in ("predict_proba", "decision_function") if hasattr(model, name)]
    output = getattr(fitted, [*methods, "predict"][0])
    x = np.column_stack([IRIS_X, np.full(150, 0.1)])
    crowd = output(np.vstack([x[::15], x * 1e12, np.zeros((60_000, 5))]))
    assert np.isfinite(crowd).all()
    np.testing.assert_array_equal(np.concatenate([output([row]) for row in x[::15]]), crowd[:10])


@each_model
def test_pipelines_parallel_searches_and_pickles(model):
    grid = {f"{model.__name__.lower()}__standardize": [True, False]}
    search = GridSearchCV(
        make_pipeline(StandardScaler(), model()), grid, n_jobs=2, cv=StratifiedKFold(3)
    )
    best = search.fit(IRIS_X, IRIS_Y).best_estimator_
    assert search.best_score_ > 0.85
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(best)).predict(IRIS_X), best.predict(IRIS_X)
    )


def real_table(name):
    if name != "titanic":
        return getattr(datasets, f"load_{name}")(return_X_y=True)
    table = pd.get_dummies(pd.read_csv(FIXTURES / "data/titanic.csv").dropna())
    return table.drop(columns="Survived").to_numpy(float), table["Survived"].to_numpy()


PEERS = {
    tc.Perceptron: linear_model.Perceptron(),
    tc.LogisticRegression: linear_model.LogisticRegression(),
    tc.KNNClassifier: neighbors.KNeighborsClassifier(),
    tc.MLPClassifier: neural_network.MLPClassifier(random_state=0),
}


@each_classifier
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", ["iris", "wine", "titanic", "breast_cancer", "digits"])
def test_defaults_are_as_accurate_as_scikit_learns(name, model):
    x, y = real_table(name)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    theirs = cross_val_score(make_pipeline(StandardScaler(), PEERS[model]), x, y, cv=folds)
    assert cross_val_score(model(), x, y, cv=folds).mean() >= theirs.mean() - 0.015


def test_a_categorical_column_is_a_factor_and_dates_are_refused():
    frame = pd.DataFrame(
        {"deck": pd.Categorical([1, 2, 3]), "day": pd.date_range("2020", periods=3)}
    )
    model = tc.Perceptron().fit(frame[["deck"]], [0, 1, 0])
    assert model.input_names_ == ["deck=1", "deck=2", "deck=3"]
    assert model.predict(frame).tolist() == [0, 1, 0]
    with pytest.raises(tc.InputError, match="column day holds dates"):
        model.fit(frame, [0, 1, 0])


@each_model
def test_x_may_be_a_capital_and_a_dict_may_follow_an_array(model):
    fitted = model().fit(X=IRIS_X, y=IRIS_Y)
    assert fitted.fingerprint() == model().fit(x=IRIS_X, y=IRIS_Y).fingerprint()
    assert fitted.score(X=IRIS_X, y=IRIS_Y) > 0.85
    expected = fitted.predict(X=IRIS_X)
    for names in ("abcd", ["x1", "x2", "x3", "x4"], range(4)):
        np.testing.assert_array_equal(
            fitted.predict(dict(zip(names, IRIS_X.T, strict=True))), expected
        )
    assert fitted.predict(dict(zip("abcd", IRIS_X[0], strict=True))) == expected[:1]
    with pytest.raises(tc.InputError, match="by position"):
        fitted.predict(dict(zip(["x2", "x1", "x3", "x4"], IRIS_X.T, strict=True)))


@pytest.mark.parametrize(
    ("call", "ours"),
    [
        (lambda: tc.MLPClassifier(hidden_layer_sizes=(4,)), "use hidden "),
        (lambda: tc.MLPRegressor(random_state=1), "use seed "),
        (lambda: tc.KNNClassifier(n_neighbors=3), "use k "),
        (lambda: tc.KNNClassifier().set_params(n_neighbors=3), "use k "),
        (lambda: tc.Perceptron(epochs=3), "use max_epochs "),
        (lambda: tc.LogisticRegression(epochs=3), "use max_iter "),
        (lambda: tc.LogisticRegression(C=3), "use penalty .*1 / C"),
        (lambda: tc.LogisticRegression(tol=3), "it has batch_size, class_weight"),
        (lambda: tc.train_gate("AND", eta=3), "use learning_rate "),
        (lambda: tc.train("absent.csv", 1, "mlp", solver="sgd"), "use optimizer "),
        (lambda: tc.read_table("absent.csv", sep=";"), "it has .*separator"),
    ],
)
def test_an_option_under_another_name_is_named(call, ours):
    with pytest.raises(tc.InputError, match=ours):
        call()

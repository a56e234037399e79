"""Categories that stay codes, and logistic regression without a Hessian."""

import json
import tracemalloc

import numpy as np
import pytest

import twinceptron as tc
from modes import MODES, running_in
from stored import MODELS
from twinceptron.plan.applying import input_matrix
from twins import assert_same_bits, r


def table_of(rows, *levels):
    rng = np.random.default_rng([rows, *levels])
    table = {"year": 2000 + rng.normal(size=rows)}
    signal = table["year"] - 2000 + rng.logistic(size=rows)
    for count in levels:
        codes = np.minimum(rng.geometric(3 / (count + 3), rows) - 1, count - 1)
        table[f"of{count}"] = np.char.add("l", codes.astype(str))
        signal += rng.normal(size=count)[codes] / 2
    return table | {"size": rng.exponential(size=rows)}, signal


def matrix_of(rows, columns):
    rng = np.random.default_rng([rows, columns])
    x = rng.normal(size=(rows, columns))
    return x.cumsum(axis=1), x[:, :3].sum(axis=1) + rng.logistic(size=rows)


FEW, MANY, WIDE = table_of(6000, 2, 5, 45), table_of(2500, 4, 300), matrix_of(2100, 130)
NESTED = FEW[0] | {"again": np.char.replace(FEW[0]["of45"], "l1", "l")}, FEW[1]
CASES = [
    ("perceptron", FEW, [0], {"max_epochs": 2}),
    ("perceptron", MANY, [-1, 1], {"max_epochs": 1, "shuffle": False}),
    ("perceptron", FEW, [0], {"max_epochs": 1, "standardize": False, "class_weight": "balanced"}),
    ("linear_regression", FEW, None, {}),
    ("linear_regression", MANY, None, {}),
    ("linear_regression", NESTED, None, {}),
    ("logistic_regression", FEW, [0], {}),
    ("logistic_regression", FEW, [-1, 1], {"penalty": 2, "class_weight": "balanced"}),
    ("logistic_regression", NESTED, [0], {}),
    ("logistic_regression", table_of(41000, 9), [0], {}),
    ("logistic_regression", MANY, [0], {}),
    ("logistic_regression", MANY, [-1, 1], {"penalty": 1}),
    ("logistic_regression", WIDE, [-1, 1], {}),
    ("logistic_regression", matrix_of(600, 260), [0], {"penalty": 5, "class_weight": "balanced"}),
    ("logistic_regression", matrix_of(40, 300), [0], {}),
]
each_case = pytest.mark.parametrize(("kind", "data", "cuts", "options"), CASES)


def targets(signal, cuts):
    return signal if cuts is None else np.digitize(signal, cuts)


@each_case
def test_the_bits_are_the_same_in_numpy_compiled_and_in_r(kind, data, cuts, options, tmp_path):
    x, y, model = data[0], targets(data[1], cuts), MODELS[kind](**options)
    code = (
        f"save_model(m <- do.call({kind}, c(list(x, y), options)), path); model_output(m, x, out)"
    )
    output = model.declared["outputs"][-1]
    theirs = r(code, x=x, y=y, options=options, path=str(tmp_path / "r"), out=output)
    for mode in MODES:
        with running_in(mode):
            model.fit(x, y).save(tmp_path / "python")
            assert_same_bits(model.predict_as(x, output), theirs)
        ours, saved = (json.loads((tmp_path / name).read_text()) for name in ("python", "r"))
        assert ours == saved


@each_case
def test_the_fit_is_that_of_the_one_hot_matrix_and_a_hessian(kind, data, cuts, options):
    y = targets(data[1], cuts)
    model = MODELS[kind](**options).fit(data[0], y)
    matrix = input_matrix(model.plan_, data[0], [])
    assert_same_bits(model.predict(data[0]), model.predict(matrix))
    if kind == "perceptron":
        plain = tc.Perceptron(**options).fit(matrix, y)
        assert_same_bits(model.history_, plain.history_)
        return
    plain = MODELS[kind](**options, standard_errors=True).fit(matrix, y)
    output = model.declared["outputs"][-1]
    np.testing.assert_allclose(*(m.predict_as(matrix, output) for m in (model, plain)), 0, 1e-5)
    assert len(model.left_out_) == len(plain.left_out_)
    if model.standard_errors_ is not None:
        np.testing.assert_allclose(model.standard_errors_, plain.standard_errors_, 1e-6)


def test_many_weights_get_errors_only_on_request_and_runaways_are_still_named():
    usual, asked = (
        tc.LogisticRegression(standard_errors=s).fit(MANY[0], MANY[1] > 0) for s in (None, True)
    )
    assert usual.standard_errors_ is None and asked.standard_errors_.any()
    assert usual.notes_[0] == asked.notes_[0] and "standard_errors asks" in usual.notes_[1]


@pytest.mark.parametrize("kind", ["perceptron", "linear_regression", "logistic_regression"])
def test_memory_follows_the_cells(kind):
    table, signal = table_of(100_000, 1000)
    model = MODELS[kind](**({"max_epochs": 1} if kind == "perceptron" else {}))
    with running_in("compiled"):
        model.fit(MANY[0], MANY[1] > 0)  # so that compiling is not counted
        tracemalloc.start()
        model.fit(table, signal > 0).predict(table)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 100e6  # the one-hot matrix is 800 MB


@pytest.mark.parametrize(("columns", "k"), [(3, 1), (12, 5), (12, 40)])
def test_neighbours_among_many_equal_rows(columns, k):
    rng = np.random.default_rng(columns)
    x, y = (rng.random((6000, columns)) < 0.1) * 1.0, rng.integers(0, 3, 6000)
    model, queries = tc.KNNClassifier(k=k).fit(x, y), np.vstack([x[:200], x[:9] + 0.5])
    code = (
        "m <- knn_classifier(x, y, k); list(predict(m, new, 'prob'), kneighbors(m, new)$rows - 1)"
    )
    theirs = r(code, x=x, y=y, k=k, new=queries)
    assert_same_bits([model.predict_proba(queries), model.kneighbors(queries)[1]], theirs)

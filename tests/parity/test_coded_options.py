"""Coded rows under formulas, standardising, gradient descent and the perceptron's batch."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import twinceptron as tc
from modes import MODES, running_in
from stored import MODELS
from twinceptron.plan.applying import encoded_matrix, input_matrix
from twinceptron.plots.plane import medians_of
from twinceptron.plots.suited import model_figures
from twins import assert_same_bits, r


def table_of(rows, levels, classes):
    """`near` is all but `size`; `band` groups the levels of `many`; some pairs never meet."""
    rng = np.random.default_rng([rows, levels])
    many, few = rng.integers(0, levels, rows), rng.integers(0, 3, rows)
    size, year = rng.exponential(size=rows), 2000.0 + rng.integers(0, 12, rows)
    signal = rng.normal(size=levels)[many] * (1 + size) / 3 + rng.logistic(size=rows)
    codes = {"many": many, "few": few, "band": many // 9, "lean": np.where(many < 3, 0, few)}
    return {name: np.char.add("l", own.astype(str)) for name, own in codes.items()} | {
        "flag": np.where(rng.random(rows) < 0.4, "yes", "no"),
        "size": size,
        "year": year,
        "near": size + rng.normal(size=rows) * 1e-7,
        "count": rng.integers(1, 4, rows) * 1.0,
        "y": np.digitize(signal, [0] if classes == 2 else [-1, 1]) if classes else signal,
    }


PLAIN, SLOPES = "y ~ size + many + flag + few", "y ~ many * size + flag"
DESCENT = {"optimizer": "gd", "max_iter": 3}
CASES = [
    (0, "linear_regression", SLOPES, {}),
    (0, "linear_regression", "y ~ many * year", {}),
    (0, "linear_regression", "y ~ many * lean", {}),
    (0, "linear_regression", "y ~ many + many:flag:sqrt(size) + band", {"standardize": True}),
    (0, "linear_regression", "y ~ many + year + I(year^2)", {}),
    (0, "linear_regression", "y ~ size + many + near + band", {}),
    (0, "linear_regression", "y ~ many * size + many:near", {}),
    (0, "linear_regression", PLAIN, DESCENT),
    (
        0,
        "linear_regression",
        SLOPES,
        DESCENT | {"batch_size": 1, "max_iter": 1, "learning_rate": 1e-4},
    ),
    (0, "linear_regression", PLAIN, DESCENT | {"standardize": False, "batch_size": 700}),
    (2, "logistic_regression", SLOPES, {}),
    (2, "logistic_regression", "y ~ many + size + near + band", {}),
    (2, "logistic_regression", PLAIN, {"standardize": True}),
    (2, "logistic_regression", "y ~ many * year + many:few", {}),
    (3, "logistic_regression", SLOPES, {"standardize": True, "penalty": 2}),
    (3, "logistic_regression", SLOPES, DESCENT | {"batch_size": 50, "penalty": 3}),
    (2, "logistic_regression", PLAIN, DESCENT | {"class_weight": "balanced", "trace": True}),
    (2, "perceptron", SLOPES, {"max_epochs": 1}),
    (2, "perceptron", PLAIN, {"max_epochs": 3, "update": "batch"}),
    (3, "perceptron", PLAIN, {"max_epochs": 3, "update": "batch", "standardize": False}),
    (2, "perceptron", PLAIN, {"max_epochs": 1, "rounding": 2, "shuffle": False}),
]
each_case = pytest.mark.parametrize(("classes", "kind", "formula", "options"), CASES)


@each_case
def test_the_bits_are_the_same_in_numpy_compiled_and_in_r(
    classes, kind, formula, options, tmp_path
):
    table, model = table_of(6200, 45, classes), MODELS[kind](formula=formula, **options)
    weights = None if kind == "perceptron" else table["count"]
    code = """
        m <- do.call(kind, c(list(x, formula = formula, sample_weight = weights), options))
        save_model(m, path)
        model_output(m, x, out)"""
    output, path = model.declared["outputs"][-1], str(tmp_path / "r")
    given = {"formula": formula, "weights": weights, "options": options, "out": output}
    theirs = r(code, kind=kind, x=table, path=path, **given)
    for mode in MODES:
        with running_in(mode):
            model.fit(table, sample_weight=weights).save(tmp_path / "python")
            assert model.plan_.is_worth_codes(6200)
            assert_same_bits(model.predict_as(table, output), theirs)
        ours, saved = (json.loads((tmp_path / name).read_text()) for name in ("python", "r"))
        assert ours == saved


@each_case
def test_the_fit_is_that_of_the_one_hot_matrix(classes, kind, formula, options):
    table = table_of(6200, 45, classes)
    model = MODELS[kind](formula=formula, **options).fit(table)
    matrix, output = input_matrix(model.plan_, table, []), model.declared["outputs"][-1]
    is_newton = kind != "perceptron" and "optimizer" not in options
    plain = MODELS[kind](**options, **{"standard_errors": True} if is_newton else {})
    plain.fit(matrix, table["y"])
    outputs = model.predict_as(table, output), plain.predict_as(matrix, output)
    np.testing.assert_allclose(*outputs, 0, 1e-5 if is_newton else 1e-11)
    if kind == "perceptron" and formula == PLAIN:
        assert_same_bits(model.history_, plain.history_)
    if is_newton and model.standard_errors_ is not None:
        assert len(model.left_out_) == len(plain.left_out_)
        np.testing.assert_allclose(model.standard_errors_, plain.standard_errors_, 1e-6)


def test_coded_terms_are_those_of_model_matrix():
    table = table_of(300, 7, 0)
    for right in ("many * size + flag", "few:flag + log(size):many", "flag:few:I(year^2) + few"):
        plan = tc.LinearRegression(formula=f"y ~ {right}").fit(table).plan_
        theirs = r(
            "unname(model.matrix(as.formula(f), data.frame(x))[, -1])", f=f"y~{right}", x=table
        )
        np.testing.assert_allclose(input_matrix(plan, table, []), theirs, 1e-14)


def test_more_rows_and_a_trace_meet_codes_too():
    table = table_of(6200, 45, 2)
    y, x = table["y"], {name: table[name] for name in ("many", "size")}
    model = tc.Perceptron(max_epochs=1).fit(x, y)
    matrix = input_matrix(model.plan_, x, [])
    plain = tc.Perceptron(max_epochs=1, trace=True).fit(matrix, y)
    traced = tc.Perceptron(max_epochs=1, trace=True).fit(x, y)
    assert_same_bits(traced.trace_.parts, plain.trace_.parts)
    theirs = r("partial_fit(perceptron(x, y, max_epochs = 1), x, y)$weights", x=x, y=y)
    assert_same_bits(model.partial_fit(x, y).weights_, theirs)
    assert_same_bits(plain.partial_fit(matrix, y).weights_, theirs)

    model = tc.LogisticRegression(**DESCENT).fit(x, y)
    code = (
        "unname(cost_and_gradient(logistic_regression(x, y, optimizer = 'gd', max_iter = 3), x, y))"
    )
    assert_same_bits(list(model.cost_and_gradient(x, y)), r(code, x=x, y=y))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("linear", {"formula": SLOPES}),
        ("logistic", {"formula": PLAIN, **DESCENT}),
        ("perceptron", {"formula": PLAIN, "max_epochs": 1}),
        ("mlp", {"formula": PLAIN, "max_epochs": 1, "hidden": 2}),
    ],
)
def test_the_figures_of_coded_rows(kind, options):
    table = table_of(7000, 45, 0 if kind == "linear" else 2)
    result = tc.train(table, None, kind, **options)
    ours = model_figures(result.model, *map(result.rows, (result.train_rows, result.test_rows)))
    code = """
        result <- do.call(train, c(list(data.frame(table), NULL, kind), options))
        model_figures(result$model, training_rows(result), training_rows(result, result$test_rows))
    """
    assert_same_bits(ours, r(code, table=table, kind=kind, options=options))


def test_medians_of_coded_rows():
    table = table_of(6200, 45, 0)
    table |= {"few": np.array(list("abcc" * 1550)), "lean": np.array(list("abccc" * 1240))}
    plan = tc.LinearRegression(formula=f"{PLAIN} + lean").fit(table).plan_
    expected = np.median(input_matrix(plan, table, []), axis=0)
    assert_same_bits(medians_of(encoded_matrix(plan, table)), expected)
    assert {0, 0.5, 1} < set(expected)


@pytest.mark.parametrize(
    ("kind", "formula", "options"),
    [
        ("linear_regression", "y ~ many + few * size + year + I(year^2) + band", {}),
        ("linear_regression", SLOPES, DESCENT | {"batch_size": 100}),
        ("logistic_regression", SLOPES, {"standardize": True}),
        ("logistic_regression", PLAIN, DESCENT),
        ("perceptron", SLOPES, {"max_epochs": 2, "update": "batch"}),
    ],
)
def test_memory_follows_the_cells(kind, formula, options):
    table, model = pd.DataFrame(table_of(200_000, 600, 2)), MODELS[kind](formula=formula, **options)
    with running_in("compiled"):
        model.fit(table_of(6200, 45, 2))  # so that compiling is not counted
        tracemalloc.start()
        model.fit(table).predict(table)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 150e6  # the one-hot matrix is 1 GB or more


def test_so_does_that_of_a_report_and_its_figures():
    table = pd.DataFrame(table_of(200_000, 600, 2))
    result = tc.train(table, None, "logistic", formula=PLAIN, **DESCENT)
    tracemalloc.start()
    result.to_dict()
    model_figures(result.model, *map(result.rows, (result.train_rows, result.test_rows)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6  # most is the mesh, whatever the rows; the one-hot matrix is 780 MB

"""Logistic regression against R's glm, scikit-learn and numerical gradients."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression as TheirLogistic
from sklearn.preprocessing import scale

import twinceptron as tc
from twins import r

GLM = """
fit <- glm(y ~ x, family = binomial, control = list(epsilon = 1e-14, maxit = 200))
fit <- glm(y ~ x, family = binomial, start = coef(fit))  # its errors lag one step behind
list(table = unname(coef(summary(fit))), totals = c(deviance(fit), fit$null.deviance, AIC(fit)))
"""


def awkward_table(kind, rows):
    rng = np.random.default_rng(rows)
    x = rng.normal(size=(rows, 4))
    y = rng.random(rows) < 1 / (1 + np.exp(-x @ [1, -0.5, 0.3, 0.8] - 0.4))
    if kind == "scaled":
        x = x * [1e-6, 1e7, 1, 30] + [0, 5e7, 2000, 1e5]
    elif kind == "correlated":
        x[:, 1] = x[:, 0] + x[:, 1] / 10_000
    elif kind == "squared years":
        x[:, 0] = (2005 + 8 * x[:, 0]).round()
        x[:, 1] = x[:, 0] ** 2
    elif kind == "discrete":
        x = (x > 0.5) + 0.0
    return x, y


@pytest.mark.parametrize("rows", [200, 40_000])
@pytest.mark.parametrize("kind", ["plain", "scaled", "correlated", "squared years", "discrete"])
def test_it_agrees_with_glm(kind, rows):
    x, y = awkward_table(kind, rows)
    model, glm = tc.LogisticRegression().fit(x, y), r(f"suppressWarnings({{{GLM}}})", x=x, y=y)
    table = model.coefficients()
    assert (model.notes_, model.converged_) == ([], True)
    np.testing.assert_allclose(table["estimate"], glm["table"][:, 0], rtol=1e-8)
    np.testing.assert_allclose(table["std_error"], glm["table"][:, 1], rtol=1e-6)
    np.testing.assert_allclose(table["z"], glm["table"][:, 2], rtol=1e-6)
    np.testing.assert_allclose(table["p"], glm["table"][:, 3], rtol=1e-4, atol=1e-100)
    np.testing.assert_allclose([model.deviance_, model.null_deviance_, model.aic_], glm["totals"])


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("penalty", [None, 0.5, 30])
def test_it_agrees_with_scikit_learn(penalty, classes):
    rng = np.random.default_rng(classes)
    x = rng.normal(size=(400, 3))
    y = (x @ rng.normal(size=(3, classes)) + rng.gumbel(size=(400, classes))).argmax(axis=1)
    x = x * [1, 100, 0.01] + 5
    theirs = TheirLogistic(alpha=penalty or 0, solver="newton-cg", tol=1e-12).fit(scale(x), y)
    ours = tc.LogisticRegression(penalty=penalty).fit(x, y)
    np.testing.assert_allclose(ours.predict_proba(x), theirs.predict_proba(scale(x)), atol=1e-8)
    scores = x @ ours.coef_.T + ours.intercept_
    np.testing.assert_allclose(scores.squeeze(), ours.decision_function(x), atol=1e-9)


def test_gradient_and_multinomial_errors_match_numerical_derivatives():
    x, y = load_iris(return_X_y=True)
    x = x[:, :1] - 5
    model = tc.LogisticRegression().fit(x, y)
    at = np.array([0.3, -0.2, 0.1, 0.5])
    numerical = approx_fprime(at, lambda weights: model.cost_and_gradient(x, y, weights)[0])
    np.testing.assert_allclose(model.cost_and_gradient(x, y, at)[1].ravel(), numerical, atol=1e-6)
    hessian = approx_fprime(
        model.weights_.ravel(), lambda w: 150 * model.cost_and_gradient(x, y, w)[1].ravel()
    )
    errors = np.sqrt(np.diag(np.linalg.inv(hessian)))
    np.testing.assert_allclose(model.standard_errors_.ravel(), errors, rtol=1e-5)


@pytest.mark.parametrize("start", ["zeros", [-0.03, 0.01], [-400, 500]])
def test_there_is_no_hidden_penalty_from_any_start(start):
    model = tc.LogisticRegression(initial_weights=start)
    model.fit(np.arange(1, 7)[:, None], [0, 0, 1, 0, 1, 1])
    assert model.coef_[0, 0] == pytest.approx(1.214028, abs=1e-6)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([[1], [2], [8], [9]], [0, 0, 1, 1]),
        tc.gate_data("AND"),
        ([[1], [2], [5], [5], [8], [9]], [0, 0, 0, 1, 1, 1]),
        load_iris(return_X_y=True),
    ],
)
def test_separation_gets_a_mild_penalty_and_a_note(x, y):
    with pytest.warns(tc.Note, match="separation"):
        model = tc.LogisticRegression().fit(x, y)
    assert (model.penalty_, model.standard_errors_, model.converged_) == (0.1, None, True)
    assert np.abs(model.weights_).max() < 100
    assert model.score(x, y) >= (1 if len(y) == 4 else 0.66)


def test_one_rare_separating_column_is_found_among_many_rows():
    x, y = awkward_table("plain", 50_000)
    rare = np.zeros(len(y))
    rare[np.flatnonzero(y)[[1, 3]]] = 1
    assert "separation" in tc.LogisticRegression().fit(np.column_stack([x, rare]), y).notes_[0]


@pytest.mark.parametrize("rows", [200, 40_000])
def test_a_far_outlier_on_its_own_side_changes_nothing(rows):
    x, y = awkward_table("plain", rows)
    plain = tc.LogisticRegression().fit(x, y)
    model = tc.LogisticRegression().fit(np.vstack([[999_999_999, 0, 0, 0], x]), np.append(True, y))
    np.testing.assert_allclose(model.weights_, plain.weights_, rtol=1e-9)
    np.testing.assert_allclose(model.standard_errors_, plain.standard_errors_, rtol=1e-6)


def test_a_single_overlap_is_not_separation():
    x = np.arange(5000.0)[:, None]
    y = (x[:, 0] > 2500) ^ np.isin(x[:, 0], [2500, 2501])
    assert tc.LogisticRegression().fit(x, y).penalty_ == 0


def test_redundant_columns_are_named_and_left_out():
    x, y = awkward_table("plain", 200)
    table = {"a": x[:, 0], "day": (x[:, 1] > 0) + 0.0, "b": x[:, 2]}
    more = table | {"night": 1 - table["day"], "same": x[:, 0] * 0 + 0.1, "sum": x[:, 0] + x[:, 2]}
    model = tc.LogisticRegression().fit(more, y)
    assert model.left_out_ == ["night", "same", "sum"]
    assert "night" in model.summary().splitlines()[3]
    plain = tc.LogisticRegression().fit(table, y)
    np.testing.assert_array_equal(model.predict_proba(more), plain.predict_proba(table))
    assert model.aic_ == plain.aic_


def test_more_columns_than_rows_all_count():
    x = np.random.default_rng(0).normal(size=(20, 60))
    model = tc.LogisticRegression().fit(x, x[:, -1] > 0)
    assert (model.left_out_, np.abs(model.coef_).argmax()) == ([], 59)


def test_a_huge_wrong_score_costs_its_size():
    model = tc.LogisticRegression().fit([[1], [2], [3]], [0, 1, 0])
    assert model.cost_and_gradient([[800]], [0], [0, 1])[0] == 800

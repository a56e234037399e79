"""Least squares against lm and exact fractions, and gradient descent against a plain loop."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

import twinceptron as tc
from twins import FIXTURES, both, r

RNG = np.random.default_rng(0)
X = RNG.normal(size=(23, 3))
Y = X @ [1, -2, 0.5] + RNG.normal(size=23)
KINDS = [(tc.LinearRegression, Y), (tc.LogisticRegression, (Y > 0) * 1)]
each_kind = pytest.mark.parametrize(("kind", "y"), KINDS, ids=["linear", "logistic"])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("table", "target"),
    [
        ("longley", "Employed"),
        ("mtcars", "mpg"),
        ("transform(warpbreaks, wool = paste(wool), tension = paste(tension))", "breaks"),
        ("with(cars, data.frame(dist, outer(speed, 1:5, `^`)))", "dist"),
        ("transform(trees, twice = 2 * Girth, one = 1, Volume = Volume + 1e6)", "Volume"),
    ],
)
def test_least_squares_agrees_with_lm(table, target, standardize):
    code = f"summary(lm({target} ~ ., {table}))[c('coefficients', 'sigma', 'r.squared')]"
    theirs, x = r(code), r(table)
    y = x.pop(target)
    model = tc.LinearRegression(standardize=standardize).fit(x, y)
    ours = np.column_stack(list(model.coefficients().values())[1:])
    np.testing.assert_allclose(ours[~np.isnan(ours[:, 1])], theirs["coefficients"], rtol=1e-7)
    assert model.score(x, y) == pytest.approx(theirs["r.squared"][0]) == model.r_squared_
    assert f"error {theirs['sigma'][0]:.6g} on" in model.summary()


def test_a_badly_conditioned_fit_agrees_with_exact_fractions():
    years, y = np.arange(2000, 2030), RNG.integers(0, 99, 30)
    x = years[:, None] ** np.arange(4)
    rows = np.vectorize(Fraction)(np.column_stack([x, y]).astype(object))
    system = np.column_stack([rows[:, :4].T @ rows, np.eye(4, dtype=int).astype(object)])
    for at in range(4):  # Gauss and Jordan's elimination
        pivot = system[at] / system[at, at]
        system = system - np.outer(system[:, at], pivot)
        system[at] = pivot
    variance = ((rows[:, :4] @ system[:, 4] - rows[:, 4]) ** 2).sum() / 26
    model = tc.LinearRegression().fit(x[:, 1:], y)
    np.testing.assert_allclose(model.weights_, system[:, 4].astype(float), rtol=1e-7)
    errors = np.sqrt((system[:, 5:].diagonal() * variance).astype(float))
    np.testing.assert_allclose(model.standard_errors_, errors, rtol=1e-7)


def test_no_more_rows_than_weights_and_a_constant_target():
    model = tc.LinearRegression().fit(X[:3], Y[:3])
    np.testing.assert_allclose(model.predict(X[:3]), Y[:3])
    assert (model.standard_errors_, model.left_out_) == (None, ["x3"])
    assert tc.LinearRegression().fit(X, np.full(23, 0.1)).r_squared_ is None


@each_kind
@pytest.mark.parametrize("size", ["full", 5, 1])
def test_each_step_is_that_of_a_plain_loop(kind, y, size):
    weights, inputs, steps = np.array([0.1, 0.2, -0.3, 0.4]), np.column_stack([np.ones(23), X]), []
    options = {"learning_rate": 0.05, "batch_size": size, "max_iter": 3, "trace": True}
    model = kind(optimizer="gd", initial_weights=weights, **options).fit(X, y)
    size = 23 if size == "full" else size
    for start in [*range(0, 23, size)] * 3:
        rows = slice(start, start + size)
        outputs = (expit if kind is tc.LogisticRegression else np.asarray)(inputs[rows] @ weights)
        gradient = (outputs - y[rows]) @ inputs[rows] / len(outputs)
        steps.append([gradient, weights, weights := weights - 0.05 * gradient])
    traced = np.stack([model.trace_[name] for name in ("gradient", "before", "after")], axis=1)
    np.testing.assert_allclose(traced, steps, atol=1e-13)
    np.testing.assert_allclose(model.weights_.ravel(), weights, atol=1e-13)
    assert model.history_["cost"][3:] == pytest.approx([model.cost_and_gradient(X, y)[0]])
    assert model.fingerprint() == model.set_params(trace=False).fit(X, y).fingerprint()


@each_kind
def test_the_gradient_is_the_numerical_one(kind, y):
    model, at = kind(standardize=True).fit(X, y), RNG.normal(size=4)
    numerical = approx_fprime(at, lambda weights: model.cost_and_gradient(X, y, weights)[0])
    np.testing.assert_allclose(model.cost_and_gradient(X, y, at)[1].ravel(), numerical, atol=1e-6)


@pytest.mark.parametrize(
    ("kind", "y", "options"),
    [(*KINDS[0], {}), (tc.LogisticRegression, np.arange(23) % 3, {"penalty": 3})],
)
def test_it_ends_where_newton_does_in_any_units(kind, y, options):
    x = X * [1e-3, 1, 1e5] + 2000
    descent = kind(optimizer="gd", learning_rate=0.5, **options).fit(x, y)
    newton = kind(**options).fit(x, y)
    assert descent.converged_
    np.testing.assert_allclose(descent.coef_, newton.coef_, rtol=1e-3)


def test_standardising_leaves_newtons_table_as_it_is():
    raw, scaled = (
        tc.LogisticRegression(standardize=on).fit(9 * X + 5, Y > 1).coefficients()
        for on in (False, True)
    )
    for name in ("estimate", "std_error"):
        np.testing.assert_allclose(raw[name], scaled[name], rtol=1e-6)


def test_a_run_that_diverges_raises_and_can_be_plotted():
    model = tc.LinearRegression(optimizer="gd", learning_rate=3)
    with pytest.raises(tc.DivergenceError, match=r"diverged.*learning_rate") as caught:
        model.fit(X, Y)
    error = pickle.loads(pickle.dumps(caught.value))
    assert not hasattr(model, "weights_")
    assert error.history["cost"][-1] > 1e6 * error.history["cost"][0]
    (curve, *_) = tc.plot_history(error).axes[0].lines
    np.testing.assert_array_equal(curve.get_ydata(), error.history["cost"])
    runs = {"exact": tc.LinearRegression().fit(X, Y), "diverged": error}
    assert np.ptp(tc.plot_cost(runs, X, Y).axes[0].get_xlim()) < 30
    assert "above its start" in model.set_params(max_iter=2).fit(X, Y).notes_[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"learning_rate": 0.1}, "learning_rate is for gradient descent"),
        ({"batch_size": 4}, "batch_size is for gradient descent"),
        ({"trace": True}, "trace is for gradient descent"),
        ({"optimizer": "adam"}, "must be newton or gd"),
        ({"initial_weights": "normal"}, "must be zeros or finite numbers"),
        ({"optimizer": "gd", "batch_size": 1, "max_iter": 100000, "trace": True}, "the trace"),
    ],
)
def test_what_would_be_ignored_or_too_large_is_refused(options, cause):
    with pytest.raises(tc.InputError, match=cause):
        tc.LinearRegression(**options).fit(X, Y)
    code = "tryCatch(do.call(linear_regression, c(list(x, y), o)), error = conditionMessage)"
    assert cause in r(code, x=X, y=Y, o=options).item()


def test_both_command_lines_train_and_compare_for_a_numeric_target():
    words = [FIXTURES / "data/wine.csv", "--target", "alcohol"]
    assert "Residual standard error" in both("train", *words, "--model", "linear").stdout
    descent = ["--optimizer", "gd", "--batch-size", "50", "--max-iter", "2", "--trace"]
    assert "shuffled" in both("train", *words, "--model", "linear", *descent).stdout
    assert "always the mean" in both("compare", *words, "--folds", "2").stdout
    linear, network = tc.compare(words[0], "alcohol", folds=3)
    assert (linear["model"], network["model"]) == ("linear", "mlp")
    assert linear["best_fold"] < linear["rmse"] < linear["worst_fold"] < linear["baseline"]
    assert linear["r2"] == tc.train(words[0], "alcohol", "linear", folds=3).scores["cv_r2"]
    assert "regression" in both("compare", *words, "--task", "classification").stderr

"""Separation, outliers and nearly dependent columns: right by glm, and the same bits in R."""

import tracemalloc

import numpy as np
import pytest

import twinceptron as tc
from twins import assert_same_bits, r, r_object

GLM = """suppressWarnings({
  fit <- glm(y ~ ., binomial, data.frame(x, y), epsilon = 1e-14, maxit = 100)
  list(table = unname(coef(summary(fit))[, 1:2]), deviance = deviance(fit))
})"""


def labels_for(scores, rng):
    return rng.logistic(size=len(scores)) < scores


def fit_both(x, y, **options):
    model = tc.LogisticRegression(**options).fit(x, y)
    twin = r_object("do.call(logistic_regression, c(list(x, y), how))", x=x, y=y, how=options)
    for field in ("weights", "standard_errors", "history", "notes", "stop_reason", "deviance"):
        assert_same_bits(getattr(model, f"{field}_"), r("m[[f]]", m=twin, f=field), field)
    return model


def assert_as_glm(model, x, y, places):
    glm = r(GLM, x=x, y=y)
    ours = np.column_stack([model.weights_[0], model.standard_errors_[0]])
    np.testing.assert_allclose(ours[places], glm["table"][places], rtol=1e-5)
    assert model.deviance_ == pytest.approx(glm["deviance"].item(), rel=1e-7)
    assert model.converged_ and model.penalty_ == 0


@pytest.mark.parametrize("rows", [1000, 20_000])
@pytest.mark.parametrize("column", ["outlier", "lognormal"])
def test_a_rare_flag_spoils_no_other_weight(column, rows):
    rng = np.random.default_rng(rows)
    z = rng.normal(size=rows)
    x = np.exp(3 * z) - 1 if column == "lognormal" else z
    y = labels_for(3 * x, rng)
    if column == "outlier":
        x[y.argmax()] = 99999
    table = {"x": x, "flag": (np.arange(rows) == np.abs(x).argmin()) + 0.0}
    model = fit_both(table, y)
    assert_as_glm(model, table, y, [0, 1])
    assert model.standard_errors_[0, 2] == 0 and "separation by 'flag':" in model.notes_[0]


@pytest.mark.parametrize(("name", "places"), [("3", [0, 1, 2, 3, 4]), ("-1", [1, 2])])
def test_a_level_with_one_outcome_is_named_even_if_it_is_the_baseline(name, places):
    x = r("transform(MASS::birthwt, ptl = as.character(ptl))[c('age', 'lwt', 'ptl')]")
    x["ptl"], y = np.where(x["ptl"] == "3", name, x["ptl"]), r("MASS::birthwt$low")
    model = fit_both(x, y)
    assert_as_glm(model, x, y, places)
    assert f"separation by 'ptl={name}':" in model.notes_[0]
    assert np.flatnonzero(model.standard_errors_).tolist() == places


def test_with_more_classes_the_rest_is_the_fit_without_the_separated_rows():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 2))
    y = (x @ rng.normal(size=(2, 3)) + rng.gumbel(size=(300, 3))).argmax(axis=1)
    flag = np.isin(np.arange(300), np.flatnonzero(y == 2)[:3])
    model, plain = fit_both(np.column_stack([x, flag]), y), fit_both(x[~flag], y[~flag])
    np.testing.assert_allclose(model.weights_[:, :3], plain.weights_, rtol=1e-6)
    np.testing.assert_allclose(model.standard_errors_[:, :3], plain.standard_errors_, rtol=1e-6)


def test_an_outlier_does_not_make_the_mild_penalty_a_heavy_one():
    x = np.random.default_rng(0).normal(size=(300, 1))
    y = x[:, 0] > 0
    x[y.argmax()] = 99999
    model = fit_both(x, y)
    assert model.penalty_ == 0.1 and model.score(x, y) > 0.98


@pytest.mark.parametrize("rows", [1000, 40_000])
@pytest.mark.parametrize("label", [True, False])
def test_one_huge_row_makes_no_column_redundant(label, rows):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(rows, 3))
    y = labels_for(x @ [2, -1, 1.5], rng)
    x[1], y[1] = 999_999_999, label
    model = fit_both(x, y)
    assert model.notes_ == []
    others = np.arange(rows) != 1 if label else slice(None)  # on its own side it has no say
    assert_as_glm(model, x[others], y[others], slice(None))


def test_times_seconds_apart_both_count_but_their_difference_does_not():
    rng = np.random.default_rng(2)
    start, seconds = rng.integers(15e8, 18e8, 1000) + 0.0, rng.exponential(10, 1000).round()
    x, y = np.column_stack([start, start + seconds]), labels_for((seconds - 10) / 3, rng)
    model = fit_both(x, y)
    assert_as_glm(model, x, y, slice(None))
    assert fit_both(np.column_stack([x, seconds]), y).left_out_ == ["x3"]
    assert fit_both(x, y, initial_weights=model.weights_[0]).n_iter_ <= 2


@pytest.mark.parametrize("seed", range(20))
def test_a_far_outlier_is_not_separation(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(200, 2))
    y = labels_for(x.sum(axis=1), rng)
    x[0, 0] = [1e15, -1e15, 1e30, -1e99][seed % 4]
    model = fit_both(x, y)
    assert (model.notes_, model.converged_) == ([], True)
    if (x[0, 0] > 0) == y[0]:
        np.testing.assert_allclose(model.weights_, fit_both(x[1:], y[1:]).weights_, rtol=1e-6)


def test_a_flag_is_still_named_behind_a_far_outlier():
    rng = np.random.default_rng(3)
    x = np.column_stack([rng.normal(size=500), np.arange(500) == 7])
    y = labels_for(3 * x[:, 0], rng)
    x[y.argmax(), 0] = 1e15
    model = fit_both(x, y)
    assert 2 < model.weights_[0, 1] < 4 and "separation by 'x2':" in model.notes_[0]


@pytest.mark.parametrize(
    ("x", "options"),
    [
        (tc.gate_data("AND")[0], {"initial_weights": [0.3, 0.4, 0.1], "learning_rate": 1e-14}),
        (tc.gate_data("AND")[0], {"initial_weights": [1e20, 0, 0]}),
        (tc.gate_data("AND")[0], {"initial_weights": [1e20, 0, 0], "update": "batch"}),
        (tc.gate_data("AND")[0] + 1e15, {"initial_weights": [0, 0, 0]}),
    ],
)
def test_weights_that_cannot_move_prove_nothing(x, options):
    y = [0, 0, 0, 1]
    reason = tc.Perceptron(max_epochs=50, **options).fit(x, y).stop_reason_
    assert "no straight line" not in reason
    code = "do.call(perceptron, c(list(x, y, max_epochs = 50), options))$stop_reason"
    assert r(code, x=x, y=y, options=options).item() == reason


def test_a_trace_past_its_limit_is_refused_without_training_to_the_end():
    x = np.random.default_rng(0).normal(size=(5000, 101))
    x, y = x[:, 1:], x[:, 0] > 0
    with pytest.raises(tc.InputError, match="numbers in the trace"):
        tc.Perceptron(trace=True, max_epochs=10**7).fit(x, y)
    code = "tryCatch(perceptron(x, y, trace = TRUE, max_epochs = 1e7), error = conditionMessage)"
    assert "numbers in the trace" in r(code, x=x, y=y).item()


@pytest.mark.parametrize("size", [1, 1e-60, 1e-105])
@pytest.mark.parametrize("columns", [2, 12])
def test_a_far_query_gets_one_finite_answer(size, columns):
    x = np.random.default_rng(0).normal(size=(300, columns)) * size
    y, queries = x[:, 0] > 0, np.outer([1e99, -9e99], np.ones(columns))
    for model in (
        tc.KNNClassifier(),
        tc.KNNClassifier(weights="distance"),
        tc.LogisticRegression(),
        tc.MLPClassifier(max_epochs=2),
    ):
        ours = model.fit(x, y).predict_proba(queries)
        code = f"predict(do.call({model.kind}, c(list(x, y), options)), queries, 'prob')"
        assert np.isfinite(ours).all()
        assert_same_bits(ours, r(code, x=x, y=y, queries=queries, options=model.get_params()))


def test_memory_does_not_grow_with_queries_times_k():
    x = np.random.default_rng(0).normal(size=(30_000, 8))
    model, peaks = tc.KNNClassifier(k=400).fit(x[:500], x[:500, 0] > 0), []
    for rows in (10_000, 30_000):
        tracemalloc.start()
        model.predict(x[:rows])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize("copies", [1, 10])
def test_a_small_network_gets_enough_epochs_and_says_if_it_was_still_learning(copies):
    x, y = tc.gate_data("XOR")
    x, y = np.tile(x, (copies, 1)), np.tile(y, copies)
    models = [tc.MLPClassifier(hidden=4, seed=seed).fit(x, y) for seed in range(20)]
    assert sum(model.score(x, y) == 1 for model in models) >= 17
    assert all(bool(model.notes_) != model.converged_ for model in models)
    assert "the loss was still falling" in models[0].stop_reason_
    assert r("summary(mlp_classifier(x, y, hidden = 4))$lines", x=x, y=y).tolist() == (
        models[0].summary().splitlines()
    )

"""Every field of every model has the same bits in R, on seeded random data and options."""

from itertools import pairwise

import numpy as np
import pytest

import twinceptron as tc
from modes import MODES, running_in
from twins import assert_same_bits, r, r_object

FIELDS = {
    tc.Perceptron: ["weights", "start_weights", "peaks", "timed_changes", "time"],
    tc.LogisticRegression: ["weights", "standard_errors", "penalty", "deviance", "null_deviance"],
    tc.LinearRegression: ["weights", "standard_errors", "deviance", "r_squared"],
    tc.KNNClassifier: ["rows", "labels"],
    tc.MLPClassifier: ["weights", "memory"],
    tc.MLPRegressor: ["weights", "memory"],
}
SCALING = ["center", "scale", "target_center", "target_scale"]
SHARED = ["history", "n_iter", "converged", "stop_reason", "notes"]


def fit_twin(model, x, y):
    code = f"tryCatch(do.call({model.kind}, c(list(x, y), options)), error = identity)"
    return r_object(code, x=x, y=y, options=model.get_params())


def assert_twins(model, twin, queries):
    for name in SHARED + FIELDS[type(model)]:
        ours, theirs = getattr(model, f"{name}_"), r("twin[[name]]", twin=twin, name=name)
        if name in ("history", "memory") and not ours:
            assert not theirs
        else:
            assert_same_bits(ours, theirs, name)
    if trace := getattr(model, "trace_", None):
        assert_same_bits(trace.parts, r("twin$trace", twin=twin), "trace")
        assert_same_bits(dict(trace), r("as.data.frame(twin$trace)", twin=twin), "frame")
        assert "\n".join(r("trace_table(twin$trace, 30)", twin=twin)) == trace.table(30)
    for name in SCALING:
        assert_same_bits(getattr(model.plan_, name), r("twin$plan[[name]]", twin=twin, name=name))
    assert "\n".join(r("summary(twin)$lines", twin=twin)) == model.summary()
    kinds = {"predict": "class", "predict_proba": "prob", "decision_function": "score"}
    for method, kind in kinds.items():
        if hasattr(model, method):
            theirs = r("predict(twin, x, kind)", twin=twin, x=queries, kind=kind)
            assert_same_bits(getattr(model, method)(queries), theirs, method)


def check(model, x, y, queries=None):
    twin = fit_twin(model, x, y)
    for mode in MODES:
        with running_in(mode):
            assert_twins(model.fit(x, y), twin, x[:300] if queries is None else queries)
    return twin


def random_table(rng, rows=None, columns=None, classes=None):
    """Columns that are continuous, decimal, whole, badly scaled, constant or repeated."""
    rows, columns = rows or int(rng.integers(8, 150)), columns or int(rng.integers(1, 14))
    classes = classes or int(rng.choice([2, 2, 3, 5]))
    x = rng.normal(size=(rows, columns))
    noise = rng.choice([0, 1, 3]) * rng.normal(size=(rows, classes))
    y = (x @ rng.normal(size=(columns, classes)) + noise).argmax(axis=1)
    y[:classes] = range(classes)
    style = rng.integers(6)
    if style < 2:
        x = x.round(style) + 0.0
    elif style == 2:
        x = x * 10.0 ** rng.integers(-3, 4, columns) + rng.integers(0, 50, columns)
    elif style == 3 and columns > 2:
        x[:, 1], x[:, 2] = 7, 1 - x[:, 0]
    return x, y


def pick(rng, **choices):
    return {name: values[rng.integers(len(values))] for name, values in choices.items()}


def perceptron_options(rng, columns):
    return pick(
        rng,
        learning_rate=[0.05, 0.1, 1, 0.37],
        initial_weights=["zeros", "normal", rng.normal(size=columns + 1).round(1)],
        bias_input=[-1, 1],
        tie=["fire", "hold"],
        rounding=["auto", "auto", "none", 2, 0],
        coding=["01", "pm1"],
        update=["online", "online", "batch"],
        max_epochs=[1, 4, 12],
        shuffle=[None, True, False],
        average=[None, True, False],
        standardize=[None, True, False],
        trace=[False, False, True],
        seed=[0, 7, 2**31 - 1],
    )


@pytest.mark.parametrize("seed", range(80))
def test_perceptron_then_partial_fit(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng)
    model = tc.Perceptron(**perceptron_options(rng, x.shape[1]))
    twin = check(model, x, y)
    twin = r_object("partial_fit(twin, x, y)", twin=twin, x=x[:7], y=y[:7])
    assert_twins(model.partial_fit(x[:7], y[:7]), twin, x)
    own_units = np.column_stack([model.intercept_, model.coef_])
    assert_same_bits(own_units, r("rbind(coef(twin))", twin=twin))


@pytest.mark.parametrize("seed", range(12))
def test_perceptron_stops_alike_by_default(seed):
    rng = np.random.default_rng(seed)
    check(tc.Perceptron(shuffle=bool(seed % 3)), *random_table(rng, rows=300))


@pytest.mark.parametrize("seed", range(50))
def test_logistic(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng)
    start = rng.normal(size=x.shape[1] + 1) / 100
    options = pick(
        rng,
        penalty=[None, None, None, 0, 2.5],
        initial_weights=["zeros", "zeros", start, 1e4 * start],
        max_iter=[None, 100, 100, 2],
        standardize=[None, None, True],
    )
    model = tc.LogisticRegression(**options)
    twin = check(model, x, y)
    theirs = r("unname(cost_and_gradient(twin, x, y, start))", twin=twin, x=x, y=y, start=start)
    assert_same_bits(model.cost_and_gradient(x, y, start), theirs)


@pytest.mark.parametrize("seed", range(30))
def test_least_squares(seed):
    rng = np.random.default_rng(seed)
    x, labels = random_table(rng)
    if seed % 3 == 0:  # all but dependent
        x = x[:, :1] + x / 10.0 ** rng.integers(1, 8)
    y, start = labels + x[:, 0] + rng.normal(size=len(x)), rng.normal(size=x.shape[1] + 1)
    options = pick(rng, standardize=[None, True], initial_weights=["zeros", start])
    model = tc.LinearRegression(**options)
    twin = check(model, x, y)
    theirs = r("unname(cost_and_gradient(twin, x, y, start))", twin=twin, x=x, y=y, start=start)
    assert_same_bits(model.cost_and_gradient(x, y, start), theirs)
    assert_same_bits(model.lines()[0], r("coef(twin)", twin=twin))


@pytest.mark.parametrize("seed", range(60))
def test_gradient_descent_also_where_it_diverges(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng)
    options = pick(
        rng,
        optimizer=["gd"],
        learning_rate=[None, None, 0.003, 0.7, 1e30],
        batch_size=["full", 1, 7, 1000],
        initial_weights=["zeros", "zeros", rng.normal(size=x.shape[1] + 1).round(1)],
        max_iter=[1, 6, None if seed % 4 < 2 and len(x) < 60 else 3],
        shuffle=[None, True, False],
        standardize=[None, True],
        trace=[False, True],
        seed=[0, 5],
    )
    penalty = pick(rng, penalty=[None, 2])
    model = (
        tc.LogisticRegression(**options, **penalty) if seed % 2 else tc.LinearRegression(**options)
    )
    try:
        check(model, x, y)
    except tc.DivergenceError as error:
        theirs = fit_twin(model, x, y)
        assert r("conditionMessage(error)", error=theirs) == str(error)
        assert_same_bits(error.history, r("error$history", error=theirs))


@pytest.mark.parametrize("seed", range(40))
def test_networks_by_hand(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng, rows=int(rng.integers(5, 40)), classes=3 if seed % 4 == 1 else 2)
    x = x / np.abs(x).max()
    options = pick(
        rng,
        hidden=[[], [2], [4, 3]],
        activation=["relu", "sigmoid", "tanh"],
        optimizer=[None, "adam", "sgd"],
        momentum=[None, 0.5],
        batch_size=["auto", 1, 7],
        max_epochs=[1, 3],
        shuffle=[None, True, False],
        trace=[True, True, False],
    )
    sizes = [x.shape[1], *options["hidden"], 1]
    if seed % 4:
        outputs = ["softmax"] if seed % 4 == 1 else ["softmax", "sigmoid"]
        options |= pick(rng, output=outputs, loss=["cross_entropy", "squared"])
        sizes[-1] = y.max() + 1 if options["output"] == "softmax" else 1
    start = rng.normal(size=sum((a + 1) * b for a, b in pairwise(sizes))).round(2)
    options |= {"initial_weights": start if seed % 3 else None}
    model = (tc.MLPClassifier if seed % 4 else tc.MLPRegressor)(**options)
    twin = r_object("partial_fit(twin, x, y)", twin=check(model, x, y), x=x[:4], y=y[:4])
    assert_twins(model.partial_fit(x[:4], y[:4]), twin, x)
    assert_same_bits(model.hidden_outputs(x), r("hidden_outputs(twin, x)", twin=twin, x=x))
    theirs = r("unname(cost_and_gradient(twin, x, y, start))", twin=twin, x=x, y=y, start=start)
    assert_same_bits(model.cost_and_gradient(x, y, start), theirs)


@pytest.mark.parametrize("seed", range(40))
def test_neighbours(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng, rows=int(rng.choice([30, 1500])))
    options = pick(
        rng, k=[None, 1, 2, 8], weights=["uniform", "distance"], standardize=[True, False]
    )
    model, cut = tc.KNNClassifier(**options), len(x) * 2 // 3
    twin = check(model, x[:cut], y[:cut], x[cut - 5 :])
    distances, rows = model.kneighbors(x[cut:], 9)
    theirs = r("kneighbors(twin, x, 9)", twin=twin, x=x[cut:])
    assert_same_bits({"distances": distances, "rows": rows + 1}, theirs)
    theirs = r("accuracy_by_k(twin, x, y, 12)", twin=twin, x=x[cut:], y=y[cut:])
    assert_same_bits(model.accuracy_by_k(x[cut:], y[cut:], 12), theirs)


@pytest.mark.parametrize("seed", range(40))
def test_networks(seed):
    rng = np.random.default_rng(seed)
    x, y = random_table(rng)
    options = pick(
        rng,
        hidden=[1, 20, [7, 5], [3, 9, 4]],
        activation=["relu", "sigmoid", "tanh"],
        optimizer=["adam", "sgd"],
        learning_rate=[None, 0.02],
        momentum=[0, 0.9],
        penalty=[0, 0.0001, 0.5],
        batch_size=["auto", "full", 7],
        max_epochs=[3, 15, None if seed % 4 == 0 else 1],
        early_stopping=[False, False, True],
        standardize=[True, np.abs(x).max() > 10],
        seed=[0, 11],
    )
    if seed % 3:
        check(tc.MLPClassifier(**options), x, y)
    else:
        check(tc.MLPRegressor(**options), x, y + rng.normal(size=len(y)))


@pytest.mark.parametrize(
    ("model", "rows", "columns", "classes"),
    [
        (tc.Perceptron(), 40_000, 20, 2),
        (tc.Perceptron(update="batch", max_epochs=3), 20_000, 20, 3),
        (tc.Perceptron(max_epochs=3), 30, 9_000, 3),
        (tc.LogisticRegression(), 70_000, 9, 2),
        (tc.LogisticRegression(), 9_000, 4, 3),
        (tc.LogisticRegression(penalty=3), 9_000, 4, 3),
        (tc.LogisticRegression(), 40, 90, 2),
        (tc.LogisticRegression(optimizer="gd", max_iter=3), 9_000, 4, 3),
        (tc.LinearRegression(), 30_000, 9, 3),
        (tc.LinearRegression(), 40, 90, 3),
        (tc.LinearRegression(optimizer="gd", batch_size=3000, max_iter=2), 9_000, 4, 3),
        (tc.KNNClassifier(), 9_000, 20, 3),
        (tc.KNNClassifier(), 9_000, 2, 3),
        (tc.KNNClassifier(k=3), 40, 9_000, 2),
        (tc.MLPClassifier(hidden=6, batch_size="full", max_epochs=2), 17_000, 3, 3),
        (tc.MLPClassifier(hidden=4, max_epochs=2), 30, 9_000, 2),
        (tc.MLPRegressor(hidden=[8_500, 2], max_epochs=2), 20, 2, 2),
    ],
    ids=lambda value: getattr(value, "kind", value),
)
def test_large_shapes(model, rows, columns, classes):
    check(model, *random_table(np.random.default_rng(rows), rows, columns, classes))

"""Networks worked by hand, and traces as tables."""

import math
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.optimize import approx_fprime

import twinceptron as tc
from twins import assert_same_bits, r, r_object

X, Y = tc.gate_data("XOR")
START = [[[-0.2, -0.9], [0.8, 0.6], [0.7, 0.5]], [[0.1], [0.9], [-0.8]]]
SMALL = {"hidden": 2, "activation": "sigmoid", "output": "sigmoid", "learning_rate": 0.5}


def sigmoid(score):
    return 1 / (1 + math.exp(-score))


def on_paper(hidden, last, row, target, loss):
    """Every number of a step, in the order of the blackboard, and the weights after it."""
    inputs = [1, *row]
    sums = [sum(w * i for w, i in zip(unit, inputs, strict=True)) for unit in hidden]
    seen = [1, *map(sigmoid, sums)]
    score = sum(w * i for w, i in zip(last, seen, strict=True))
    output = sigmoid(score)
    if loss == "squared":
        cost, delta = (output - target) ** 2 / 2, (output - target) * output * (1 - output)
    else:
        cost, delta = -math.log(output if target else 1 - output), output - target
    deltas = [delta * w * h * (1 - h) for w, h in zip(last[1:], seen[1:], strict=True)]
    lines = [[cost], *zip([*sums, score], [*seen[1:], output], [*deltas, delta], strict=True)]
    after = []
    for unit, d, met in zip([*hidden, last], [*deltas, delta], [inputs, inputs, seen], strict=True):
        lines += [[w, d * i, w - 0.5 * d * i] for w, i in zip(unit, met, strict=True)]
        after.append([line[2] for line in lines[-3:]])
    return [f"{value + 0:.6g}" for line in lines for value in line], after


@pytest.mark.parametrize("loss", ["squared", "cross_entropy"])
def test_every_printed_digit_is_that_of_plain_doubles(loss):
    options = {"initial_weights": START, "batch_size": 1, "max_epochs": 50, "trace": True}
    model = tc.MLPClassifier(loss=loss, **SMALL, **options).fit(X, Y)
    weights, expected = [*np.transpose(START[0]).tolist(), np.ravel(START[1]).tolist()], []
    for row, target in [*zip(X.tolist(), Y.tolist(), strict=True)] * 50:
        numbers, weights = on_paper(weights[:2], weights[2], row, target, loss)
        expected += numbers
    printed = []
    for line in model.trace_.table().splitlines():
        if re.match(r"[ho]\d|Step.*loss", line):
            printed += line.split()[-1 if "loss" in line else -3 :]
    assert printed == expected
    assert model.fingerprint() == model.set_params(trace=False).fit(X, Y).fingerprint()


def test_a_random_start_is_traced_as_it_trains_and_says_what_else_a_step_has():
    model = tc.MLPClassifier(hidden=3, max_epochs=4, batch_size=2, trace=True).fit(X, Y)
    np.testing.assert_array_equal(model.trace_["after"][-1], model.parameters_)
    for words in ("Adam", "penalty of 0.0001", "four digits", "shuffled", "standardised"):
        assert words in repr(model.trace_)
    assert model.fingerprint() == model.set_params(trace=False).fit(X, Y).fingerprint()


@pytest.mark.parametrize("activation", ["relu", "sigmoid", "tanh"])
@pytest.mark.parametrize("loss", ["squared", "cross_entropy"])
@pytest.mark.parametrize(("output", "classes"), [("sigmoid", 2), ("softmax", 2), ("softmax", 3)])
def test_the_gradient_is_the_numerical_one(output, classes, loss, activation):
    x, y = tc.make_data("moons", 30)[0], np.arange(30) % classes
    options = {"hidden": [4, 3], "activation": activation, "output": output, "loss": loss}
    model = tc.MLPClassifier(max_epochs=1, **options).fit(x, y)
    cost, gradient = model.cost_and_gradient(x, y)
    numerical = approx_fprime(model.parameters_, lambda at: model.cost_and_gradient(x, y, at)[0])
    np.testing.assert_allclose(np.concatenate(gradient, axis=None), numerical, atol=2e-7)
    chances, wanted = model.predict_proba(x), np.eye(classes)[y]
    squares = ((chances - wanted)[:, output == "sigmoid" :] ** 2).sum() / 60
    expected = squares if loss == "squared" else -np.log(chances[wanted == 1]).mean()
    assert cost == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("kind", [tc.MLPClassifier, tc.MLPRegressor])
@pytest.mark.parametrize("optimizer", ["adam", "sgd"])
def test_partial_fit_goes_on_where_it_was_saved_in_either_language(kind, optimizer, tmp_path):
    path, options = tmp_path / "model.json", {"hidden": 6, "optimizer": optimizer, "penalty": 0}
    kind(max_epochs=8000, **options).fit(X, Y).save(path)  # by when some means are subnormal
    whole = kind(max_epochs=8001, **options).fit(X, Y).fingerprint()
    assert tc.load(path).partial_fit(X, Y).fingerprint() == whole
    assert r("fingerprint(partial_fit(load_model(p), x, y))", p=str(path), x=X, y=Y) == whole


def test_a_partial_fit_that_diverges_changes_nothing_and_leaves_a_history():
    model = tc.MLPRegressor(initial_weights=START, hidden=2, batch_size=1, learning_rate=0.1)
    before = model.partial_fit(X, Y).fingerprint()
    with pytest.raises(tc.DivergenceError, match="epoch 2") as caught:
        model.partial_fit(X + 1e3, Y)
    assert (model.fingerprint(), model.n_iter_) == (before, 1)
    assert caught.value.history["loss"][0] == model.loss_curve_[0]
    assert tc.plot_history(caught.value).axes[0].lines


def test_hidden_outputs_are_each_layers():
    model = tc.MLPClassifier(hidden=[3, 2], activation="tanh", standardize=False).fit(X, Y)
    layers = zip(pairwise([X, *model.hidden_outputs(X)]), model.weights_[:2], strict=True)
    for (below, above), layer in layers:
        np.testing.assert_allclose(above, np.tanh(layer[0] + below @ layer[1:]), atol=1e-4)


@pytest.mark.parametrize(
    ("options", "y", "cause"),
    [
        ({"initial_weights": [np.transpose(START[0]), START[1]]}, Y, "matrices of 3 x 2, 3 x 1"),
        ({"initial_weights": [START[0]]}, Y, "matrices of 3 x 2, 3 x 1"),
        ({"initial_weights": [START[0], [[0.1], [np.nan], [1]]]}, Y, "finite numbers"),
        ({}, [0, 1, 2, 0], "a sigmoid output is for two classes"),
        ({"trace": True, "max_epochs": 10**6}, Y, "numbers in the trace"),
    ],
)
def test_a_wrong_design_is_named(options, y, cause):
    with pytest.raises(tc.InputError, match=cause):
        tc.MLPClassifier(**SMALL, **options).fit(X, y)
    if given := options.get("initial_weights"):
        options = {"initial_weights": dict(zip("ab", given, strict=False))}
    code = "tryCatch(do.call(mlp_classifier, c(list(x, y), o)), error = conditionMessage)"
    assert cause in r(code, x=X, y=y, o=SMALL | options).item()


def test_an_animation_needs_the_rows_that_the_network_was_fitted_on():
    with pytest.raises(tc.InputError, match="rows of its one fit"):
        tc.animate_training(tc.MLPClassifier(max_epochs=2).fit(X, Y), X, 1 - Y)


def test_a_trace_is_a_table():
    trace = tc.train_gate("AND", trace=True).trace_
    frame = pd.DataFrame(trace)
    assert frame.shape == pl.DataFrame(trace).shape == (12, 16)
    np.testing.assert_array_equal(frame[["after_0", "after_1", "after_2"]], trace["after"])
    assert trace[trace["error"] != 0]["row"].tolist() == [2, 2]
    assert repr(trace[-1]) == repr(trace[11:]) and len(repr(trace[:2]).splitlines()) == 3
    assert repr(trace[["epoch", "after"]][:1]) == "epoch  after\n1      (0.3, 0.4, 0.1)"
    assert repr(trace[:0]).split()[0] == "epoch"
    assert trace._repr_html_().count("<tr>") == 13


@pytest.mark.parametrize(
    "fit",
    [
        'train_gate("AND", trace = TRUE, shuffle = TRUE)',
        'linear_regression(1:9, 9:1, optimizer = "gd", batch_size = 2, max_iter = 1, trace = TRUE)',
        "mlp_regressor(1:9, 9:1, hidden = 1, batch_size = 2, max_epochs = 1, trace = TRUE)",
    ],
)
def test_in_r_too_where_a_part_keeps_its_notes(fit):
    trace = r_object(f"{fit}$trace")
    frame = r("as.data.frame(trace)", trace=trace)
    some = r("as.data.frame(trace[2:3, ])", trace=trace)
    assert_same_bits({name: column[1:3] for name, column in frame.items()}, some)
    assert len(r("knitr::kable(trace)", trace=trace)) == len(frame["epoch"]) + 2
    for part in ("trace[1:2, ]", 'trace[c("epoch", "after")]', "trace[0, ]", "head(trace, 1)"):
        for shown in ("capture.output(print(%s))", "repr::repr_html(%s)", "knitr::knit_print(%s)"):
            assert "shuffled" in " ".join(r(shown % part, trace=trace))


def test_columns_line_up_in_any_script():
    x = {"키": [1, 2, 3, 5], "e\u0301te\u0301": [1, 0, 4, 1], "wide": [2, 2, 1, 1]}
    lines = tc.Perceptron().fit(x, Y).summary().splitlines()
    assert [len(line) - len(line.split()[-1]) for line in lines[-3:]] == [19, 22, 20]
    assert r("summary(perceptron(x, y))$lines", x=x, y=Y).tolist() == lines


@pytest.mark.parametrize("shape", ["moons", "circles", "spirals", "blobs", "xor"])
def test_without_noise_the_shapes_do_not_overlap_and_only_blobs_have_a_line(shape):
    rows, others = tc.make_data(shape, 2000, 0), tc.make_data(shape, 500, 0, seed=1)
    assert tc.KNNClassifier(k=1).fit(*rows).score(*others) == 1
    assert (tc.LogisticRegression().fit(*rows).score(*others) == 1) == (shape == "blobs")
    assert np.std(tc.make_data(shape, 2000, 0.3)[0] - rows[0]) == pytest.approx(0.3, abs=0.01)


def test_the_circles_are_round_and_the_slopes_are_the_numerical_ones():
    x, y = tc.make_data("circles", noise=0)
    np.testing.assert_allclose(np.hypot(*x.T), 1 - y / 2, atol=2e-15)
    for name in ("step", "sigmoid", "relu", "tanh", "softmax", "identity"):
        numerical = approx_fprime([-1.0, 0.5, 2.0], tc.activation, 1e-7, name).diagonal()
        np.testing.assert_allclose(tc.activation([-1, 0.5, 2], name, True), numerical, atol=1e-6)

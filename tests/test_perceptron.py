"""The perceptron against pencil-and-paper arithmetic, done in exact fractions."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron as TheirPerceptron

import twinceptron as tc
from stored import read_cases

IRIS_X, IRIS_Y = load_iris(return_X_y=True)


def on_paper(x, y, start, rate, tie, epochs, update="online"):
    """Each epoch's mistakes, cost and weights, and the mean weights over all the steps."""
    rows = [[-1, *(Fraction(repr(float(value))) for value in row)] for row in x]
    weights, rate = np.array([Fraction(str(value)) for value in start]), Fraction(str(rate))
    history, visited = [], []
    for _ in range(epochs):
        mistakes, cost, batch = 0, 0, 0
        for row, target in zip(np.array(rows), y, strict=True):
            score = weights @ row
            error = int(target) - int(score >= 0 if tie == "fire" else score > 0)
            mistakes, cost = mistakes + abs(error), cost - error * score
            if update == "batch":
                batch = batch + rate * error * row / len(rows)
            elif error:
                weights = weights + rate * error * row
            visited.append(weights)
        weights = weights + batch
        history.append((mistakes, cost / len(rows), weights))
    return *(np.array(part, dtype=float) for part in zip(*history, strict=True)), visited


def assert_as_on_paper(x, y, start, rate, tie, epochs, update="online"):
    options = {"initial_weights": start, "learning_rate": rate, "tie": tie, "update": update}
    model = tc.Perceptron(max_epochs=1, **options).partial_fit(x, y, classes=[0, 1])
    if len(set(y)) > 1:
        model = tc.Perceptron(max_epochs=epochs, **options).fit(x, y)
    while len(set(y)) == 1 and not model.converged_:  # a constant gate has only one class
        model.partial_fit(x, y)
    mistakes, cost, weights, _ = on_paper(x, y, start, rate, tie, model.n_iter_, update)
    assert model.history_["mistakes"].tolist() == mistakes.tolist()
    np.testing.assert_allclose(model.history_["weights"], weights, rtol=1e-11, atol=1e-11)
    np.testing.assert_allclose(model.history_["cost"], cost, rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("rounding", ["auto", 2])
@pytest.mark.parametrize("case", read_cases("gates.json"), ids=str)
def test_the_classroom_gates(case, rounding):
    model = tc.train_gate(case["gate"], tie=case["tie"], rounding=rounding)
    assert model.weights_ == pytest.approx(case["weights"], abs=1e-14)
    assert (model.n_iter_, model.converged_) == (case["epochs"], True)
    assert model.score(*tc.gate_data(case["gate"])) == 1


@pytest.mark.parametrize(("tie", "epoch"), [("fire", 18), ("hold", 19)])
def test_xor_stops_at_its_cycle(tie, epoch):
    model = tc.train_gate("XOR", tie=tie)
    assert not model.converged_
    assert f"epoch {epoch} ended where epoch {epoch - 1} did" in model.stop_reason_


def test_no_rounding_shows_the_fault():
    held = tc.train_gate("AND", tie="hold", rounding="none")
    assert held.weights_ == pytest.approx([0.4, 0.3, 0.1])
    assert tc.train_gate("NAND", rounding="none").n_iter_ == 11


@pytest.mark.parametrize("tie", ["fire", "hold"])
@pytest.mark.parametrize("inputs", [2, 3])
def test_every_gate_is_decided_as_on_paper(inputs, tie):
    x = [row[::-1] for row in product([0, 1], repeat=inputs)]
    for y in product([0, 1], repeat=len(x)):
        assert_as_on_paper(x, y, [0.3, 0.4, 0.1, 0.2][: inputs + 1], 0.05, tie, 60)


@pytest.mark.parametrize("tie", ["fire", "hold"])
@pytest.mark.parametrize("without", [0, 2])
@pytest.mark.parametrize("columns", list(combinations(range(4), 2)), ids=str)
def test_iris_is_decided_as_on_paper(columns, without, tie):
    rows = without != IRIS_Y
    assert_as_on_paper(IRIS_X[rows][:, columns], IRIS_Y[rows] == 1, [0, 0, 0], 0.1, tie, 60)


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=4, max_size=8),
    st.sampled_from(["fire", "hold"]),
    st.sampled_from(["online", "batch"]),
)
def test_small_decimal_tables_are_decided_as_on_paper(rows, tie, update):
    y = np.arange(len(rows)) % 2
    assert_as_on_paper(np.array(rows) / 10, y, [0.3, -0.1, 0.2], 0.1, tie, 30, update)


def test_a_huge_column_does_not_blur_the_ties_of_the_others():
    x = [[3e9, 0.1], [0, 0.3], [0, -0.2], [0, 0.1], [-2e9, 0.2]]
    assert_as_on_paper(x, [0, 1, 0, 0, 1], [0, 0, 0], 0.1, "fire", 200)


def test_averaged_weights_are_the_mean_over_all_steps():
    x, y = IRIS_X[50:], IRIS_Y[50:] == 2
    model = tc.Perceptron(initial_weights=[0] * 5, average=True, max_epochs=5).fit(x, y)
    visited = on_paper(x, y, [0] * 5, 0.05, "fire", 5)[3]
    assert model.weights_ == pytest.approx(np.mean(visited, axis=0).astype(float))


def test_it_learns_what_scikit_learn_does():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(300, 4)), rng.integers(3, size=300)
    start = rng.normal(size=(3, 5))
    options = {"learning_rate": 0.5, "coding": "pm1", "bias_input": 1, "max_epochs": 4}
    ours = tc.Perceptron(initial_weights=start, **options).fit(x, y)
    theirs = TheirPerceptron(shuffle=False, max_iter=4, tol=None)
    theirs.fit(x, y, coef_init=start[:, 1:].copy(), intercept_init=start[:, 0].copy())
    np.testing.assert_allclose(ours.coef_, theirs.coef_)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_)


def test_partial_fit_in_pieces_is_one_fit():
    options = {"initial_weights": [0] * 5, "average": True}
    whole, pieces = tc.Perceptron(max_epochs=1, **options), tc.Perceptron(**options)
    for rows in np.split(np.arange(150), 3):
        pieces.partial_fit(IRIS_X[rows], IRIS_Y[rows], classes=[0, 1, 2])
    np.testing.assert_array_equal(pieces.timed_changes_, whole.fit(IRIS_X, IRIS_Y).timed_changes_)
    np.testing.assert_array_equal(pieces.history_["weights"][-1], whole.history_["weights"][-1])
    with pytest.raises(tc.InputError, match="label 7"):
        pieces.partial_fit(IRIS_X[:1], [7])


def test_the_trace_is_the_table_done_by_hand():
    lines = repr(tc.train_gate("AND", trace=True).trace_).splitlines()
    assert len(lines) == 1 + 3 * 4
    assert " ".join(lines[6].split()) == "2 2 (-1, 1, 0) 0 0 1 -1 (0.35, 0.35, 0.1) (0.4, 0.3, 0.1)"


@pytest.mark.parametrize("update", ["online", "batch"])
def test_the_trace_ends_each_epoch_where_the_history_does(update):
    model = tc.Perceptron(trace=True, max_epochs=3, update=update).fit(IRIS_X, IRIS_Y)
    ends = model.trace_["after"].reshape(3, 150, 3, 5)[:, -1]
    np.testing.assert_array_equal(ends, model.history_["weights"])


@pytest.mark.parametrize(
    "options",
    [{}, {"initial_weights": [1, 1, 1], "learning_rate": 1, "bias_input": 1, "coding": "pm1"}],
)
def test_small_separable_sets_are_solved(options):
    for seed in range(300):
        x = np.random.default_rng(seed).integers(0, 51, (30, 2))
        model = tc.Perceptron(**options).fit(x, x.sum(axis=1) <= 45)
        assert model.converged_, seed
        assert model.score(x, x.sum(axis=1) <= 45) == 1


def test_a_large_noisy_set_stops_soon_and_well():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50_000, 10))
    model = tc.Perceptron().fit(x, (x[:, 0] > 0) ^ (rng.random(50_000) < 0.1))
    assert model.n_iter_ < 15
    assert "had not fallen" in model.stop_reason_
    assert model.score(x, x[:, 0] > 0) > 0.97


@pytest.mark.parametrize(
    ("x", "y"), [([[10], [11]], [0, 1]), ([[0, 0], [5, 0], [0, 5]], ["a", "b", "c"])]
)
def test_awkward_little_sets_are_solved(x, y):
    model = tc.Perceptron().fit(x, y)
    assert model.predict(x).tolist() == y
    scores = np.array(x) @ model.coef_.T + model.intercept_
    np.testing.assert_allclose(scores.squeeze(), model.decision_function(x), atol=1e-12)


@pytest.mark.parametrize(("tie", "first_error"), [("fire", 0), ("hold", 1)])
def test_training_and_prediction_share_the_tie_rule(tie, first_error):
    x, y = [[1, 2], [-1, -2]], [1, 0]
    model = tc.Perceptron(initial_weights=[0, 0, 0], tie=tie, trace=True).fit(x, y)
    assert model.trace_["error"][0] == first_error
    assert model.predict(x).tolist() == y
    on_the_line = [[model.weights_[0] / model.weights_[1], 0]]
    assert model.predict(on_the_line) == (tie == "fire")

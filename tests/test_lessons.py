"""Each lesson's numbers against independent values, and against what its text tells the reader."""

import runpy
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import twinceptron as tc
from twinceptron.lessons import exams
from twinceptron.lessons.running import lesson_words
from twinceptron.text import vector_text

lesson = cache(tc.lesson)


def table(name, key):
    return [list(row.values()) for row in lesson(name)["tables"][key]]


def test_gates_match_exact_fractions():
    rows = table("gates", "weights")
    assert [(vector_text(row[2]), row[3]) for row in rows[:8]] == [
        ("0.4, 0.3, 0.1", 3),
        ("0.35, 0.35, 0.1", 2),
        ("0.2, 0.4, 0.2", 3),
        ("0.15, 0.4, 0.25", 4),
        ("-0.1, -0.05, -0.1", 14),
        ("-0.15, -0.05, -0.1", 14),
        ("0, -0.05, -0.05", 17),
        ("-0.05, -0.05, -0.05", 18),
    ]
    assert [row[3:] for row in rows[8:]] == [[18, "no"], [19, "no"]]


def test_two_decimals_mend_the_gates_and_spoil_iris():
    runs = {(row[0], row[2]): (vector_text(row[3]), row[4]) for row in table("rounding", "gates")}
    assert runs["AND", "none"] == ("0.4, 0.3, 0.1", 3)
    assert runs["NAND", "none"] == ("-0.05, -0.05, -0.05", 11)
    assert runs["AND", "2"] == runs["AND", "auto"] == ("0.35, 0.35, 0.1", 2)
    assert runs["NAND", "2"] == runs["NAND", "auto"] == ("-0.1, -0.05, -0.1", 14)
    for *_, on_paper, computed in table("rounding", "steps"):
        assert on_paper == 0 < abs(computed) < 1e-12
    ends = {(row[0], row[1]): vector_text(row[3]) for row in table("rounding", "iris")}
    assert {end for (_, rounding), end in ends.items() if rounding == "auto"} == {"2, -3.4, 9.1"}
    assert ends[0.001, "2"] != ends[0.001, "auto"]


def test_activations_match_numpy():
    x, rows = np.array([-5, -1, 0, 1, 5]), table("activations", "units")
    expected = [x >= 0, 1 / (1 + np.exp(-x)), np.maximum(x, 0), np.tanh(x)]
    np.testing.assert_allclose([row[1:] for row in rows], expected, rtol=1e-14)
    assert [row[2] for row in table("activations", "networks")] == [1, 1, 1]


def test_points_take_hundreds_of_epochs_unless_standardised():
    points, (textbook, standardised) = tc.lesson_data("points"), table("points", "runs")
    weights, epochs, mistakes = np.ones(3), 0, 1
    while mistakes:  # whole numbers, so plain arithmetic is exact
        epochs, mistakes = epochs + 1, 0
        for x, y, label in zip(*points.values(), strict=True):
            error = (1 if x + y <= 45 else -1) - (1 if weights @ [1, x, y] >= 0 else -1)
            assert (label == 1) == (x + y <= 45)
            weights, mistakes = weights + error * np.array([1, x, y]), mistakes + abs(error)
    assert (textbook[1], textbook[4]) == (epochs, weights.tolist())
    assert standardised[1] < 10 < 200 < epochs
    assert textbook[3] == standardised[3] == 1


def test_every_letter_is_learned_and_the_centre_weighs_most():
    assert all(target == output for _, target, _, output in table("letters", "letters"))
    x = tc.lesson_data("letters")
    _, y = x.pop("name"), x.pop("consonant")
    options = {"coding": "pm1", "learning_rate": 0.1, "standardize": False, "shuffle": False}
    model = tc.Perceptron(initial_weights="normal", **options).fit(x, y)
    assert model.fingerprint() == lesson("letters")["fingerprints"]["perceptron"]
    assert model.coef_.argmin() == 4


def test_iris():
    assert table("iris", "mistakes")[0][0] == [2, 2, 3, 2, 1, 0]
    two, three = table("iris", "runs")
    assert two[1] == 1 > three[1] > 0.85
    assert "averaged" in three[2]


def test_only_the_perceptron_fails_xor():
    failed = [row[:2] for row in table("xor", "runs") if row[3] < 1]
    assert failed == [["perceptron", "XOR"]]


def test_wine_stalls_on_raw_columns():
    raw, batches, full = table("wine", "runs")
    assert raw[2] == pytest.approx(0.69, abs=0.01)
    assert raw[4] == raw[5]
    assert batches[4] >= 0.95
    assert batches[2] < full[2] / 2


def test_the_tuned_titanic_network_beats_the_baseline():
    assert table("titanic", "rows") == [[712, 499, 213, 9]]
    baseline, tuned = table("titanic", "runs")
    assert tuned[3] > baseline[3] > baseline[5]
    assert tuned[4] > max(0.79, baseline[4])


def exam_rows(name):
    rows = np.column_stack(list(tc.lesson_data(name).values()))
    return rows[:, :2], rows[:, 2]


def test_the_exams_perceptron_stops_when_its_cost_rises():
    x, y = exam_rows("exams_train")
    inputs, weights, costs = np.column_stack([np.ones(80), x]), np.array([-400.0, 5, 1]), []
    while True:
        errors = y - (inputs @ weights > 0)
        costs.append(np.mean(-errors * (inputs @ weights)))
        if len(costs) > 1 and not 0.1 <= costs[-1] <= costs[-2]:
            break
        weights = weights + 0.03 * errors @ inputs / 80
    ((first_cost, _, iteration, final),) = table("exams", "perceptron")
    assert iteration == len(costs) - 2
    assert [first_cost, *final] == pytest.approx([costs[0], *weights], rel=1e-12)


def test_the_exams_neighbours_match_scikit_learn():
    training, test = exam_rows("exams_train"), exam_rows("exams_test")
    for name, *accuracies in table("exams", "accuracy")[2:5]:  # odd k, so no vote is tied
        peer = KNeighborsClassifier(int(name.split()[-1])).fit(*training)
        assert accuracies == [peer.score(*training), peer.score(*test)]


def test_the_exam_files_are_what_their_script_makes(tmp_path):
    root, script = Path(__file__).parent.parent, tmp_path / "scripts/make_exams.py"
    (tmp_path / "shared_fixtures/data").mkdir(parents=True)
    script.parent.mkdir()
    script.write_text((root / "scripts/make_exams.py").read_text())
    runpy.run_path(str(script))
    for name in ("shared_fixtures/data/exams_train.csv", "shared_fixtures/data/exams_test.csv"):
        assert (tmp_path / name).read_text() == (root / name).read_text()


def test_in_exams_one_neighbour_tests_worst_and_the_cost_curve_ends_in_its_rise():
    tests = [row[2] for row in table("exams", "accuracy")[2:]]
    assert tests[0] < min(tests[1:])
    chart = exams.run(lesson_words("exams")["settings"]).figures()["lines.png"][1]
    changes = np.diff(chart["layers"][0]["y"])
    assert changes[:-1].max() < 0 < changes[-1]


def test_descent_shows_what_its_text_says():
    assert table("descent", "steps")[0][1:4] == [[0, 0], 151 / 8, [-23 / 4, -67 / 4]]
    cost = {row[0]: row[2] for row in table("descent", "runs")}
    assert cost["Newton"] < cost["rate 0.95"] < cost["rate 0.1"] < 1e6 < cost["rate 1.2"]
    assert cost["standardised, rate 0.5"] < cost["raw, rate 0.05"] / 1.5
    assert max(cost["batches of 10"], cost["single rows"]) < cost["full batch"] / 10
    assert min(row[3] for row in table("descent", "classes")) > 0.9


def test_in_backprop_nudging_gives_the_gradient_and_the_units_become_or_and_and():
    gradients, nudged = np.array([row[3:5] for row in table("backprop", "weights")]).T
    np.testing.assert_allclose(gradients, nudged, atol=1e-9)
    rows = [[*row[2], row[3]] for row in table("backprop", "rows")]
    assert np.round(rows).T.tolist() == [[0, 1, 1, 1], [0, 0, 0, 1], [0, 1, 1, 0]]


@pytest.mark.parametrize(("option", "best"), [("k", 3), ("hidden", 3), ("penalty", 0.3)])
def test_the_test_error_falls_and_then_rises(option, best):
    values, training, test = np.array(table("overfitting", option)).T
    assert values[test.argmin()] == best
    assert training.min() == 0 and test[training.argmin()] > 1.4 * test.min()

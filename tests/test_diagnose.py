import json
import subprocess
import sys

import numpy as np
import pytest
from benchmarks import diagnosis as measures
from sklearn.linear_model import Perceptron as PeerPerceptron

from student_programs import CHANGES, printed_by
from twinceptron import InputError, Perceptron, diagnose, read_table
from twinceptron.diagnosis import search
from twins import FIXTURES, command

HOLD, UNROUNDED = ("tie", "hold"), ("rounding", "none")


def differences(diagnosis):
    return [{(each.aspect, each.value) for each in e.differences} for e in diagnosis.explanations]


def named(diagnosis):
    """Each difference that is part of an explanation, or listed as making no difference to one."""
    explanations = diagnosis.explanations
    return {(d.aspect, d.value) for e in explanations for d in e.differences + e.also_possible}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "trace.txt").write_text(text, encoding="utf-8")
        return tmp_path / "trace.txt"

    return save


@pytest.fixture(scope="module")
def flowers():
    table = read_table(FIXTURES / "data/iris.csv")
    return {name: table[name][:100] for name in ("sepal_length", "petal_length", "species")}


def test_weights_with_two_explanations_get_both_and_a_verdict_for_each():
    first, second = diagnose("AND", weights=[0.35, 0.35, 0.1]).explanations[:2]
    assert (first.text, first.correct) == ("fires only above zero", 4)
    assert (second.text, second.correct) == ("fires at zero, but stopped after one epoch", 3)


def test_the_classroom_run_needs_no_difference():
    found = diagnose("nand", weights="-0.1,-0.05,-0.1")
    assert differences(found) == [set()]
    assert found.classifies_correctly
    assert ("rounding", 2) in named(found)
    assert UNROUNDED not in named(found)


@pytest.mark.parametrize("language", ["py", "R"])
@pytest.mark.parametrize("difference", CHANGES, ids=str)
def test_each_difference_is_found_in_final_weights(language, difference):
    found = diagnose("NAND", weights=printed_by(language, "NAND", "final", difference))
    assert difference in named(found)


@pytest.mark.parametrize("language", ["py", "R"])
@pytest.mark.parametrize("difference", CHANGES, ids=str)
def test_each_difference_is_found_in_a_trace(saved, language, difference):
    every = "epoch" if difference[0] == "update" or language == "py" else "step"
    found = diagnose("NAND", trace=saved(printed_by(language, "NAND", every, difference)))
    assert found.explanations[0].every == every
    if difference == ("rounding", 2):  # which is as exact as the classroom run
        assert differences(found) == [set()]
        assert difference in named(found)
    else:
        assert any(difference in explanation for explanation in differences(found))


def test_the_true_explanation_comes_first_and_a_false_one_is_seldom_strong():
    named = [is_true for _, is_true, _ in measures.true_first(seed=3, count=3)]
    strong = [is_strong for _, is_strong in measures.falsely_strong("step", seed=3, count=2)]
    assert len(named) > 50 and np.mean(named) >= 0.9
    assert len(strong) > 35 and np.mean(strong) <= 0.1


def test_final_weights_on_a_gate_are_weak_evidence_and_the_report_leads_with_that(saved):
    found = diagnose("NAND", weights=printed_by("py", "NAND", "final", HOLD))
    assert found.evidence == found.to_dict()["evidence"] == "weak"
    assert repr(found).startswith("The evidence is weak") and "--trace" in repr(found)[:300]
    assert (
        diagnose("NAND", trace=saved(printed_by("py", "NAND", "step", HOLD))).evidence == "strong"
    )


def test_zero_weights_do_not_solve_and():
    found = diagnose("AND", weights="[0. 0. 0.]", initial_weights="zeros", learning_rate=0.1)
    assert not found.classifies_correctly and "classify all" not in repr(found)


def test_the_start_weights_get_no_story():
    found = diagnose("AND", weights=[0.3, 0.4, 0.1])
    assert (found.explanations, found.evidence, found.is_start) == ([], "none", True)
    assert "These are the start weights" in repr(found)


@pytest.mark.parametrize(
    ("label", "every"),
    [
        ("epoch {0}: w=", "epoch"),
        ("step {0}: ", "step"),
        ("Epoch {0}\n", "epoch"),
        ("{0},", "epoch"),
    ],
)
def test_labels_are_believed(saved, label, every):
    rows = ["0.3 0.4 0.1", "0.3 0.4 0.1", "0.35 0.35 0.1", "0.35 0.35 0.1"]  # the first steps
    lines = [f"{label.format(at)}[{row}]" for at, row in enumerate(rows)]
    found = diagnose("AND", trace=saved("epoch,w0,w1,w2\n" * ("," in label) + "\n".join(lines)))
    assert {each.every for each in found.explanations} <= {every}
    assert bool(found.explanations) >= (every == "step")


@pytest.mark.parametrize(
    "text", ["w = [0.3 0.1], b = -0.4", "w: 0.3 0.1\nbias: -0.4", "-0.4 0.3 0.1"]
)
def test_a_bias_b_is_the_classroom_run(text):
    found = diagnose("AND", weights=text)
    assert (found.explanations[0].text, found.correct) == ("the classroom run, with b = -w0", 4)


@pytest.mark.parametrize("shown", ["matrix(w)", "cbind(c(bias = w[1], x1 = w[2], x2 = w[3]))"])
def test_rs_matrices_of_one_column(saved, shown):
    printed = printed_by(
        "R",
        "NOR",
        "step",
        edits={"!= 0])) print(w)": f"!= 0])) print({shown})", '  if (show == "step") print(w)': ""},
    )
    found = diagnose("NOR", trace=saved(printed))
    assert (differences(found)[0], found.evidence) == (set(), "strong")


def test_a_start_that_the_trace_shows_is_named(saved):
    printed = printed_by("R", "NAND", "step", edits={"0.3, 0.4, 0.1": "0.2, 0.7, -0.1"})
    assert differences(diagnose("NAND", trace=saved(printed)))[0] == {("start", (0.2, 0.7, -0.1))}


def test_the_catalogues_classroom_run_is_the_packages_perceptron(flowers):
    x = np.column_stack([flowers["sepal_length"], flowers["petal_length"]])
    trace = (
        Perceptron(initial_weights=[0.3, 0.4, 0.1], trace=True).fit(x, flowers["species"]).trace_
    )
    found = diagnose(flowers, "species", trace=trace["after"])
    assert (differences(found)[0], found.evidence) == (set(), "strong")


def test_a_row_for_each_update(saved):
    found = diagnose("NOR", trace=saved(printed_by("R", "NOR", "update", HOLD)))
    assert (differences(found), found.explanations[0].every) == ([{HOLD}], "update")


def test_five_common_choices_at_once(saved):
    choices = [HOLD, UNROUNDED, ("bias_input", 1), ("coding", "pm1"), ("row_order", (0, 2, 1, 3))]
    edits = {"net >= 0": "net > 0"}  # after the coding, which changes the same line
    printed = printed_by("R", "XOR", "step", *choices[1:], edits=edits)
    assert set(choices[2:]) <= named(diagnose("XOR", trace=saved(printed)))


def test_r_sums_in_long_double(saved):
    printed = printed_by(
        "R", "NAND", "step", edits={"round(sum(w * x[i, ]), 9)": "sum(w * x[i, ])"}
    )
    assert {UNROUNDED} in differences(diagnose("NAND", trace=saved(printed)))


@pytest.mark.parametrize(("gate", "correct"), [("AND", 4), ("XOR", 2)])
def test_a_fixed_number_of_epochs_past_the_end_of_learning(saved, gate, correct):
    printed = printed_by("py", gate, "epoch", edits={"mistakes == 0": "epoch == 40"})
    found = diagnose(gate, trace=saved(printed))
    assert (differences(found)[0], found.correct) == ({("epochs", 40)}, correct)


@pytest.mark.parametrize("weights", ["0.123,0.456,0.789", "0.35,0.35,0.11", "7,7,7", "0,0,0"])
def test_nothing_is_invented(weights):
    found = diagnose("AND", weights=weights)
    assert found.explanations == []
    assert "No convention that was tried reproduces" in repr(found)


def test_unexplained_weights_are_still_judged():
    found = diagnose("AND", weights=[-1.53, 1, 1])
    assert (found.explanations, found.correct) == ([], 4)
    assert "if the program has a bias input of +1" in repr(found)
    assert not diagnose("XOR", weights=[-1.53, 1, 1]).classifies_correctly


def test_numbers_are_held_to_the_digits_given():
    def explains(weights, **options):
        found = diagnose("AND", weights=weights, learning_rate=0.0512, max_epochs=5, **options)
        return set() in differences(found)

    assert explains("0.3512 0.3488 0.1")
    assert explains("0.35 0.35 0.1")
    assert not explains("0.350 0.350 0.100")
    assert not explains("0.4 0.3 0.1")
    assert explains("0.4 0.3 0.1", decimals=1)


def test_the_first_wrong_step_is_worked_out(saved):
    rows = printed_by("py", "OR", "step", HOLD).splitlines()
    assert rows[10] == "[0.15 0.4  0.25]"
    rows[10] = "[0.15 0.4  0.27]"
    found = diagnose("OR", trace=saved("\n".join(rows)))
    departure = found.to_dict()["departure"]
    assert (found.explanations, departure["nearest"]) == ([], "fires only above zero")
    assert (departure["row"], departure["epoch"], departure["step"]) == (11, 3, 3)
    assert departure["arithmetic"] == [
        "step 3: inputs (-1, 0, 1), target 1",
        "  score = 0.2*(-1) + 0.4*0 + 0.2*1 = 0, so the output is 0",
        "  error = target - output = 1",
        "  weights = (0.2, 0.4, 0.2) + 0.05*1*(-1, 0, 1) = (0.15, 0.4, 0.25)",
    ]
    assert "Expected (0.15, 0.4, 0.25), but the trace has (0.15, 0.4, 0.27)." in repr(found)


def test_a_wrong_epoch_is_worked_out_step_by_step():
    found = diagnose("OR", trace=[[0.25, 0.4, 0.15], [0.2, 0.4, 0.21]], every="epoch")
    assert (found.departure.nearest, found.departure.row, found.departure.epoch) == ((), 2, 2)
    assert sum(line.startswith("step") for line in found.departure.arithmetic) == 4


def test_a_search_that_is_cut_short_blames_no_row(saved, monkeypatch):
    monkeypatch.setattr(search, "TINY_BUDGET", 300)
    found = diagnose("NAND", trace=saved(printed_by("py", "NAND", "epoch")), every="epoch")
    assert (found.explanations, found.departure) == ([], None)
    assert "still changing" in repr(found)


def test_scikit_learn_on_a_table(flowers):
    x = np.column_stack([flowers["sepal_length"], flowers["petal_length"]])
    peer = PeerPerceptron(eta0=0.1, shuffle=False, tol=None, max_iter=20).fit(x, flowers["species"])
    weights = np.append(peer.intercept_, peer.coef_)
    found = diagnose(
        flowers, "species", weights=weights, initial_weights="zeros", learning_rate=0.1
    )
    assert ("tie", "mistake") in named(found)
    assert ("bias_input", 1) in differences(found)[0]
    assert found.correct == 100


def test_the_other_class_may_be_the_positive_one(flowers):
    weights, rows = np.array([0.3, 0.4, 0.1]), list(zip(*flowers.values(), strict=True))
    for *inputs, species in rows * 30:
        row = np.array([-1, *inputs])
        weights += 0.05 * (int(species == "setosa") - int(weights @ row >= 0)) * row
    found = diagnose(flowers, "species", weights=str(weights))
    assert found.explanations[0].text == "fires for the class 'setosa'"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either --weights or --trace"),
        ({"weights": [1, 2, 3], "trace": [[1, 2, 3]]}, "either --weights or --trace"),
        ({"weights": [1, 2]}, "has 2 numbers, but needs 3"),
        ({"weights": [1, 2, np.nan]}, "finite"),
        ({"weights": "1,2,1e999"}, "no larger than"),
        ({"weights": [1, 2, 3], "initial_weights": "normal"}, "cannot be guessed"),
        ({"weights": [1, 2, 3], "initial_weights": [1, 2]}, "needs 3"),
        ({"weights": [1, 2, 3], "learning_rate": 0}, "above 0"),
        ({"weights": [1, 2, 3], "decimals": -1}, "--decimals"),
        ({"weights": [1, 2, 3], "tie": "hold"}, "no option 'tie'"),
        ({"trace": [[1, 2, 3], [1, 2]]}, "as many in each row"),
        ({"trace": [[1, 2, 3]], "every": "day"}, "--every"),
        ({"trace": "absent.txt"}, "Cannot read"),
        ({"data": "ANT", "weights": [1, 2, 3]}, "no gate ANT"),
        ({"data": "marks.csv", "weights": [1, 2, 3]}, "needs --target"),
        ({"data": FIXTURES / "data/iris.csv", "target": 5, "weights": [1] * 5}, "3 classes"),
        ({"data": FIXTURES / "data/titanic.csv", "target": "Survived", "weights": [1]}, "text"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        diagnose(**{"data": "AND"} | arguments)


def test_the_command_line():
    done = command("python", "diagnose", "NAND", "--weights", "-0.15,-0.05,-0.1", "--json")
    assert json.loads(done.stdout)["explanations"][0]["differences"] == {"tie": "hold"}


def test_the_longest_search_on_a_gate_compiles_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    code = (
        "import sys, twinceptron; twinceptron.diagnose('NOR', weights=[70, 70, 70]);"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("name", ["diagnose", "exercise", "mark", "playground", "report"])
def test_r_points_to_python(name):
    done = command("r", name)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"{name} is a Python command" in done.stderr

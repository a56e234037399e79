"""The playground without a browser: its runs, and the programs that must reach their states."""

import ast
import socket

import numpy as np
import pytest

import twinceptron as tc
from twinceptron.cli import playground
from twinceptron.cli.main import main
from twinceptron.playground.frames import points_frame, run_frame
from twinceptron.playground.menu import MENU, new_run
from twinceptron.playground.points import LESSONS, built_in_table, choose_points, first_choice
from twinceptron.playground.programs import python_program, r_program
from twins import ROOT, assert_same_bits, r, r_object

AWKWARD = {
    'a "b"': np.arange(40.0) % 7,
    "합 \\": np.arange(40.0) ** 2 % 13,
    "it's\"); stop(": np.array(["=1+1", "Yes", "yes", "합"] * 10),
}


def points_of(name):
    if name == "awkward":
        return choose_points(AWKWARD, tuple(AWKWARD), 0.2)
    return choose_points(built_in_table(name, 0.2), LESSONS.get(name, ("x1", "x2", "label")), 0.2)


def run_of(model, points, standardize=False, **typed):
    usual = {o: t if isinstance(t, str) else t[0] for o, t in MENU[model].options.items()}
    return new_run(model, (usual | typed).get, standardize, points)


OTHER_OPTIONS = {
    "network": {"hidden": "3,2", "batch_size": "16", "penalty": ".1", "activation": "relu"},
    "perceptron": {"initial_weights": "normal", "tie": "hold", "learning_rate": "0.1234567891"},
    "descent": {"batch_size": "32", "penalty": "1", "learning_rate": "1e-2"},
    "newton": {"penalty": "2"},
    "neighbours": {"k": "2", "weights": "distance"},
}


@pytest.mark.parametrize("model", MENU)
@pytest.mark.parametrize("source", ["XOR", "moons", "iris", "awkward"])
def test_both_programs_reach_each_state(model, source, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    points, is_table = points_of(source), source in ("iris", "awkward")
    if source == "moons":
        points = points.with_point([0.123456, -0.5], 1).without_point(3).without_point(290)
    run = run_of(model, points, is_table, **OTHER_OPTIONS[model] if is_table else {})
    tc.write_table(points.table, "points.csv")
    for steps in (1, 3, 1, 70):
        run.advance(steps)
        fingerprint, calls = run.model.fingerprint(), run.calls()
        exec(python_program(points, calls), {})
        assert capsys.readouterr().out == f"{fingerprint}\n"
        code = r_program(points, calls).replace("library(twinceptron)", "")
        assert r(f"utils::capture.output({{{code}}})").tolist() == [fingerprint]
        assert run.whole_model().fingerprint() == fingerprint
        assert str(run.arithmetic())
    assert set(run_frame(run)["regions"]["kinds"]) <= set(range(len(points.classes)))


@pytest.mark.parametrize("model", ["perceptron", "descent", "network"])
def test_the_arithmetic_leads_from_the_last_weights_to_these(model):
    def weights():
        return np.concatenate(list(run.model.weights_), axis=None)

    run = run_of(model, points_of("moons"))
    run.advance(1)
    for _ in range(50):
        before = weights()
        run.advance(1)
        assert_same_bits(run.arithmetic()["before"][-1], before)
        assert_same_bits(run.arithmetic()["after"][-1], weights())


def test_a_run_that_diverges_keeps_its_last_good_state():
    options = {"optimizer": "sgd", "activation": "relu", "learning_rate": "1e9"}
    run = run_of("network", points_of("moons"), **options)
    with pytest.raises(tc.DivergenceError):
        run.advance(100)
    assert run_frame(run)["losses"][-1][0] == run.epochs == run.model.n_iter_ > 0


def test_a_class_that_only_test_rows_have_leaves_no_test_loss():
    points = points_of("iris")
    for row in np.flatnonzero(points.rows(slice(points.training))[1] == "setosa")[::-1]:
        points = points.without_point(row)
    run = run_of("descent", points, standardize=True)
    run.advance(1)
    assert (run.losses[0][2], set(run_frame(run)["regions"]["kinds"])) == (None, {1, 2})


def test_the_losses_are_scikit_learns():
    from sklearn.metrics import log_loss

    run = run_of("descent", points := points_of("moons"))
    run.advance(5)
    parts = (points.rows(part) for part in (slice(240), slice(240, None)))
    losses = [log_loss(y, run.model.predict_proba(x)) for x, y in parts]
    assert run.losses == [pytest.approx([5, *losses])]


@pytest.mark.parametrize("name", ["perceptron", "mlp_classifier"])
def test_the_next_epochs_trace_is_what_partial_fit_then_does_in_both_languages(name):
    x, y = tc.make_data("moons", 40)
    options = {"max_epochs": 2} | ({} if name == "perceptron" else {"hidden": 2})
    kind = tc.Perceptron if name == "perceptron" else tc.MLPClassifier
    model, traced = (kind(trace=trace, **options).fit(x, y) for trace in (False, True))
    ours, whole = model.trace_epoch(x, y), traced.partial_fit(x, y).trace_
    assert (model.trace_, model.n_iter_, ours.notes) == (None, 2, whole.notes)
    assert_same_bits(ours["after"], whole[whole["epoch"] == 3]["after"])
    theirs = r_object(f"do.call({name}, c(list(x, y), options))", x=x, y=y, options=options)
    printed = r("capture.output(print(trace_epoch(model, x, y)))", model=theirs, x=x, y=y)
    assert "\n".join(printed) == repr(ours)


@pytest.mark.parametrize(
    ("labels", "shown"), [(["v1", "v1.0"], ["v1", "v1.0"]), ([1.0, 2.0], ["1", "2"])]
)
def test_only_numbers_lose_their_decimal_point(labels, shown):
    table = {"a": np.arange(4.0), "b": np.array([1.0, 0, 0, 1]), "y": np.array(labels * 2)}
    assert points_frame(choose_points(table, ("a", "b", "y"), 0))["classes"] == shown


def test_a_table_is_cleaned_as_train_does_and_a_long_one_is_thinned():
    assert points_frame(points_of("awkward"))["classes"] == ["'=1+1", "Yes", "합"]
    assert "177" in points_of("titanic").notes[0]
    x, y = tc.make_data("blobs", 5000)
    table = {"row": np.arange(5000.0), "a": x[:, 0], "b": x[:, 1], "y": y}
    points = choose_points(table, first_choice(table, "y"), 0.5)
    assert (list(points.table), len(points.table["y"])) == (["a", "b", "y"], 2000)
    assert "2,000 of the rows" in points.notes[-1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--port", "http"], "--port"),
        (["--target", "y"], "needs a FILE"),
        (["absent.csv"], "absent.csv"),
        ([str(ROOT / "shared_fixtures/data/iris.csv"), "--target", "kind"], "kind"),
    ],
)
def test_the_command_refuses_bad_words(words, cause, capsys):
    assert main(["playground", *words]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_in_use_and_a_missing_extra_are_named(capsys, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["playground", "--port", str(taken.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err
    monkeypatch.setattr(playground, "find_spec", lambda _: None)
    assert main(["playground"]) == 2
    assert 'pip install ".[playground]"' in capsys.readouterr().err


def test_it_uses_only_the_public_names():
    paths = (ROOT / "python/twinceptron/playground").glob("*.py")
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    outer = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level > 1]
    assert {node.module for node in outer} == {None, "packaged"}  # which has the plots' colours
    assert {name.name for node in outer for name in node.names} <= {"read_json", *tc.__all__}

"""Both languages compute the same charts, and their commands write the same figures."""

import json
import runpy

import numpy as np
import pytest
from PIL import Image

import twinceptron as tc
from twinceptron.plots.activations import activation_figures
from twinceptron.plots.boundaries import gate_chart
from twinceptron.plots.frames import training_frames
from twinceptron.plots.suited import model_figures
from twins import FIXTURES, ROOT, assert_same_bits, command, r

LANGUAGES = ["python", "r"]


@pytest.mark.parametrize(
    ("data", "target", "kind", "options"),
    [
        ("iris", "species", "perceptron", {}),
        ("iris", "species", "logistic", {}),
        ("iris", "species", "mlp", {"hidden": [9, 2], "max_epochs": 5, "early_stopping": True}),
        ("iris", "petal_width", "mlp", {"task": "regression", "hidden": 2, "max_epochs": 3}),
        ("titanic", "Survived", "logistic", {}),
        ("exams_train", "admitted", "perceptron", {"features": "exam_1", "max_epochs": 9}),
        ("wine", "cultivar", "knn", {}),
        ("wine", "alcohol", "linear", {}),
        ("iris", "petal_width", "linear", {"optimizer": "gd", "features": "sepal_length"}),
        (
            "exams_train",
            "admitted",
            "logistic",
            {"optimizer": "gd", "penalty": 1, "threshold": 0.3},
        ),
        ("exams_train", "admitted", "mlp", {"hidden": 2, "max_epochs": 5}),
        ("iris", "species", "mlp", {"hidden": [3, 2], "max_epochs": 5}),
    ],
)
def test_the_figures_that_suit_a_model(data, target, kind, options):
    path = str(FIXTURES / "data" / f"{data}.csv")
    result = tc.train(path, target, kind, **options)
    ours = model_figures(result.model, *map(result.rows, (result.train_rows, result.test_rows)))
    code = """
        result <- do.call(train, c(list(path, target, kind), options))
        model_figures(result$model, training_rows(result), training_rows(result, result$test_rows))
    """
    assert_same_bits(ours, r(code, path=path, target=target, kind=kind, options=options))


@pytest.mark.parametrize("gate", ["OR", "XOR"])
@pytest.mark.parametrize("by", ["epoch", "update"])
def test_gates_and_their_frames(gate, by):
    model = tc.train_gate(gate, trace=True)
    ours = [
        gate_chart(gate, model, *tc.gate_data(gate)),
        *training_frames(model, *tc.gate_data(gate), by),
    ]
    code = """
        model <- train_gate(gate, trace = TRUE)
        rows <- gate_data(gate)
        c(list(gate_chart(gate, model, rows)), training_frames(model, rows$x, rows$y, by))
    """
    assert_same_bits(ours, r(code, gate=gate, by=by))


@pytest.mark.parametrize("by", ["epoch", "update"])
@pytest.mark.parametrize("kind", ["linear", "logistic", "mlp"])
def test_frames_of_training_by_gradients(kind, by):
    x, y = tc.make_data("moons", 12)
    options = (
        {"hidden": 2, "max_epochs": 3} if kind == "mlp" else {"optimizer": "gd", "max_iter": 3}
    )
    table = {"a": x[:, 0], "b": x[:, 1], "y": y}
    options |= {"batch_size": 7, "trace": True}
    ours = training_frames(tc.train(table, "y", kind, **options).model, x, y, by)
    code = 'training_frames(do.call(train, c(list(table, "y", kind), options))$model, x, y, by)'
    assert_same_bits(ours, r(code, table=table, kind=kind, options=options, x=x, y=y, by=by))
    assert len(ours) == (3 if by == "epoch" else 6) + (kind != "logistic")


@pytest.mark.parametrize("shape", ["moons", "circles", "spirals", "blobs", "xor"])
def test_made_up_data(shape):
    assert_same_bits(
        tc.make_data(shape, 101, 0.2, 7), r("unname(make_data(s, 101, 0.2, 7))", s=shape)
    )


@pytest.mark.parametrize("slopes", [False, True])
def test_activations(slopes):
    names = ["step", "sigmoid", "relu", "tanh", "softmax", "identity"]
    theirs = r("activation_figures(names, slopes)", names=names, slopes=slopes)
    assert_same_bits(activation_figures(names, slopes), theirs)


def test_the_activations_command_says_the_same():
    python, other = (
        command(language, "activations", "ReLU", "tanh", "--slopes") for language in LANGUAGES
    )
    assert python.stdout == other.stdout
    assert python.stdout.splitlines()[-1].split() == ["5", "5", "0.999909", "1", "0.000181583"]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=float)


def test_the_demo_compares_the_gates_and_draws_alike_in_both_languages(tmp_path, capsys):
    assert runpy.run_path(str(ROOT / "scripts/demo.py"))["main"](tmp_path) == 0
    assert capsys.readouterr().out.count("  yes") == 5
    names = ["AND", "OR", "NAND", "NOR", "XOR", "step", "sigmoid", "relu", "tanh", "activations"]
    drawn = {
        side: [pixels(tmp_path / side / f"{name}.png") for name in names] for side in LANGUAGES
    }
    for place, picture in enumerate(drawn["python"][:5]):  # each gate is most like its own twin
        assert np.argmin([np.abs(picture - other).mean() for other in drawn["r"]]) == place


def test_the_demo_fails_if_one_bit_differs(tmp_path, capsys):
    def answer(language, *_):
        weight = 0.1 + 0.2 if language == "r" else 0.3
        return [{"gate": "AND", "weights": [weight], "epochs": 1, "converged": True}]

    main = runpy.run_path(str(ROOT / "scripts/demo.py"))["main"]
    main.__globals__["answer"] = answer
    assert main(tmp_path) == 1
    assert "NO" in capsys.readouterr().out


@pytest.mark.parametrize("language", LANGUAGES)
def test_train_writes_figures_with_one_note_for_labels_that_no_font_has(language, tmp_path):
    table, folder = tmp_path / "marks.csv", tmp_path / "100% new" / "figures"
    rows = [
        f"{row * 7 % 10},{row * 3 % 11},{'$5' if row % 2 else chr(0x2FFFD)}" for row in range(12)
    ]
    table.write_text("\n".join(["a,b,label", *rows]), encoding="utf-8")
    done = command(language, "train", table, "--target", "label", "--out", folder, "--json")
    assert json.loads(done.stdout)["rows"] == 12
    assert done.stderr.count("no installed font") == 1
    names = sorted(path.stem for path in folder.iterdir())
    assert names == [
        "boundaries",
        "confusion",
        "history",
        "precision_recall",
        "regions",
        "roc",
        "weights",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_figure_replaces_the_input(language, tmp_path):
    table, text = tmp_path / "regions.png", (FIXTURES / "data/exams_test.csv").read_text()
    table.write_text(text)
    done = command(
        language, "train", "regions.png", "--target", "3", "--out", tmp_path, cwd=tmp_path
    )
    assert (done.returncode, table.read_text()) == (2, text)
    assert "would replace" in done.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_folder_that_cannot_be_made_gets_one_line(language, tmp_path):
    (tmp_path / "file").touch()
    done = command(language, "gates", "AND", "--out", tmp_path / "file")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)

"""What the figures show, read back from matplotlib. tests/parity/ holds R's to the same charts."""

import subprocess
import sys
import warnings

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

import twinceptron as tc
from twinceptron.plots import fonts
from twinceptron.plots.boundaries import boundaries_chart
from twinceptron.plots.curves import history_chart
from twinceptron.plots.frames import training_frames
from twinceptron.plots.network import network_chart
from twinceptron.plots.outcomes import confusion_chart
from twinceptron.plots.pixels import weights_charts
from twinceptron.plots.regions import data_chart, regions_chart

X, AND = tc.gate_data("AND")
CORNERS = [[0, 0], [0, 1], [5, 4], [5, 5]]


def layers(chart, kind):
    return [layer for layer in chart["layers"] if layer["kind"] == kind]


def legend(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


def end_line(weights):
    chart = boundaries_chart({"end": tc.train_gate("AND").with_weights(np.array(weights))}, X, AND)
    return chart, layers(chart, "line")[0]


@pytest.mark.filterwarnings("error")
def test_a_vertical_line_is_drawn_from_bottom_to_top():
    chart, line = end_line([1.0, 2.0, 0.0])
    assert line["x"].tolist() == [0.5, 0.5]
    assert line["y"].tolist() == chart["y_limits"].tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("weights", "why"), [([0.0, 0, 0], "are 0"), ([9.0, 1, 1], "out of view")])
def test_the_caption_says_why_there_is_no_line(weights, why):
    chart, line = end_line(weights)
    assert len(line["x"]) == 0
    assert why in chart["caption"][0]


@pytest.mark.filterwarnings("error")
def test_weights_of_zero_give_a_blank_map():
    model = tc.train_gate("AND").with_weights(np.zeros(3))
    assert (model.plot(X, AND, shade="score").axes[0].images[0].get_array() == 1).all()


@pytest.mark.parametrize("kind", [tc.Perceptron, tc.LogisticRegression])
def test_the_line_is_where_the_score_is_zero_with_the_other_inputs_at_their_medians(kind):
    x = np.random.default_rng(0).normal(size=(41, 3)) * [1, 10, 100] + 50
    y = x @ [1, 0.1, 0.002] + np.sin(np.arange(41)) > 55
    model = kind().fit(x, y)
    line = layers(boundaries_chart(model, x, y, columns=[2, 1]), "line")[-1]
    ends = np.column_stack([line["y"], line["x"], [np.median(x[:, 2])] * 2])
    assert model.decision_function(ends) == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("labels", [[70, 70, 20, 20], ["dog", "dog", "cat", "cat"]])
def test_points_and_their_regions_share_a_colour(labels):
    figure = tc.plot_regions(tc.Perceptron().fit(CORNERS, labels), CORNERS, labels)
    first, second = figure.axes[0].lines
    cells = figure.axes[0].images[0].get_array()
    assert legend(figure) == sorted({str(label) for label in labels})
    assert first.get_xdata().tolist() == [5, 5]
    assert first.get_marker() != second.get_marker()
    for points, cell in ((first, cells[-1, -1]), (second, cells[0, 0])):
        full = np.array(to_rgb(points.get_markerfacecolor()))
        assert (1 - cell).tolist() == pytest.approx(0.22 * (1 - full))


@pytest.mark.parametrize("size", [1e-6, 1, 100_000])
def test_the_mesh_has_one_size(size):
    x = np.array(CORNERS) * size
    chart = regions_chart(tc.KNNClassifier(k=1).fit(x, [0, 0, 1, 1]), x, [0, 0, 1, 1])
    assert layers(chart, "image")[0]["classes"].shape == (150, 150)


def test_five_columns_show_the_telling_two_and_hold_the_rest_at_their_medians():
    x = np.random.default_rng(1).exponential(size=(61, 5))
    y = x[:, 1] + x[:, 4] > 2
    model = tc.LogisticRegression(penalty=1).fit(x, y)
    chart = regions_chart(model, x, y, "score")
    assert (chart["x_label"], chart["y_label"]) == ("x2", "x5")
    assert chart["caption"][0] == "Held at their medians: x1, x3, x4."
    (border,), row = layers(chart, "contour"), np.median(x, axis=0)
    row[[1, 4]] = border["x"][7], border["y"][90]
    assert border["heights"][90, 7] == model.decision_function([row])[0]


def test_one_column_gives_each_class_a_height():
    chart = data_chart([[10], [11]], ["no", "yes"])
    assert chart["y_ticks"] == ["no", "yes"]
    assert [points["y"].tolist() for points in layers(chart, "points")] == [[1], [2]]


def test_a_large_table_is_thinned_and_says_so():
    chart = data_chart(np.arange(10_000.0).reshape(-1, 2), np.arange(5000) % 2)
    assert sum(len(points["x"]) for points in layers(chart, "points")) == 2000
    assert chart["caption"] == ["2000 of the 5000 rows are drawn."]


def test_labels_stay_text(tmp_path):
    labels = ["$\\nonsense$", "$\\nonsense$", "_x", "_x"]
    x = {"$a_$": [0, 0, 5, 5], "$b^$": [0, 1, 4, 5]}
    model = tc.Perceptron().fit(x, labels)
    # Saving draws every word, and a formula such as these would fail to parse.
    figure = tc.plot_regions(model, x, labels, shade="score", file=tmp_path / "regions.png")
    tc.plot_confusion(model, x, labels, title="$^$", file=tmp_path / "confusion.png")
    tc.plot_network(model, file=tmp_path / "network.png")
    tc.plot_weights(model, file=tmp_path / "weights.png")
    assert legend(figure) == ["$\\nonsense$", "_x"]


def test_korean_labels_use_a_font_that_has_them(monkeypatch):
    monkeypatch.setattr(fonts, "font_having", lambda letter: "DejaVu Serif")
    figure = tc.plot_data(CORNERS, ["합격", "합격", "불합격", "불합격"])
    assert legend(figure) == ["불합격", "합격"]
    assert "DejaVu Serif" in figure.axes[0].get_legend().get_texts()[0].get_fontfamily()


def test_fonts_are_found_by_the_letters_that_they_have():
    assert fonts.font_having("é") == "DejaVu Sans"
    assert fonts.font_having("⌖") not in (None, "DejaVu Sans")  # in matplotlib's STIX
    assert fonts.font_having("\U000e0fff") is None  # unassigned


def test_korean_labels_without_a_font_get_one_note(monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "font_having", lambda letter: None)
    with warnings.catch_warnings(record=True, action="always") as notes:
        figure = tc.plot_data(CORNERS, ["합격"] * 2 + ["불합격"] * 2, file=tmp_path / "data.png")
    assert [note.category for note in notes] == [tc.Note]
    assert legend(figure)[1] == "<U+D569><U+ACA9>"


def test_a_confusion_matrix_has_a_row_for_each_true_class():
    chart = confusion_chart(tc.train_gate("AND"), X, [0, 1, 1, 1])
    (text,) = layers(chart, "text")
    counts = dict(zip(zip(text["y"], text["x"], strict=True), text["texts"], strict=True))
    assert counts == {(1, 1): "1", (1, 2): "0", (2, 1): "2", (2, 2): "1"}


def test_weights_fill_the_picture_row_by_row():
    model = tc.Perceptron(initial_weights=[3.5, 1, 2, 3, 4, 5, 6]).fit(
        np.eye(6), [0, 0, 0, 1, 1, 1]
    )
    (chart,) = weights_charts(model, (2, 3))
    shares = np.array([[1, 2, 3], [4, 5, 6]]) / 6
    assert layers(chart, "image")[0]["strength"] == pytest.approx(0.6 * shares)


def test_the_diagram_writes_each_weight_and_the_bias_as_it_is_added():
    texts = [layer["texts"] for layer in layers(network_chart(tc.train_gate("AND")), "text")]
    assert texts == [["0.3", "0.1"], ["-0.4"], ["x1", "x2"], ["class 1"]]


def test_the_history_is_the_models():
    model = tc.train_gate("NAND")
    line = layers(history_chart(model, "cost"), "line")[0]
    assert line["x"].tolist() == list(range(1, 15))
    assert line["y"].tolist() == model.history_["cost"].tolist()


def test_a_plot_goes_on_the_given_axes_and_changes_no_setting():
    before, figure = dict(matplotlib.rcParams.copy()), Figure()
    left, right = figure.subplots(1, 2)
    assert tc.train_gate("OR").plot(ax=right, title="Mine") is figure
    assert (len(left.lines), right.get_title("left"), right.get_xlabel()) == (0, "Mine", "epoch")
    assert dict(matplotlib.rcParams.copy()) == before


def test_a_notebook_can_show_a_figure():
    assert tc.plot_activations()._repr_png_().startswith(b"\x89PNG")


def test_only_plots_load_matplotlib_and_pyplot_knows_those_not_written_to_a_file(tmp_path):
    program = (
        "import sys, twinceptron.cli.main as cli, twinceptron as tc; cli.main(['gates']);"
        "assert 'matplotlib' not in sys.modules; model = tc.train_gate('OR');"
        "model.plot(file='a.png')._repr_png_(); assert 'matplotlib.pyplot' not in sys.modules;"
        "figure = model.plot(); import matplotlib.pyplot as plt; assert plt.gcf() is figure"
    )
    assert (
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=False).returncode == 0
    )


def test_a_frame_has_the_row_at_fault_and_the_line_before_and_after():
    first = training_frames(tc.train_gate("AND", trace=True), X, AND, "update")[0]
    ring = layers(first, "points")[-1]
    assert (ring["x"].tolist(), ring["y"].tolist()) == ([1], [0])
    assert first["caption"] == ["before: weights 0.3, 0.4, 0.1", "after: weights 0.35, 0.35, 0.1"]


def test_a_long_run_is_thinned_but_keeps_both_ends():
    model = tc.Perceptron(max_epochs=2000).fit(*tc.gate_data("XOR"))
    titles = [frame["title"] for frame in training_frames(model, *tc.gate_data("XOR"))]
    assert len(titles) == 32
    assert titles[0].startswith("Epoch 1 of 2000")
    assert titles[-1].startswith("Epoch 2000 of 2000")


def test_an_animation_is_a_gif_and_a_player(tmp_path):
    animation = tc.animate_training(tc.train_gate("AND"), X, AND, file=tmp_path / "and.gif")
    with Image.open(tmp_path / "and.gif") as gif:
        assert gif.n_frames == 3
    player = animation._repr_html_()
    assert player.count("<img") == 3
    assert 'type="range"' in player
    assert 'max="2"' in player


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: model.plot(X, AND, shade="prob"), "class or score"),
        (lambda model: model.plot(X, AND, columns=["x1", "x9"]), "columns must be"),
        (lambda model: model.plot(X, [0, 0, 0, 7]), "label 7"),
        (lambda model: model.plot(kind="regions"), "needs rows"),
        (lambda model: model.plot(kind="pie"), "kind must be"),
        (lambda model: model.plot(measure="loss"), "mistakes or cost"),
        (lambda model: model.plot(kind="weights", shape=(3, 3)), "2 pixels"),
        (lambda model: model.plot(kind="accuracy_by_k"), "nearest neighbours"),
        (lambda model: model.plot(file="plot.docx"), "must end in"),
        (lambda model: tc.animate_training(model, X, AND, by="update"), "trace"),
        (lambda model: tc.plot_boundaries(tc.KNNClassifier().fit(X, AND), X, AND), "one line"),
        (lambda model: tc.plot_history("AND"), "fitted"),
        (lambda model: tc.plot_activations("swish"), "must be one of"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(tc.InputError, match=cause):
        call(tc.train_gate("AND"))

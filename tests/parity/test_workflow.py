"""Tables, reports, model files and the three table commands, in both languages."""

import csv
import json
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinceptron import (
    InputError,
    MLPClassifier,
    Perceptron,
    load,
    predict_table,
    read_table,
    train,
)
from twins import COMMAND_LINES, FIXTURES, assert_same_bits, both, command, r, r_object

SAVED = FIXTURES / "cases/saved_models"
CASES = json.loads((SAVED / "cases.json").read_text())
TITANIC = FIXTURES / "data/titanic.csv"


def assert_same_reading(path):
    theirs = r(
        "tryCatch(read_table(path), twinceptron_input_error = conditionMessage)", path=str(path)
    )
    try:
        ours = read_table(path)
    except InputError as error:
        assert [str(error)] == list(theirs)
        return
    assert list(ours) == list(theirs)
    for name, column in ours.items():
        if column.dtype == float:  # R's NA is a NaN with other bits
            assert_same_bits(*(np.nan_to_num(side, nan=np.inf) for side in (column, theirs[name])))
        else:
            assert column.tolist() == theirs[name].tolist()


@pytest.mark.parametrize("form", ["%.6f", "%.15g", "%.3e", "%.17g", "%.25f"])
def test_the_same_doubles_from_the_same_text(form, tmp_path):
    generator = np.random.default_rng(0)
    powers = generator.integers(-12, 18, (4000, 5)) if form != "%.6f" else 0
    numbers = generator.normal(size=(4000, 5)) * 10.0**powers
    np.savetxt(tmp_path / "numbers.csv", numbers, form, ",")
    exact = np.array([float(form % number) for number in numbers[:, 0]]) + 0.0
    assert_same_bits(read_table(tmp_path / "numbers.csv")["column1"], exact)
    assert_same_reading(tmp_path / "numbers.csv")


CELLS = ["1", "2", "-3.5", "0,5", "1.234", "1e3", "", " ", "NA", "-", "a", "A b", "é", '"q"', '""']
CELLS += ['"x,y"', '"a""b"', '"two\nlines"', ' "p" ', '5"', "TRUE", "2024-01-31", "Total", "#N/A"]
CELLS += ["#", "# x", "#f00", "h0", "1  2"]


@given(st.data())
def test_untidy_files_read_alike_or_are_refused_alike(tmp_path_factory, data):
    column = st.lists(st.sampled_from(CELLS), min_size=1, max_size=3)
    columns = data.draw(st.lists(column, min_size=1, max_size=4))
    row = st.tuples(*map(st.sampled_from, columns))
    rows = [[f"h{n}" for n in range(len(columns))], *data.draw(st.lists(row, max_size=6))]
    separator = data.draw(st.sampled_from([",", ";", "\t", " ", ", "]))
    ends = st.sampled_from(["\n"] * 4 + ["\n\n", "\r\n", separator + "\n"])
    lines = [separator.join(cells) + data.draw(ends) for cells in rows[data.draw(st.booleans()) :]]
    path = tmp_path_factory.mktemp("untidy") / "table.csv"
    path.write_bytes((data.draw(st.sampled_from(["", "Title\n"])) + "".join(lines)).encode())
    assert_same_reading(path)


def test_an_empty_target_is_named(tmp_path):
    (tmp_path / "new.csv").write_text("size,age,bought\n1,20,\n2,30,\n3,45,\n")
    done = both("train", tmp_path / "new.csv", "--target", "bought")
    assert done.returncode and done.stderr == "Error: The target 'bought' is empty.\n"


@pytest.mark.parametrize("name", CASES)
def test_reports_and_files_are_equal(name, tmp_path):
    arguments = {"data": str(SAVED / "table.csv"), "folds": 2, **CASES[name]}
    ours, theirs = train(**arguments), r_object("do.call(train, arguments)", arguments=arguments)
    assert "\n".join(r("training_report(result)", result=theirs)) == repr(ours)
    assert json.loads(r("json_text(training_record(x))", x=theirs).item()) == ours.to_dict()

    ours.model.save(tmp_path / "python.json")
    r("save_model(result$model, path)", result=theirs, path=str(tmp_path / "r.json"))
    files = [json.loads((tmp_path / f"{side}.json").read_bytes()) for side in COMMAND_LINES]
    assert files[0] == files[1]

    shares = hasattr(ours.model, "predict_proba")
    code = "predict_table(load_model(path), data, shares)"
    in_r = r(code, path=str(tmp_path / "python.json"), data=arguments["data"], shares=shares)
    assert_same_bits(predict_table(load(tmp_path / "r.json"), arguments["data"], shares), in_r)


@pytest.mark.parametrize(
    "model", [Perceptron(initial_weights=[0.3, 0.4, 0.1]), MLPClassifier(hidden=[], max_epochs=2)]
)
def test_a_model_of_a_bare_matrix_survives_the_round_trip(model, tmp_path):
    x, path = [[0.0, 0], [1, 0], [0, 1], [1, 1]], tmp_path / "model.json"
    model.fit(x, [20, 20, 20, 70]).save(path)
    before = json.loads(path.read_bytes())
    code = "model <- load_model(path); save_model(model, path); predict(model, x)"
    assert_same_bits(model.predict(x), r(code, path=str(path), x=x))
    assert json.loads(path.read_bytes()) == before


def test_train_in_one_language_and_predict_in_both(tmp_path):
    path = tmp_path / "model.json"
    words = ["train", TITANIC, "--target", "survived", "--model", "mlp", "--hidden", "4,3"]
    assert "Confusion matrix" in both(*words, "--max-epochs", "5", "--save", path).stdout
    lines = both("predict", path, TITANIC, "--probabilities").stdout.splitlines()
    assert lines[0] == "prediction,probability_0,probability_1" and len(lines) == 892


@pytest.mark.parametrize("options", [{}, {"model": "mlp", "task": "regression", "max_epochs": 3}])
def test_a_small_frame_with_no_test_rows(options):
    arguments = {"data": {"a": [0, 0, 1, 1], "b": ["x", "X", "z", "x"], "y": [0, 1, 1, 1]}}
    arguments |= {"target": "y", **options}
    ours, theirs = train(**arguments), r_object("do.call(train, arguments)", arguments=arguments)
    assert "\n".join(r("training_report(result)", result=theirs)) == repr(ours)
    assert json.loads(r("json_text(training_record(x))", x=theirs).item()) == ours.to_dict()


def test_compare():
    lines = both("compare", SAVED / "table.csv", "--target", "5", "--folds", "3").stdout
    assert [line.split()[0] for line in lines.splitlines()[1:5]] == [
        "perceptron", "logistic", "knn", "mlp"
    ]  # fmt: skip


def test_korean_and_formulas_in_an_ascii_locale(tmp_path):
    data, model = tmp_path / "점수.csv", tmp_path / "모형.json"
    data.write_bytes("점수,결과\n1,=불합격\n3,=불합격\n8,합격\n9,합격\n".encode("cp949"))
    ascii_locale = {"env": os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}}
    refused = both("train", data, "--target", "결과", **ascii_locale)
    assert refused.returncode == 2 and "--encoding" in refused.stderr
    both("train", data, "--target", "결과", "--encoding", "cp949", "--save", model, **ascii_locale)
    predicted = both("predict", model, data, "--encoding", "cp949", **ascii_locale)
    assert predicted.stdout.split() == ["prediction", "'=불합격", "'=불합격", "합격", "합격"]


def test_saving_never_replaces_the_data(tmp_path):
    data, text = tmp_path / "data.csv", (SAVED / "table.csv").read_bytes()
    data.write_bytes(text)
    assert both("train", data, "--target", "fruit", "--save", data).returncode == 2
    assert data.read_bytes() == text


@pytest.mark.parametrize("language", ["python", "r"])
def test_columns_without_a_header_never_shift_unnoticed(language, tmp_path):
    rows = [f"{row % 2},{row % 2 * 9 + row / 10},{row * 7 % 5}" for row in range(10)]
    whole, shifted, model = (tmp_path / name for name in ("whole.csv", "shifted.csv", "model.json"))
    whole.write_text("\n".join(rows))
    shifted.write_text("\n".join(row[2:] for row in rows))
    command(language, "train", whole, "--target", 1, "--features", 2, "--save", model)
    assert command(language, "predict", model, whole).stdout.split()[1:] == ["0", "1"] * 5
    refused = command(language, "predict", model, shifted)
    assert refused.returncode == 2
    assert "no header and 2 columns" in refused.stderr


@pytest.mark.parametrize("extra", [[], ["--probabilities"], ["--probabilities", "--json"]])
def test_an_empty_record_keeps_its_place(extra, tmp_path):
    path, model = tmp_path / "new.csv", SAVED / "logistic_regression.json"
    path.write_text("weight,name\n,\n60,a\n\n,\n# none\n170,b\n,\n")
    printed = [command(side, "predict", model, path, *extra).stdout for side in COMMAND_LINES]
    if "--json" in extra:
        assert json.loads(printed[0]) == json.loads(printed[1])
        assert json.loads(printed[0])["prediction"] == [None, True, None, False]
    else:
        assert printed[0] == printed[1]
        rows = list(csv.reader(printed[0].splitlines()))
        assert [row[0] for row in rows] == ["prediction", "", "TRUE", "", "FALSE"]
        assert not any(rows[1])


def test_in_one_column_an_empty_line_is_an_empty_record(tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("weight\n60\n\n# none\n170\n\n")
    said = both("predict", SAVED / "logistic_regression.json", path)
    assert said.stdout.split() == ["prediction", "TRUE", '""', "FALSE"]
    assert "1 empty row" in said.stderr


def test_the_names_that_are_needed_show_a_first_row_to_be_the_header(tmp_path):
    data, new, model = (tmp_path / name for name in ("data.csv", "new.csv", "model.json"))
    data.write_text("400.5,431,group\n1,7,low\n2,5,low\n8,6,high\n9,7,high\n")
    new.write_text("431,400.5\n6,0\n6,10\n")
    assert "from 4 rows" in both("train", data, "--target", "Group", "--save", model).stdout
    assert both("predict", model, new).stdout.split() == ["prediction", "low", "high"]

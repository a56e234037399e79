"""Handing a model over: kept columns, exact tables, two models compared, and other libraries."""

import json
import subprocess

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import twinceptron as tc
from stored import MODELS
from twins import FIXTURES, ROOT, assert_same_bits, both, command, r

TITANIC = FIXTURES / "data/titanic.csv"
RNG = np.random.default_rng(0)


def test_kept_columns_stay_as_they_are_written(tmp_path):
    model, file = tmp_path / "model.json", tmp_path / "rows.csv"
    tc.KNNClassifier(k=1).fit({"x": [0, 9]}, ["low", "high"]).save(model)
    file.write_text("ID;x;note\n007;0,5;=1+1\n;;\n12345678901234567890;8;NA\n")
    assert both("predict", model, file, "--keep", "id,x", "--keep", "3").stdout.split() == [
        "ID,x,note,prediction",
        "007,0.5,'=1+1,low",
        ",,,",
        "12345678901234567890,8,NA,high",
    ]
    assert "There is no column 'z'" in both("predict", model, file, "--keep", "z").stderr


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_a_frames_kept_column_is_its_own(frame):
    model = tc.KNNClassifier(k=1).fit({"x": [0, 9]}, [0, 1])
    rows = frame({"id": [2**60 + 1], "x": [1], "prediction": [0]})
    assert tc.predict_table(model, rows, keep="id")["id"].tolist() == [2**60 + 1]
    with pytest.raises(tc.InputError, match="Cannot keep 'prediction'"):
        tc.predict_table(model, rows, keep="prediction")


def test_written_numbers_read_back_exactly(tmp_path):
    numbers = RNG.normal(size=2000) * 10.0 ** RNG.integers(-300, 300, 2000)
    words = np.resize(np.array(["a,b", 'say "hi"', None, "é\nf"], object), 2000)
    table = {"x": np.append(numbers[3:], [np.nan, 5e-324, 0.1]), "n": np.arange(2000), "w": words}
    tc.write_table(table, ours := tmp_path / "ours.csv")
    r("write_table(table, path)", table=table, path=str(theirs := tmp_path / "theirs.csv"))
    assert ours.read_bytes() == theirs.read_bytes()
    for found in (tc.read_table(ours), r("read_table(path)", path=str(ours))):
        assert_same_bits(np.nan_to_num(table["x"], nan=7), np.nan_to_num(found["x"], nan=7))
        assert found["w"].tolist() == words.tolist()


def test_a_table_that_cannot_be_written_leaves_the_old_one(tmp_path):
    tc.write_table({"x": [1]}, path := tmp_path / "table.csv")
    with pytest.raises(tc.InputError, match="same length"):
        tc.write_table({"x": [1], "y": [1, 2]}, path)
    with pytest.raises(tc.InputError, match="a folder"):
        tc.write_table({"x": [2]}, tmp_path)
    assert path.read_text() == "x\n1\n"


@pytest.mark.parametrize(
    ("change", "options", "says"),
    [
        (0, {}, ["identical"]),
        (2.0**-52, {}, ["differ in their data.", "only in the last bits"]),
        (0.01, {}, ["differ in their data.", "differ by up to"]),
        (0, {"max_iter": 50}, ["differ in their options.", "the same, to the last bit"]),
        (0, {"positive": 0}, ["differ in their plan, options.", "'1', '0'"]),
        (0, {"formula": "~ a * b"}, ["differ in their plan.", "'a:b'", "do not line up"]),
        (0, {"formula": "~ a + b"}, ["identical"]),
    ],
)
def test_two_saved_models_are_compared(change, options, says, tmp_path):
    a, b, noise = np.random.default_rng(1).normal(size=(3, 50))
    y, paths = (a + noise > 0) * 1, [tmp_path / name for name in "ab"]
    tc.LogisticRegression().fit({"a": a, "b": b}, y).save(paths[0])
    tc.LogisticRegression(**options).fit({"a": a * (1 + change), "b": b}, y).save(paths[1])
    result = both("parity", *paths)
    assert all(words in result.stdout for words in says)
    assert result.returncode == (says != ["identical"])
    assert (
        json.loads(command("r", "parity", *paths, "--json").stdout)
        == tc.compare_models(*paths).to_dict()
    )


def test_a_file_with_no_record_of_its_data_says_so():
    old = FIXTURES / "cases/saved_models"
    result = both("parity", old / "perceptron.json", old / "knn_classifier.json")
    assert "no record of its data" in result.stdout
    assert "a Python command" in command("r", "parity", TITANIC, "--target", "1").stderr


@pytest.mark.parametrize("kind", MODELS.values())
def test_a_default_one_hot_encoder_can_feed_a_model(kind):
    table = pd.read_csv(TITANIC)[:200]
    predictions = []
    for encoder in (OneHotEncoder(), OneHotEncoder(sparse_output=False)):
        prepare = make_column_transformer((encoder, ["Sex", "Pclass", "SibSp"]))
        predictions.append(make_pipeline(prepare, kind()).fit(table, table.Survived).predict(table))
    assert_same_bits(*predictions)


def test_the_models_are_parsnip_engines(r_library):
    script = ROOT / "tests/programs/tidymodels.R"
    code = f".libPaths(c({str(r_library)!r}, .libPaths())); source({str(script)!r})"
    result = subprocess.run(["Rscript", "-e", code], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr

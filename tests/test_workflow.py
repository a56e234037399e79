import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics

from twinceptron import InputError, Note, Perceptron, compare, predict_table, read_table, train
from twins import FIXTURES

IRIS, TITANIC = FIXTURES / "data/iris.csv", FIXTURES / "data/titanic.csv"
X = [1.5, 2, 3, 2.5, 1, 7, 8, 9.5, 7.5, 8.5]
Y = ["no"] * 5 + ["yes"] * 5


def features_of(extra, **options):
    result = train({**extra, "x": X * 4, "y": Y * 4}, "y", **options)
    return result.to_dict()["features"], result.choices


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text + "\n",
        lambda text: text.split("\n", 1)[1],
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: "Irises, 1936\n\n" + text.replace("\n", ",\r\n"),
    ],
)
def test_a_resaved_file_gives_the_same_model(resave, tmp_path):
    path = tmp_path / "iris.csv"
    path.write_text(resave(IRIS.read_text()), encoding="utf-8")
    assert train(path, 5).model.fingerprint() == train(IRIS, "Species").model.fingerprint()


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, read_table])
def test_a_frame_gives_what_its_file_gives(read):
    assert train(read(TITANIC), "Survived").to_dict() == train(TITANIC, "Survived").to_dict()


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("Id", range(1, 41), "identifier"),
        ("n", range(1, 41), "counts the rows"),
        ("n", [*range(120, 140), *range(100, 120)], "counts the rows"),
        ("n", [*range(20), *range(30, 50)], "counts the rows"),
        ("Unnamed: 0", range(0, 400, 10), "row names"),
        ("remark", [f"case {n}" for n in range(40)], "free text"),
        ("when", ["2024-01-31", "2024-02-01T10:00:00Z"] * 20, "dates"),
        ("when", ["31/01/2024", "1.2.24"] * 20, "dates"),
        ("when", ["31 Jan 2024", "February 1, 2024"] * 20, "dates"),
        ("visit_date", [45322, 45323] * 20, "dates"),
        ("site", ["north"] * 40, "only one value"),
        ("spare", [None] * 40, "empty"),
    ],
)
def test_columns_that_describe_nothing_are_left_out(name, values, reason):
    features, choices = features_of({name: list(values)})
    assert features == ["x"]
    assert name in choices[0] and reason in choices[0]


def test_named_features_and_a_lone_counter_are_kept():
    assert features_of({"Id": list(range(40))}, features=["id"])[0] == ["Id"]
    table = {"x": [1, 2, 3, 4, 5, 6], "y": [0, 0, 1, 0, 1, 1]}
    slope = train(table, "y", "logistic", test_size=0).model.coef_
    assert slope.item() == pytest.approx(1.214028, abs=1e-6)


def test_a_stray_word_stops_only_those_who_use_its_column():
    ages = [*range(20, 98, 2), "old"]
    with pytest.raises(InputError, match="Row 40, column 'age': 'old' is not a number"):
        features_of({"age": ages})
    assert features_of({"age": ages}, features="x")[0] == ["x"]
    assert features_of({"age": ages}, na="old")[0][-1] == "x"


def test_spellings_of_a_label_merge_unless_kept_apart():
    table = {"x": X, "y": ["no", "No ", "no", "NO", "no.", *Y[5:]]}
    assert train(table, "y").model.classes_.tolist() == ["no", "yes"]
    assert len(train(table, "y", keep_case=True).model.classes_) == 5


def test_boolean_labels_stay_boolean():
    frame = pd.DataFrame({"x": X, "y": [label == "yes" for label in Y]})
    assert train(frame, "y").model.score(frame, frame["y"]) == 1


def test_a_tick_or_nothing_is_two_categories():
    model = train({"ticked": [None] * 5 + ["x"] * 5, "y": Y}, "y").model
    assert predict_table(model, {"ticked": ["X", None]})["prediction"].tolist() == ["yes", "no"]


def test_nothing_is_learned_from_held_out_rows():
    table = read_table(TITANIC)
    first = train(table, "Survived", "logistic")
    table["Age"][first.test_rows], table["Embarked"][first.test_rows] = 500, "Elsewhere"
    second = train(table, "Survived", "logistic")
    assert second.model.fingerprint() == first.model.fingerprint()
    assert second.model.plan_.columns == first.model.plan_.columns
    assert "Training never saw 'Elsewhere'" in second.choices[-1]


def test_gaps_are_filled_with_the_median_or_dropped():
    table = {"x": [1, 2, 4, 100, None, 5], "y": [0, 0, 1, 1, 1, None]}
    assert train(table, "y", test_size=0).model.plan_.columns[0].fill == 3
    assert train(table, "y", test_size=0, missing="drop").to_dict()["rows"] == 4


def test_the_split_is_stratified_and_seeded():
    result = train(IRIS, "species", test_size=0.3, seed=1)
    assert result.confusion.sum(axis=1).tolist() == [15, 15, 15]
    assert sorted([*result.train_rows, *result.test_rows]) == list(range(150))
    assert (train(IRIS, "species", test_size=0.3, seed=2).test_rows != result.test_rows).any()


def test_a_truth_table_keeps_all_its_rows():
    result = train({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 1]}, "y")
    assert result.confusion.tolist() == [[1, 0], [0, 3]] and result.scores["test_accuracy"] is None


def test_scores_agree_with_scikit_learn():
    result = train(TITANIC, "Survived", "knn")
    x, y = result.rows(result.test_rows)
    predicted = result.model.predict(x)
    assert result.scores["test_accuracy"] == metrics.accuracy_score(y, predicted)
    assert result.scores["baseline_accuracy"] == np.mean(y == 0)
    assert (result.confusion == metrics.confusion_matrix(y, predicted)).all()

    result = train(IRIS, "petal_width", "mlp", task="regression")
    x, y = result.rows(result.test_rows)
    predicted = result.model.predict(x)
    assert result.scores["test_r2"] == pytest.approx(metrics.r2_score(y, predicted))
    assert result.scores["test_rmse"] ** 2 == pytest.approx(
        metrics.mean_squared_error(y, predicted)
    )


def test_compare_on_titanic_uses_the_folds_of_train():
    accuracy = {row["model"]: row["accuracy"] for row in compare(TITANIC, "Survived")}
    assert max(accuracy.values()) >= 0.8
    assert train(TITANIC, "Survived", "knn", folds=5).scores["cv_accuracy"] == accuracy["knn"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"x": X, "z": Y}, {}, "no column 'y'"),
        ({"x": X, "y": [1] * 10}, {}, "only one class"),
        ({"x": X * 3, "y": np.arange(30) / 7}, {}, "--task regression"),
        ({"x": X, "y": Y}, {"model": "mlp", "task": "regression"}, "holds text"),
        ({"x": X, "y": X}, {"task": "regression"}, "needs --model linear or mlp"),
        ({"x": X, "y": Y}, {"test_size": 20}, "--test-size"),
        ({"x": X, "y": Y}, {"folds": 11}, "--folds"),
        ({"x": X, "y": Y}, {"k": 3}, "no option 'k'"),
        ({"x": X, "y": Y}, {"features": ["x", "y"]}, "other than the target"),
        ({"x": X, "y": Y[1:]}, {}, "same length"),
        ({"x": [*X[1:], np.inf], "y": Y}, {}, "Row 10, column 'x'"),
        ({"x": [f"k{n}" for n in range(2000)], "y": Y * 200}, {"features": "x"}, "limit of 1,000"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises(InputError, match=message):
        train(table, "y", **options)


def test_prediction_matches_columns_by_name():
    model, table = train(TITANIC, "Survived", "logistic").model, read_table(TITANIC)
    shuffled = {name.upper(): table[name][::-1] for name in reversed(table)} | {"x": ["?"] * 891}
    result = predict_table(model, shuffled, probabilities=True)
    assert list(result) == ["prediction", "probability_0", "probability_1"]
    assert (result["probability_1"][::-1] == model.predict_proba(table)[:, 1]).all()
    del shuffled["AGE"]
    with pytest.raises(InputError, match="needs 'Age'"):
        predict_table(model, shuffled)


def test_an_unseen_category_is_named():
    table, new = {"sky": ["sun"] * 6 + ["rain"] * 4, "y": Y}, {"sky": ["fog", "SUN"]}
    model = train(table, "y", "logistic", test_size=0).model
    with pytest.warns(Note) as notes:
        assert predict_table(model, new)["prediction"].tolist() == ["no", "no"]
    assert "'fog' in 'sky'" in str(notes[0].message)
    with pytest.raises(InputError, match="'fog' in 'sky'"):
        predict_table(Perceptron().fit({"sky": table["sky"]}, Y), new)


def test_categories_that_look_like_numbers_are_found_again(tmp_path):
    model = train({"size": ["01"] * 5 + ["3+"] * 5, "y": Y}, "y", categorical="size").model
    (tmp_path / "new.csv").write_text("size\n01\n")
    assert predict_table(model, tmp_path / "new.csv")["prediction"].tolist() == ["no"]

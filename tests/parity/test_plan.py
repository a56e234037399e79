"""Columns and labels mean the same by every way in, in both languages."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest

import twinceptron as tc
from twins import assert_same_bits, both, r, r_object

RACES, WEIGHTS = ["white", "black", "other"], ["normal", "low"]
BIRTHS = """
births <- with(MASS::birthwt, data.frame(
  age, lwt, race = factor(race, 1:3, c("white", "black", "other")), smoke,
  low = factor(low, 0:1, c("normal", "low"))
))
"""


@pytest.fixture(scope="module")
def births():
    frame = pd.DataFrame(r(BIRTHS + "births"))
    return frame.astype({"race": pd.CategoricalDtype(RACES), "low": pd.CategoricalDtype(WEIGHTS)})


def test_factors_give_glms_signs_and_baselines_and_the_same_bits(births, tmp_path):
    twin = r_object(BIRTHS + "logistic_regression(low ~ ., births)")
    glm = r(BIRTHS + "as.list(coef(glm(low ~ ., binomial, births, epsilon = 1e-12)))")
    ours = r("as.list(coef(twin))", twin=twin)
    assert [name.replace("=", "") for name in ours] == list(glm)
    np.testing.assert_allclose(list(ours.values()), list(glm.values()), rtol=1e-7)

    x = births.drop(columns="low")
    model = tc.LogisticRegression().fit(x, births["low"])
    enums = pl.DataFrame(births.to_dict("list")).cast(
        {"race": pl.Enum(RACES), "low": pl.Enum(WEIGHTS)}
    )
    others = [
        tc.LogisticRegression().fit(enums.drop("low"), enums["low"]).fingerprint(),
        tc.train(births, "low", "logistic", test_size=0).model.fingerprint(),
        tc.train(enums, "low", "logistic", test_size=0).model.fingerprint(),
        r("fingerprint(twin)", twin=twin).item(),
        r(BIRTHS + "fingerprint(train(births, 'low', 'logistic', test_size = 0)$model)").item(),
    ]
    assert set(others) == {model.fingerprint()}

    paths = {side: str(tmp_path / f"{side}.json") for side in ("python", "r")}
    model.save(paths["python"])
    r("save_model(twin, path)", twin=twin, path=paths["r"])
    assert len({json.dumps(tc.load(path).plan_.factor) for path in paths.values()}) == 1
    expected = r(BIRTHS + "unname(predict(twin, births, 'prob'))", twin=twin)
    resorted = x.astype({"race": str}).astype({"race": "category"})
    for rows in (x, resorted, x.astype({"race": str})):
        assert_same_bits(tc.load(paths["r"]).predict_proba(rows)[:, ::-1], expected)
    opened = BIRTHS + "births$race <- factor(as.character(births$race)); m <- load_model(path); "
    assert_same_bits(
        expected, r(opened + "unname(predict(m, births, 'prob'))", path=paths["python"])
    )
    assert r(opened + "levels(predict(m, births))", path=paths["python"]).tolist() == WEIGHTS


def test_positive_and_reference_give_a_file_the_order_of_factors(births, tmp_path):
    births.to_csv(tmp_path / "births.csv", index=False)
    words = ["train", tmp_path / "births.csv", "--target", "low", "--model", "logistic"]
    words += ["--test-size", "0", "--positive", "low", "--reference", "race=white"]
    expected = tc.train(births, "low", "logistic", test_size=0).model.fingerprint()
    assert expected in both(*words).stdout
    again = both(*words, "--reference", "Smoke=1.0", "--categorical", "smoke").stdout
    assert "race=black" in again and "smoke=0" in again
    options = {"reference": {"race": "white", "low": "normal"}, "test_size": 0}
    record = tc.parity(tmp_path / "births.csv", "low", "logistic", **options).to_dict()
    assert record["identical"] and record["r"]["fingerprint"] == expected


TABLE = {
    "x": [0.5, 1.5, 2.5, 0.2, 1.1, 2.9, 0.7, 1.9] * 3,
    "dummy": [0, 1, 1] * 8,
    "flag": [True, False, False, True] * 6,
    "answer": ["yes", "no"] * 12,
    "sex": ["F", "M", "M", "M", "F", "M"] * 4,
    "period": ["1", "2", "10", "2"] * 6,
    "y": [0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0] * 2,
}
ROWS = {name: values[:6] for name, values in TABLE.items() if name != "y"}
FEATURES = {name: TABLE[name] for name in ROWS}
TRAIN = {"target": "y", "model": "logistic", "categorical": "period", "test_size": 0, "penalty": 1}
FITS = {
    "fit": (
        lambda: tc.LogisticRegression(penalty=1).fit(FEATURES, TABLE["y"]),
        "logistic_regression(y ~ ., table, penalty = 1)",
    ),
    "train": (lambda: tc.train(TABLE, **TRAIN).model, "do.call(train, c(list(table), how))$model"),
}


@pytest.fixture(scope="module", params=FITS)
def twins(request):
    ours, theirs = FITS[request.param]
    return ours(), r_object(theirs, table=TABLE, how=TRAIN)


def outcomes(twins, rows, tmp_path):
    """The probabilities, or the error, by each way in."""
    model, twin = twins
    path = str(tmp_path / "rows.csv")
    pd.DataFrame(rows).to_csv(path, index=False)
    for way in (
        lambda: model.predict_proba(rows)[:, 1],
        lambda: model.predict_proba(pd.DataFrame(rows))[:, 1],
        lambda: tc.predict_table(model, rows, True)["probability_1"],
        lambda: tc.predict_table(model, path, True)["probability_1"],
    ):
        try:
            yield way()
        except tc.InputError as error:
            yield np.array([str(error)])
    for way in (
        "predict(twin, rows, 'prob')[, 2]",
        "predict(twin, lapply(rows, factor), 'prob')[, 2]",
        "predict_table(twin, rows, TRUE)$probability_1",
        "predict_table(twin, path, TRUE)$probability_1",
    ):
        code = f"tryCatch({way}, twinceptron_input_error = conditionMessage)"
        yield r(code, twin=twin, rows=rows, path=path)


@pytest.mark.parametrize(
    ("column", "spell"),
    [
        ("flag", int),
        ("flag", float),
        ("flag", lambda value: "FT"[value]),
        ("flag", lambda value: ["false", "True"][value]),
        ("flag", lambda value: ["No", "Yes"][value]),
        ("answer", lambda value: value == "yes"),
        ("answer", lambda value: value[0].upper()),
        ("dummy", bool),
        ("period", int),
        ("period", float),
        ("period", lambda value: f"0{value}.00"),
        ("sex", lambda value: f" {value.lower()}"),
    ],
)
def test_one_value_in_any_spelling(twins, column, spell, tmp_path):
    expected = twins[0].predict_proba(ROWS)[:, 1]
    for found in outcomes(twins, ROWS | {column: list(map(spell, ROWS[column]))}, tmp_path):
        assert_same_bits(found, expected)


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        ("sex", [0, 1] * 3, "never saw '0', '1' in 'sex'. It saw 'F', 'M'."),
        ("sex", ["woman"] * 6, "never saw 'woman' in 'sex'"),
        ("period", ["spring", "summer", "autumn"] * 2, "in 'period'"),
        ("dummy", ["F"] * 6, "needs numbers in 'dummy'"),
    ],
)
def test_a_column_of_other_values_is_named(twins, column, values, message, tmp_path):
    for found in outcomes(twins, ROWS | {column: values}, tmp_path):
        assert message in found.item()


def test_a_new_category_is_a_gap_only_for_a_model_from_train(twins, tmp_path):
    for found in outcomes(twins, ROWS | {"period": ["7", *ROWS["period"][1:]]}, tmp_path):
        if twins[0].plan_.columns[0].fill is None:
            assert "never saw '7' in 'period'" in found.item()
        else:
            filled = ROWS | {"period": ["2", *ROWS["period"][1:]]}
            assert_same_bits(found, twins[0].predict_proba(filled)[:, 1])


def test_rows_without_names_hold_the_columns_and_not_their_inputs():
    x, y = {"x": TABLE["x"], "wave": ["1", "2", "2"] * 8}, TABLE["y"]
    model, bare = tc.LogisticRegression().fit(x, y), np.array([[0.5, 1], [0.5, 2]])
    expected = model.predict_proba({"x": [0.5, 0.5], "wave": ["1", "2"]})
    assert_same_bits(model.predict_proba(bare), expected)
    assert_same_bits(model.predict_proba([[0.5, "1"], [0.5, "2"]]), expected)
    code = "unname(predict(logistic_regression(x, y), bare, 'prob'))"
    assert_same_bits(expected, r(code, x=x, y=y, bare=bare))


@pytest.mark.parametrize(
    ("labels", "is_taken"),
    [
        (np.arange(16) * 1.37, False),
        (np.arange(16) + 0.5, False),
        (np.arange(100) % 25 / 2, True),
        (np.arange(100) % 25 / 10, False),
        (np.arange(100) % 12 / 10, True),
        (np.arange(30) ** 2, False),
        (np.arange(26), True),
        (np.arange(120), False),
        ([f"glyph {n}" for n in range(26)], True),
        ([f"name {n}" for n in range(120)], False),
    ],
)
def test_one_rule_tells_classes_from_measurements(labels, is_taken):
    x = {"x": np.sin(np.arange(len(labels)))}
    table, said = x | {"y": labels}, []
    for fit in (lambda: tc.KNNClassifier().fit(x, labels), lambda: tc.train(table, "y", "knn")):
        try:
            said.append(fit() and "taken")
        except tc.InputError as error:
            said.append(str(error))
    for fit in ("knn_classifier(y ~ x, table)", "train(table, 'y', 'knn')"):
        code = f"tryCatch({{{fit}; 'taken'}}, twinceptron_input_error = conditionMessage)"
        said.append(r(code, table=table).item())
    assert said[:2] == said[2:]
    assert all(("taken" if is_taken else "different values") in each for each in said)
    tc.KNNClassifier().fit(x, pd.Categorical(labels))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--positive", "maybe"], "positive is 'maybe', not one of '0', '1'."),
        (["--reference", "sex=X"], "The reference of 'sex' is 'X', not one of 'F', 'M'."),
        (["--reference", "period=2"], "name it in --categorical"),
        (["--reference", "sex=M", "--features", "x"], "name it in --features"),
        (["--reference", "sex"], "COL=LEVEL"),
        (["--reference", "sex=M", "--reference", "sex=F"], "once for each"),
        (["--reference", "y=1", "--positive", "1"], "both the reference and the positive"),
        (["--epochs", "3"], "use --max-epochs"),
        (["--model", "knn", "--n-neighbors=3"], "use --k"),
        (["--model", "mlp", "--max-iter", "3"], "use max_epochs"),
    ],
)
def test_both_command_lines_name_a_mistake(words, message, tmp_path):
    pd.DataFrame(TABLE).to_csv(tmp_path / "table.csv", index=False)
    refused = both("train", tmp_path / "table.csv", "--target", "y", *words)
    assert refused.returncode == 2 and message in refused.stderr

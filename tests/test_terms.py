"""Formulas: against R's model.matrix and lm, the same in both languages, and never run as code."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV

import twinceptron as tc
from stored import CLASSES, MODELS
from twinceptron.plan.applying import input_matrix
from twins import FIXTURES, assert_same_bits, both, r

RNG = np.random.default_rng(0)
TABLE = {name: RNG.uniform(1, 9, 200) for name in "yab"} | {
    "f": RNG.choice(list("pqr"), 200),
    "g": RNG.choice(list("uv"), 200),
    "n": RNG.integers(8, 12, 200),
}
TITANIC = FIXTURES / "data/titanic.csv"
PARTS = st.sampled_from(["a", "b", "f", "g", "factor(n)", "log(a)", "sqrt(b)", "I(b^3)"])
SIDES = st.recursive(
    PARTS,
    lambda side: st.tuples(side, st.sampled_from("+*:-"), side).map("({0[0]}{0[1]}{0[2]})".format),
    max_leaves=5,
)


def check_against_r(formula):
    model = tc.LinearRegression(formula=formula).fit(TABLE)
    code = "unname(model.matrix(as.formula(f), data.frame(table))[, -1, drop = FALSE])"
    inputs = input_matrix(model.plan_, TABLE, [])
    np.testing.assert_allclose(inputs, r(code, f=formula, table=TABLE), 1e-14)
    code = "m <- linear_regression(as.formula(f), table); list(coef(m), m$input_names)"
    coefficients, names = r(code, f=formula, table=TABLE)
    assert_same_bits(model.weights_, coefficients)
    assert model.input_names_ == names.tolist()
    expected = r("fitted(lm(as.formula(f), data.frame(table)))", f=formula, table=TABLE)
    np.testing.assert_allclose(model.predict(TABLE), expected, 1e-7)


@pytest.mark.parametrize(
    "formula",
    ["y ~ .", "y ~ . - a + a:f", "y ~ 1", "y ~ f * g * a", "y ~ f:g", "log(y) ~ 1 + `a`:f + b"],
)
def test_the_inputs_are_those_of_model_matrix(formula):
    check_against_r(formula)


@pytest.mark.filterwarnings("ignore::twinceptron.Note")
@settings(max_examples=60)
@given(SIDES)
def test_so_are_those_of_any_formula(side):
    try:
        check_against_r(f"y ~ {side}")
    except tc.InputError as error:
        assume("needs a column" not in str(error))  # as in (a - a) * b
        raise


@pytest.mark.parametrize("kind", MODELS)
def test_terms_are_saved_as_data(kind, tmp_path):
    formula = f"{'g' if MODELS[kind] in CLASSES else 'y'} ~ a * f + log(b) + factor(n)"
    options = {"max_epochs": 2} if "max_epochs" in MODELS[kind]().get_params() else {}
    model, paths = MODELS[kind](formula=formula, **options).fit(TABLE), [tmp_path / n for n in "ab"]
    model.save(paths[0])
    code = f"save_model(do.call({kind}, c(list(as.formula(f), table), options)), path)"
    r(code, f=formula, table=TABLE, options=options, path=str(paths[1]))
    assert json.loads(paths[0].read_text()) == json.loads(paths[1].read_text())
    output = model.declared["outputs"][-1]
    theirs = r(
        "model_output(load_model(p), table, kind)", p=str(paths[0]), table=TABLE, kind=output
    )
    assert_same_bits(tc.load(paths[1]).predict_as(TABLE, output), theirs)


def test_a_bare_array_holds_the_columns_and_not_the_terms():
    model = tc.LinearRegression(formula="y ~ log(a)").fit(TABLE)
    assert model.predict([[5]]) == model.predict({"a": [5]})
    assert r("predict(linear_regression(y ~ log(a), table), 5)", table=TABLE) == model.predict(
        [[5]]
    )


def test_scikit_learn_can_search_among_formulas():
    table = pd.DataFrame(TABLE).assign(y=lambda rows: rows.a * rows.b)
    search = GridSearchCV(tc.LinearRegression(), {"formula": ["y ~ a + b", "y ~ a * b"]})
    assert search.fit(table, table.y).best_params_ == {"formula": "y ~ a * b"}


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("y ~ system(a)", "cannot have 'system('"),
        ("print(y) ~ a", "cannot have 'print('"),
        ("y ~ poly(a, 2)", "cannot have 'poly('"),
        ("y ~ a + offset(b)", "cannot have 'offset('"),
        ("y ~ log(a + 1)", "cannot have 'log(... +'"),
        ("y ~ I(a * b)", "cannot have 'I(... *'"),
        ("y ~ I(a^0.5)", "cannot have 'I(... ^0.5'"),
        ("y ~ a^2", "cannot have '^'"),
        ("y ~ a/b", "cannot have '/'"),
        ("y ~ a %in% f", "cannot have '%in%'"),
        ("y ~ a - 1", "cannot have '- 1'"),
        ("y ~ 0 + a", "cannot have '0'"),
        ("y ~ 1 * a", "cannot have 1"),
        ("y ~ z", "has no column z"),
        ("y ~ y + a", "'y' on both sides"),
        ("y ~ n + factor(n)", "both in factor() and outside it"),
        ("y ~ log(f)", "log(f) needs numbers"),
        ("y ~ log(low)", "log(low) has no value in row 3, which holds 0"),
        ("y ~ I(high^9)", "an infinite value in row 1"),
    ],
)
def test_anything_else_is_refused_by_name(formula, cause):
    table = TABLE | {"low": 2.0 - np.arange(200), "high": np.full(200, 1e90)}
    with pytest.raises(tc.InputError) as error:
        tc.LinearRegression(formula=formula).fit(table)
    code = "tryCatch(linear_regression(as.formula(f), table), error = conditionMessage)"
    assert cause in str(error.value) and cause in r(code, f=formula, table=table)[0]


@pytest.mark.parametrize(
    "formula", ["y ~", "y ~ (a", "y ~ log(", "y", "y ~ a ~ b", "y ~ " + "(" * 999]
)
def test_a_broken_formula_gets_the_same_error(formula):
    with pytest.raises(tc.InputError) as error:
        tc.LinearRegression(formula=formula).fit(TABLE)
    code = "tryCatch(linear_regression(formula = f, data = table), error = conditionMessage)"
    assert r(code, f=formula, table=TABLE)[0] == str(error.value)


@pytest.mark.parametrize(
    "words",
    [
        ["--formula", "survived ~ sex * factor(Pclass) + log(Age)", "--model", "logistic"],
        ["--formula", "~ . - Fare + Sex:Age", "--target", "Survived", "--model", "knn"],
        ["--formula", "Survived ~ 1", "--model", "logistic", "--folds", "2"],
        ["--formula", "sqrt(Fare) ~ Age + I(Age^2)", "--model", "linear"],
    ],
)
def test_both_command_lines_take_a_formula(words, tmp_path):
    path, target = tmp_path / "model.json", "Fare" if "linear" in words else "Survived"
    report = both("train", TITANIC, *words, "--test-size", "0", "--save", path)
    assert report.returncode == 0
    assert len(both("predict", path, TITANIC).stdout.split()) == 892
    first_measure = both("evaluate", path, TITANIC, "--target", target).stdout.split()[3]
    assert first_measure in report.stdout


def test_a_curve_is_plotted_along_its_column():
    model = tc.LinearRegression(formula="y ~ a + I(a^2)").fit(TABLE)
    across, up = tc.plot_fit(model, TABLE, TABLE["y"]).axes[0].lines[-1].get_data()
    np.testing.assert_allclose(up, model.predict({"a": across}))

"""From a table to a tested model in one call."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..errors import give_notes
from ..learners.measures import confusion_matrix
from ..models.kinds import kinds_for
from ..options import checked_option
from ..plan.values import Categories, is_missing
from ..tables.options import READ_OPTIONS, ReadOptions, read_options
from ..tables.source import open_table
from ..tables.table import Names, Table
from ..text import listed
from .choosing import Wishes, wished_target
from .examples import Examples, choose_examples
from .fitting import Recipe, cross_measure, fit_rows, make_recipe, predict_rows
from .result import Training
from .scoring import baseline, checked_metric, goodness, measure
from .splits import fold_numbers, held_out

PREPARING = ("features", "missing", "keep_case", "reference", "sample_weight")


def train(
    data: Any,
    target: str | int | None = None,
    model: str = "perceptron",
    *,
    features: Names | None = None,
    task: str | None = None,
    test_size: float | None = None,
    folds: int | None = None,
    seed: int = 0,
    missing: str = "fill",
    keep_case: bool = False,
    reference: Mapping[Any, Any] | None = None,
    sample_weight: str | int | None = None,
    **options: Any,
) -> Training:
    """Prepare a table, fit a model on some of its rows and test it on the rest.

    Parameters
    ----------
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    target : str or int, optional
        The column to predict, by name or by number from 1, unless a `formula` names it.
    model : {"perceptron", "linear", "logistic", "knn", "mlp"}, default "perceptron"
        The model to train.
    features : list of str or int, optional
        The columns to learn from. By default all but identifiers, row counters, dates, free text
        and constants.
    task : {"classification", "regression"}, optional
        By default a regression for "linear", and otherwise classification. "mlp" does either.
    test_size : float, optional
        The share of each class to hold out; 0 trains on every row. By default 0.2, or 0 for fewer
        than 20 rows.
    folds : int, optional
        Also cross-validate, on this many folds.
    seed : int, default 0
        Fixes the split, the folds and the model's own random choices.
    missing : {"fill", "drop"}, default "fill"
        Fill gaps from the training rows, or drop the rows that have any.
    keep_case : bool, default False
        Keep labels and categories such as Yes and yes apart.
    reference : dict, optional
        For some columns of categories, the level to put first, which is a logistic regression's
        baseline: {"race": "white"}. For the target, the class to put first.
    sample_weight : str or int, optional
        The column that says how much each row counts, in the fit and in the measures.
    **options
        Those of `read_table`, and those of the model, such as `positive` and `formula`.

    Returns
    -------
    Training
        It prints as a report, and has the fitted `model`, its `scores`, the `confusion` matrix, the
        `choices` made in preparing, and `train_rows` and `test_rows` for `rows`.

    Examples
    --------
    >>> table = {"hours": [1, 3, None, 8, 9, 7], "passed": ["no"] * 3 + ["yes"] * 3}
    >>> result = train(table, "passed", "knn", k=1, test_size=0, missing="drop")
    >>> result.scores["train_accuracy"], result.choices
    (1.0, ['Dropped 1 row with missing values.'])
    """
    options |= {"features": features, "missing": missing, "keep_case": keep_case}
    options |= {"reference": reference, "sample_weight": sample_weight}
    recipe, table, examples = read_examples(data, target, model, task, seed, options)
    fold_of = None if folds is None else fold_numbers(examples, folds, seed)
    return tested(table, examples, recipe, held_out(examples, test_size, seed), fold_of)


def read_examples(
    data: Any,
    target: str | int | None,
    model: str,
    task: str | None,
    seed: int,
    options: dict[str, Any],
    tries: Iterable[dict[str, Any]] = (),
) -> tuple[Recipe, Table, Examples]:
    """Sort out `train`'s options and any that will be tried, before a large file is read."""
    reading = {name: options.pop(name) for name in READ_OPTIONS if name in options}
    wished = {name: options.pop(name) for name in PREPARING if name in options}
    recipe = make_recipe(model, task, checked_option("seed", seed), options)
    for more in tries:
        make_recipe(model, task, seed, more)
    wished |= {name: options.get(name) for name in ("positive", "formula")}
    wishes = Wishes(target, task=recipe.task, **wished)
    table = noted_table(data, ReadOptions(**reading), target, wishes.formula)
    return recipe, table, choose_examples(table, wishes)


def tested(
    table: Table, examples: Examples, recipe: Recipe, is_test: np.ndarray, fold_of: Any
) -> Training:
    """Fit on the training rows, and measure on those, on the others, and on any folds."""
    train_rows, test_rows = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    fitted, choices = fit_rows(examples, train_rows, recipe)
    predicted = predict_rows(fitted, examples, slice(None), choices)
    judged = test_rows if len(test_rows) else train_rows
    parts = {
        "train": measure(examples, train_rows, predicted, recipe.has_chances),
        "test": measure(examples, test_rows, predicted, recipe.has_chances),
        "baseline": baseline(examples, train_rows, judged),
    }
    if fold_of is not None:
        parts["cv"] = cross_measure(examples, fold_of, recipe)[0]
    scores = {f"{part}_{name}": value for part in parts for name, value in parts[part].items()}
    confusion = None
    if examples.classes is not None:
        truth, guesses = examples.targets[judged], predicted[judged, 0].astype(np.intp)
        weights = None if examples.sample_weight is None else examples.sample_weight[judged]
        confusion = confusion_matrix(truth, guesses, len(examples.classes), weights)
    choices = examples.choices + choices
    return Training(fitted, scores, confusion, choices, train_rows, test_rows, examples, table)


def compare(
    data: Any,
    target: str | int | None = None,
    *,
    features: Names | None = None,
    task: str | None = None,
    metric: str | None = None,
    folds: int = 5,
    seed: int = 0,
    missing: str = "fill",
    keep_case: bool = False,
    reference: Mapping[Any, Any] | None = None,
    positive: Any = None,
    sample_weight: str | int | None = None,
    class_weight: Any = None,
    formula: str | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Cross-validate every model that suits the target, with default options, on the same folds.

    Choices about columns and rows are each said in a `Note`.

    Parameters
    ----------
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    target : str or int, optional
        The column to predict, by name or by number from 1, unless a `formula` names it.
    features : list of str or int, optional
        The columns to learn from. By default all but identifiers, row counters, dates, free text
        and constants.
    task : {"classification", "regression"}, optional
        By default a regression if the target's numbers are too many to be classes.
    metric : str, optional
        The measure of the folds and the baseline; by default "accuracy", or "rmse".
    folds : int, default 5
        How many.
    seed : int, default 0
        Fixes the folds and the models' own random choices.
    missing : {"fill", "drop"}, default "fill"
        Fill gaps from the training rows, or drop the rows that have any.
    keep_case : bool, default False
        Keep labels and categories such as Yes and yes apart.
    reference : dict, optional
        For some columns of categories, the level to put first, which is a logistic regression's
        baseline: {"race": "white"}. For the target, the class to put first.
    positive : label, optional
        Which of two classes the weights speak for. By default the second, in a category's own order
        or else in that of numbers or text.
    sample_weight : str or int, optional
        The column that says how much each row counts, in the fit and in the measures.
    class_weight : "balanced" or dict, optional
        How much the rows of each class count; "balanced" makes the classes count alike.
    formula : str, optional
        The target and the terms: "y ~ a * b + log(c)".
    **options
        Those of `read_table`.

    Returns
    -------
    list of dict
        For each "model", every measure over all rows, as `evaluate_model` names them. The `metric`
        is also given for its "worst_fold" and "best_fold", and for the "baseline" of always
        guessing the largest class, or the mean.

    Examples
    --------
    >>> table = {"x": [0.5, 1, 2, 3, 7, 8, 9, 9.5], "y": [0, 0, 0, 0, 1, 1, 1, 1]}
    >>> [row["model"] for row in compare(table, "y", folds=4)]
    ['perceptron', 'logistic', 'knn', 'mlp']
    """
    seed = checked_option("seed", seed)
    if task is not None:
        kinds_for(task)  # before a large file is read
    wishes = Wishes(
        target, features, task, missing, keep_case, positive, reference, sample_weight, formula
    )
    table = noted_table(data, read_options("compare", options), target, formula)
    examples = choose_examples(table, wishes)
    fixed = {} if class_weight is None else {"class_weight": class_weight}
    fold_of = fold_numbers(examples, folds, seed)
    give_notes(examples.choices + fold_choices(examples))
    task = "regression" if examples.classes is None else "classification"
    metric, results = checked_metric(metric, task), []
    guessing = baseline(examples, slice(None), slice(None))[metric]
    for model in kinds_for(task):
        overall, of_each = cross_measure(examples, fold_of, make_recipe(model, task, seed, fixed))
        values = [value for fold in of_each if (value := fold[metric]) is not None]
        worst, best = (
            end(values, key=partial(goodness, metric), default=None) for end in (min, max)
        )
        ends = {"worst_fold": worst, "best_fold": best, "baseline": guessing}
        results.append({"model": model} | overall | ends)
    return results


def noted_table(data: Any, reading: ReadOptions, target: Any, formula: str | None = None) -> Table:
    """Open a table, and pass on what the reader has to say about it."""
    table = open_table(data, reading, target=wished_target(target, formula))
    give_notes(table.notes, stacklevel=3)
    return table


def fold_choices(examples: Examples) -> list[str]:
    """What preparing each fold will do, without the values, which differ from fold to fold."""
    gappy = [name for name, column in examples.features.items() if is_missing(column).any()]
    text = [name for name, column in examples.features.items() if isinstance(column, Categories)]
    filled = [f"Filled gaps in {listed(gappy)} from each fold's training rows."] if gappy else []
    return filled + ([f"One-hot encoded {listed(text)}."] if text else [])

"""From a table to a tested model in one call."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import give_notes
from ..models.kinds import kinds_for
from ..options import checked_option
from ..plan.values import Categories, is_missing
from ..tables.options import READ_OPTIONS, ReadOptions, read_options
from ..tables.source import open_table
from ..tables.table import Table
from ..text import listed
from .examples import Examples, Names, Wishes, choose_examples
from .fitting import Recipe, cross_predict, fit_rows, make_recipe, predict_rows
from .result import Training
from .scoring import confusion_matrix, measure, usual_target
from .splits import fold_numbers, held_out


def train(
    data: Any,
    target: str | int,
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
    **options: Any,
) -> Training:
    """Prepare a table, fit a model on some of its rows and test it on the rest.

    Parameters
    ----------
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    target : str or int
        The column to predict, by name or by number from 1.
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
    **options
        Those of `read_table`, and those of the model, such as `positive`.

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
    seed = checked_option("seed", seed)
    reading = {name: options.pop(name) for name in READ_OPTIONS if name in options}
    recipe = make_recipe(model, task, seed, options)
    table = noted_table(data, ReadOptions(**reading), target)
    positive = options.get("positive")
    wishes = Wishes(target, features, recipe.task, missing, keep_case, positive, reference)
    examples = choose_examples(table, wishes)
    is_test = held_out(examples, test_size, seed)
    fold_of = None if folds is None else fold_numbers(examples, folds, seed)
    train_rows, test_rows = np.flatnonzero(~is_test), np.flatnonzero(is_test)

    fitted, choices = fit_rows(examples, train_rows, recipe)
    predicted = predict_rows(fitted, examples, slice(None), choices)
    judged = test_rows if len(test_rows) else train_rows
    parts = {
        "train": measure(examples, train_rows, predicted[train_rows]),
        "test": measure(examples, test_rows, predicted[test_rows]),
        "baseline": measure(examples, judged, usual_target(examples, train_rows)),
    }
    if fold_of is not None:
        parts["cv"] = measure(examples, slice(None), cross_predict(examples, fold_of, recipe))
    scores = {f"{part}_{name}": value for part in parts for name, value in parts[part].items()}
    confusion = None
    if examples.classes is not None:
        truth = examples.targets[judged]
        confusion = confusion_matrix(truth, predicted[judged], len(examples.classes))
    choices = examples.choices + choices
    return Training(fitted, scores, confusion, choices, train_rows, test_rows, examples, table)


def compare(
    data: Any,
    target: str | int,
    *,
    features: Names | None = None,
    task: str | None = None,
    folds: int = 5,
    seed: int = 0,
    missing: str = "fill",
    keep_case: bool = False,
    reference: Mapping[Any, Any] | None = None,
    positive: Any = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Cross-validate every model that suits the target, with default options, on the same folds.

    Choices about columns and rows are each said in a `Note`.

    Parameters
    ----------
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    target : str or int
        The column to predict, by name or by number from 1.
    features : list of str or int, optional
        The columns to learn from. By default all but identifiers, row counters, dates, free text
        and constants.
    task : {"classification", "regression"}, optional
        By default a regression if the target's numbers are too many to be classes.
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
    **options
        Those of `read_table`.

    Returns
    -------
    list of dict
        For each "model", its "accuracy" over all rows, that of its "worst_fold" and "best_fold",
        and the "baseline" of always guessing the largest class. A regression has "rmse" in place
        of accuracy, with the mean as its baseline, and "r2".

    Examples
    --------
    >>> table = {"x": [0.5, 1, 2, 3, 7, 8, 9, 9.5], "y": [0, 0, 0, 0, 1, 1, 1, 1]}
    >>> [row["model"] for row in compare(table, "y", folds=4)]
    ['perceptron', 'logistic', 'knn', 'mlp']
    """
    seed = checked_option("seed", seed)
    if task is not None:
        kinds_for(task)  # before a large file is read
    wishes = Wishes(target, features, task, missing, keep_case, positive, reference)
    examples = choose_examples(noted_table(data, read_options("compare", options), target), wishes)
    fold_of = fold_numbers(examples, folds, seed)
    give_notes(examples.choices + fold_choices(examples))
    task = "regression" if examples.classes is None else "classification"
    recipes = {model: make_recipe(model, task, seed, {}) for model in kinds_for(task)}
    return [{"model": name} | _by_folds(examples, fold_of, recipes[name]) for name in recipes]


def _by_folds(examples: Examples, fold_of: np.ndarray, recipe: Recipe) -> dict[str, Any]:
    """A model's measures over all rows, and the first of them in its worst and its best fold."""
    predicted = cross_predict(examples, fold_of, recipe)
    overall = measure(examples, slice(None), predicted)
    name, folds = next(iter(overall)), [fold_of == fold for fold in range(fold_of.max() + 1)]
    by_fold: list[Any] = [measure(examples, rows, predicted[rows])[name] for rows in folds]
    worst, *_, best = sorted(by_fold, reverse=name == "rmse")
    baseline = measure(examples, slice(None), usual_target(examples, slice(None)))[name]
    return overall | {"worst_fold": worst, "best_fold": best, "baseline": baseline}


def noted_table(data: Any, reading: ReadOptions, target: str | int) -> Table:
    """Open a table, and pass on what the reader has to say about it."""
    table = open_table(data, reading, target=target)
    give_notes(table.notes, stacklevel=3)
    return table


def fold_choices(examples: Examples) -> list[str]:
    """What preparing each fold will do, without the values, which differ from fold to fold."""
    gappy = [name for name, column in examples.features.items() if is_missing(column).any()]
    text = [name for name, column in examples.features.items() if isinstance(column, Categories)]
    filled = [f"Filled gaps in {listed(gappy)} from each fold's training rows."] if gappy else []
    return filled + ([f"One-hot encoded {listed(text)}."] if text else [])

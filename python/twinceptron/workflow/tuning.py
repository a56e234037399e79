"""Choosing a model's options by cross-validation."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np

from ..errors import DivergenceError, InputError
from ..models.base import Model
from ..models.kinds import DECLARED
from ..options import check_limit, checked_options, option_text
from ..progress import Progress
from ..text import table_lines
from .examples import Examples
from .fitting import Recipe, cross_predict
from .result import Training
from .scoring import MEASURES, checked_metric, goodness, measure, ranked_classes, score_text
from .splits import fold_numbers, held_out
from .training import read_examples, tested


@dataclass(repr=False)
class Tuning:
    """The `best` options, the `results` of all that were tried, and the winner's `training`."""

    metric: str
    best: dict[str, Any]
    results: list[dict[str, Any]]  # each has its "options", and its measures unless it diverged
    training: Training

    @property
    def model(self) -> Model:
        """The winner, fitted on all the training rows."""
        return self.training.model

    @property
    def scores(self) -> dict[str, float | None]:
        """The winner's. Those that begin "test_" are from rows that the search never saw."""
        return self.training.scores

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what `tune --json` prints."""
        search = {"metric": self.metric, "best": self.best, "results": self.results}
        return search | self.training.to_dict()

    def __repr__(self) -> str:
        rows = [
            [
                *map(option_text, result["options"].values()),
                score_text(self.metric, result[self.metric]) or "diverged",
                "best" * (result["options"] is self.best),
            ]
            for result in self.results
        ]
        lines = table_lines([*self.best, MEASURES[self.metric]["title"], ""], rows)
        return "\n".join(["Cross-validated on the training rows:", *lines, "", repr(self.training)])


def tune_model(
    data: Any,
    target: str | int | None,
    model: str,
    grid: Mapping[str, Any],
    *,
    metric: str | None = None,
    folds: int = 5,
    test_size: float | None = None,
    task: str | None = None,
    seed: int = 0,
    **options: Any,
) -> Tuning:
    """Try every combination of some options on the same folds, and test the best on other rows.

    Parameters
    ----------
    data : path, data frame or dict
        The table: a file, a pandas or polars data frame, or a dict of columns.
    target : str, int or None
        The column to predict, by name or by number from 1; None if a `formula` names it.
    model : {"perceptron", "linear", "logistic", "knn", "mlp"}
        The model to tune.
    grid : dict of lists
        The values to try of each option. Of equally good ones, the first wins.
    metric : str, optional
        The measure to choose by; by default "accuracy", or "rmse" for a regression.
    folds : int, default 5
        How many to make of the training rows. Each is prepared afresh.
    test_size : float, optional
        The share of rows to keep from the search, as in `train`.
    task : {"classification", "regression"}, optional
        As in `train`.
    seed : int, default 0
        Fixes the split, the folds and the model's own random choices.
    **options
        The others of `train`, which stay fixed.

    Returns
    -------
    Tuning
        It prints as a report, and has the `best` options, all the `results`, and the winner's
        `model`, `scores` and `training`.

    Examples
    --------
    >>> from twinceptron import lesson_data
    >>> tune_model(lesson_data("iris"), "species", "knn", {"k": [5, 75]}).best
    {'k': 5}
    """
    if not isinstance(grid, Mapping) or not grid:
        raise InputError("Give the values to try of one or more options, as in --try k=1,5,15.")
    values = [
        list(each) if np.iterable(each) and not isinstance(each, str) else [each]
        for each in grid.values()
    ]
    check_limit(prod(map(len, values)), "combinations", "combinations")
    if not all(values) or grid.keys() & {"positive", "formula", *options}:
        raise InputError(
            "An option to try needs values, and cannot be positive, formula or one that is fixed."
        )
    tries = [dict(zip(grid, chosen, strict=True)) for chosen in product(*values)]
    recipe, table, examples = read_examples(data, target, model, task, seed, options, tries)
    metric = checked_metric(metric, recipe.task)
    is_test = held_out(examples, test_size, seed)
    known = examples.only(np.flatnonzero(~is_test))
    fold_of = fold_numbers(known, folds, seed)
    results: list[dict[str, Any]] = [
        {"options": checked_options(recipe.kind, chosen)} for chosen in tries
    ]
    with Progress("combinations", len(tries)) as progress:
        done = 0
        for group, shared in _groups(results, recipe, known):
            _try(group, shared, known, fold_of, recipe, metric)
            progress.reach(done := done + len(group))
    if not (sound := [result for result in results if result[metric] is not None]):
        raise InputError("Every combination diverged. Try a lower learning_rate.")
    best = max(sound, key=lambda result: goodness(metric, result[metric]))["options"]
    return Tuning(metric, best, results, tested(table, examples, recipe.given(best), is_test, None))


def _groups(
    results: list[dict[str, Any]], recipe: Recipe, examples: Examples
) -> list[tuple[list[dict[str, Any]], str | None]]:
    """The results that differ only in an option for which one fit serves, and that option."""
    shared = DECLARED[recipe.kind].get("one_fit_serves")
    is_given = all(result["options"].get(shared) for result in results)
    if not is_given or not ranked_classes(len(np.asarray(examples.classes))):
        return [([result], None) for result in results]
    groups = defaultdict(list)
    for result in results:
        groups[repr(result["options"] | {shared: None})].append(result)
    return [(group, shared) for group in groups.values()]


def _try(
    group: list[dict[str, Any]],
    shared: str | None,
    examples: Examples,
    fold_of: np.ndarray,
    recipe: Recipe,
    metric: str,
) -> None:
    """Give each result its measures."""
    values = [result["options"][shared] for result in group] if shared else None
    try:
        found = cross_predict(examples, fold_of, recipe.given(group[0]["options"]), values)
    except DivergenceError:
        group[0][metric] = None
        return
    for result, predicted in zip(group, found, strict=True):
        result |= measure(examples, slice(None), predicted, recipe.has_chances)
        if result[metric] is None:
            raise InputError(f"This model, or these rows, cannot give {metric}.")

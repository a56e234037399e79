"""Fitting on some of the examples, and predicting others. A fit looks at no other row."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..learners.measures import Measures
from ..models.base import Model
from ..models.kinds import DECLARED, find_kind, model_class
from ..options import check_option_names, checked_options, option_defaults
from ..plan.applying import match_values
from ..plan.labels import class_numbers
from .examples import Examples
from .scoring import measure, ranked_classes


@dataclass
class Recipe:
    """A kind of model and its options, from which any number can be made."""

    kind: str
    options: dict[str, Any]

    @property
    def task(self) -> str:
        """Classification or regression."""
        return DECLARED[self.kind]["task"]

    @property
    def has_chances(self) -> bool:
        """Whether it gives probabilities."""
        return "prob" in DECLARED[self.kind]["outputs"]

    def given(self, options: dict[str, Any]) -> "Recipe":
        """The same with more options."""
        return Recipe(self.kind, self.options | options)


def make_recipe(name: str, task: str | None, seed: int, options: dict[str, Any]) -> Recipe:
    """Check a model's name and options. The seed also goes to a model that takes one."""
    kind = find_kind(name, task)
    check_option_names(f"The {name} model", options, option_defaults(kind))
    checked_options(kind, options)  # before a large file is read
    return Recipe(kind, options | {"seed": seed} if "seed" in option_defaults(kind) else options)


def fit_rows(examples: Examples, rows: np.ndarray, recipe: Recipe) -> tuple[Model, list[str]]:
    """A model of these rows, and the choices made in preparing their columns."""
    if examples.classes is not None and np.ptp(examples.targets[rows]) == 0:
        raise InputError("The training rows have only one class; the others have too few rows.")
    model = model_class(recipe.kind)(**recipe.options)
    own = examples.only(rows)
    return model, model.fit_with(own.features, own.y, own.sample_weight, examples.settings)


def predictions(model: Any, x: Any, notes: list[str]) -> np.ndarray:
    """The matrix that scoring.py describes."""
    count = len(model.plan_.class_names)
    if ranked_classes(count):
        return model.classes_and_scores(x, notes)
    return model.predict_as(x, "class" if count else "number", notes)[:, None]


def predict_rows(
    model: Model, examples: Examples, rows: np.ndarray | slice, notes: list[str]
) -> np.ndarray:
    """`predictions` in terms of the examples' classes. `notes` gets those on unseen categories."""
    return _in_all_classes(
        predictions(model, _matched(model, examples, rows, notes), []), model, examples
    )


def _matched(model: Model, examples: Examples, rows: Any, notes: list[str]) -> dict[str, Any]:
    plan, x = model.plan_, examples.x(rows)
    table = match_values(plan, [x[name] for name in plan.column_names], notes)
    return x | dict(zip(plan.column_names, table, strict=True))


def _in_all_classes(found: np.ndarray, model: Model, examples: Examples) -> np.ndarray:
    plan = model.plan_
    if (
        examples.classes is None
        or plan.classes is None
        or len(plan.classes) == len(examples.classes)
    ):
        return found
    # A fold may lack some classes, which then rank below all others.
    places = class_numbers(plan.classes, len(plan.classes), examples.classes)
    width = ranked_classes(len(examples.classes))
    whole = np.full((len(found), 1 + width), 0.0 if "prob" in model.declared["outputs"] else -1e300)
    whole[:, 0] = places[found[:, 0].astype(np.intp)]
    if width:
        whole[:, 1 + places] = found[:, 1:]
    return whole


def cross_predict(
    examples: Examples, fold_of: np.ndarray, recipe: Recipe, values: list[Any] | None = None
) -> list[np.ndarray]:
    """Each row's `predictions` by a model prepared and fitted on the other folds.

    Given `values` of the option for which one fit serves, there is a matrix for each.
    """
    parts = []
    for fold in range(fold_of.max() + 1):
        model: Any = fit_rows(examples, np.flatnonzero(fold_of != fold), recipe)[0]
        x = _matched(model, examples, np.flatnonzero(fold_of == fold), [])
        found = model.for_each_value(x, values) if values else [predictions(model, x, [])]
        parts.append([_in_all_classes(each, model, examples) for each in found])
    places = np.argsort(np.argsort(fold_of, kind="stable"))
    return [np.concatenate(each)[places] for each in zip(*parts, strict=True)]


def cross_measure(
    examples: Examples, fold_of: np.ndarray, recipe: Recipe
) -> tuple[Measures, Iterator[Measures]]:
    """Of all the rows, and of each fold."""
    (predicted,) = cross_predict(examples, fold_of, recipe)
    folds = (np.flatnonzero(fold_of == fold) for fold in range(fold_of.max() + 1))
    of_each = (measure(examples, rows, predicted, recipe.has_chances) for rows in folds)
    return measure(examples, slice(None), predicted, recipe.has_chances), of_each

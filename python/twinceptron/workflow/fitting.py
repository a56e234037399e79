"""Fitting on some of the examples, and predicting others. A fit looks at no other row."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..models.base import Model
from ..models.kinds import DECLARED, find_kind, model_class
from ..options import check_option_names, checked_options, option_defaults
from ..plan.applying import match_values
from ..plan.labels import class_numbers
from .examples import Examples


@dataclass
class Recipe:
    """A kind of model and its options, from which any number can be made."""

    kind: str
    options: dict[str, Any]

    @property
    def task(self) -> str:
        """Classification or regression."""
        return DECLARED[self.kind]["task"]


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
    return model, model.fit_with(examples.x(rows), examples.y[rows], examples.settings)


def predict_rows(
    model: Model, examples: Examples, rows: np.ndarray | slice, notes: list[str]
) -> np.ndarray:
    """Predictions in the form of `examples.targets`. `notes` gets those on unseen categories."""
    plan, x = model.plan_, examples.x(rows)
    table = match_values(plan, [x[name] for name in plan.column_names], notes)
    x = dict(zip(plan.column_names, table, strict=True))
    if examples.classes is None or plan.classes is None:
        return model.predict_as(x, "number", notes=[])
    places = class_numbers(
        plan.classes, len(plan.classes), examples.classes
    )  # a fold may lack some
    return places[model.predict_as(x, "class", notes=[])]


def cross_predict(examples: Examples, folds: np.ndarray, recipe: Recipe) -> np.ndarray:
    """Predict each fold with a model that was prepared and fitted on the others."""
    predicted = np.empty_like(examples.targets)
    for fold in range(folds.max() + 1):
        model, _ = fit_rows(examples, np.flatnonzero(folds != fold), recipe)
        predicted[folds == fold] = predict_rows(model, examples, folds == fold, [])
    return predicted

"""Tests between nested regressions: by the likelihood ratio, or for least squares by F."""

import math
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..numerics.distributions import upper_tail
from ..plan.plan import Plan
from ..plan.terms import Part
from .inference import Inference


def anova(*models: Any) -> dict[str, list[float]]:
    """Test each of some nested regressions against the one before it.

    Logistic ones get the likelihood-ratio test, and linear ones the F test.

    Parameters
    ----------
    *models
        Two or more of one kind, fitted to the same rows.

    Returns
    -------
    dict of list
        Each model's "residual_df" and "deviance"; their falls, "df" and "change"; the "statistic",
        chi-squared or F; and "p". The first model has NaN for the last four.

    Examples
    --------
    >>> from twinceptron import LinearRegression
    >>> table = {"x": [1, 2, 3, 4, 5], "y": [1, 5, 8, 17, 24]}
    >>> line, curve = (LinearRegression(formula=f).fit(table) for f in ["y ~ x", "y ~ x + I(x^2)"])
    >>> round(anova(line, curve)["p"][1], 4)
    0.1303
    """
    _check_comparable(models)
    largest = min(models, key=Inference._freedom)
    freedom, rows = largest._error_freedom(), [[math.nan] * 4]
    for before, model in pairwise(models):
        fall, change = before._freedom() - model._freedom(), before.deviance_ - model.deviance_
        small, large = (before, model) if fall > 0 else (model, before)
        if not fall or not _is_nested(small.plan_, large.plan_):
            raise InputError("anova needs nested models: one has the other's terms, and more")
        statistic = change if fall > 0 else -change
        if freedom is not None:
            variance = largest.deviance_ / freedom
            statistic = statistic / abs(fall) / variance if variance else statistic * math.inf
        rows.append([fall, change, statistic, upper_tail(statistic, abs(fall), freedom)])
    tests = zip(["df", "change", "statistic", "p"], map(list, zip(*rows, strict=True)), strict=True)
    fits = {
        "residual_df": [m._freedom() for m in models],
        "deviance": [m.deviance_ for m in models],
    }
    return fits | dict(tests)


def _check_comparable(models: tuple[Any, ...]) -> None:
    if len(models) < 2 or len(set(map(type, models))) > 1 or not isinstance(models[0], Inference):
        raise InputError("anova needs two or more linear regressions, or logistic ones")
    for model in models:
        model.check_errors()
    digests = {model.plan_.digests[1] for model in models if model.plan_.digests}
    if len({model.n_rows_ for model in models}) > 1 or len(digests) > 1:
        raise InputError("anova needs models of the same rows, outcome and weights")


def _is_nested(small: Plan, large: Plan) -> bool:
    """Whether each term is within one of the larger's. Categories can stand for any function."""
    categories = {column.name for column in large.columns if column.levels}

    def numbers(term: tuple[Part, ...]) -> set[Part]:
        return {part for part in term if part.column not in categories}

    def is_within(own: tuple[Part, ...], other: tuple[Part, ...]) -> bool:
        has_columns = {part.column for part in own} <= {part.column for part in other}
        return has_columns and numbers(own) == numbers(other)

    return all(any(is_within(own, other) for other in large.every_term) for own in small.every_term)

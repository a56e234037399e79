"""Columns that a linear model can work with: shifted to lie around 0, and each adding something.

A column that those before it all but explain is replaced by what they leave of it, such as an end
time by a duration. If that is no more than rounding error in any row, the column is redundant.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.cholesky import Factor, back_solve, cholesky, half_solve
from ..numerics.coded import Coded, Rows, cells_of, input_of, only_inputs
from ..numerics.gram import WELL_CONDITIONED, weighted_gram
from ..numerics.jobs import run
from ..numerics.moments import column_ranges, typical_size
from ..numerics.sizes import largest_size
from ..numerics.sums import ordered_product, scores_of, totals_of
from ..numerics.weighing import spelled_out, weighed
from .linear import Problem, sample_of

ALL_BUT_EXPLAINED = 2.0**-32  # a share of a column's sum of squares
FAIRLY_EXPLAINED = 2.0**-8  # below this share, standard errors would start to lose digits
ROUNDING = 2.0**-36  # a share of a value, as glm has it


class Basis(NamedTuple):
    """How the working columns are made from the data's."""

    center: np.ndarray
    kept: np.ndarray
    recipes: np.ndarray | None  # a row for the ones and each kept column, if any is replaced

    @classmethod
    def shifting(cls, center: np.ndarray, kept: np.ndarray | None = None) -> "Basis":
        """The `kept` columns, or all of them, only shifted."""
        return cls(center, np.ones(len(center), dtype=bool) if kept is None else kept, None)

    def columns_of(self, shifted: Rows) -> Rows:
        """The working columns, of rows from which `center` has been taken."""
        x = shifted if self.kept.all() else only_inputs(shifted, self.kept)
        return x if self.recipes is None else scores_of(x, self.recipes[1:])

    def to_data(self, weights: np.ndarray) -> np.ndarray:
        """Rows of weights for the working columns, as those that score the data alike."""
        if self.recipes is not None:
            weights = ordered_product(weights, self.recipes)
        if self.kept.all():
            return _shifted(weights, -self.center)
        result = np.zeros((len(weights), len(self.kept) + 1))
        result[:, np.append(True, self.kept)] = _shifted(weights, -self.center[self.kept])
        return result

    def from_data(self, weights: np.ndarray) -> np.ndarray:
        """The reverse of `to_data`."""
        weights = _shifted(weights[:, np.append(True, self.kept)], self.center[self.kept])
        if self.recipes is None:
            return weights
        return back_solve(self.recipes.T, np.ones(len(self.recipes)), weights).copy()

    def combinations(self) -> np.ndarray:
        """A row for each of the data's weights, with its share of each working one."""
        return self.to_data(np.eye(self.kept.sum() + 1)).T


def independent_basis(problem: Problem, center: np.ndarray) -> Basis:
    """The basis for a problem's rows, from which `center` has been taken."""
    x, sample = problem.x, sample_of(problem)
    if not len(center):
        return Basis.shifting(center)
    if (
        sample
        and _shows_all(cells_of(sample.x), cells_of(x))
        and _gram_factor(sample, sample.x).shares.all()
    ):
        return Basis.shifting(center)
    factor = _gram_factor(problem, x)
    if factor.shares.all():
        return Basis.shifting(center)
    kept, recipes, working = np.ones(len(center) + 1, bool), np.eye(len(center) + 1), x
    for _ in center:  # each round settles at least one column, and mostly all
        weak = np.flatnonzero(kept & (factor.shares == 0))
        if not len(weak) or np.count_nonzero(factor.shares) >= len(x):
            break
        recipes[weak] = _unexplained(problem, working, factor, recipes, weak)
        kept[weak] = _is_more_than_rounding(x, center, recipes[weak], weak)
        if not kept[weak].any():
            break
        working = scores_of(x, recipes[1:] * kept[1:, None])
        factor = _gram_factor(problem, working)
    kept &= factor.shares > 0
    return Basis(center, kept[1:], None if working is x else recipes[kept][:, kept])


def well_conditioned_basis(
    problem: Problem, center: np.ndarray
) -> tuple[Basis, np.ndarray, Factor]:
    """A basis whose columns are far from dependent, those columns, and their precise X'X."""
    basis, x = Basis.shifting(center), problem.x
    factor = _gram_factor(problem, x, precise=True)
    if not factor.shares.all():
        basis = independent_basis(problem, center)
        factor = _gram_factor(problem, x := basis.columns_of(problem.x), precise=True)
    # Take from each column what earlier ones explain. Coded rows' X'X has more digits to lose.
    if factor.shares.min() < FAIRLY_EXPLAINED * (2.0**-10 if isinstance(x, Coded) else 1):
        ones = np.ones(len(factor.roots))
        recipes = back_solve(factor.upper / factor.roots[:, None], ones, np.diag(ones))
        x = scores_of(x, recipes[1:])
        earlier = basis.recipes
        basis = basis._replace(
            recipes=recipes if earlier is None else ordered_product(recipes, earlier)
        )
        factor = _gram_factor(problem, x, precise=True)
    return basis, x, factor


def _shows_all(sample: np.ndarray, x: np.ndarray) -> bool:
    """Whether no row outside the sample is so far out as to dwarf it."""
    low, high = column_ranges(sample)
    if 2 * run(largest_size, x.ravel()) <= 1024 * (high - low).min():  # quicker to see
        return True
    least, most = column_ranges(x)
    return bool((most - least <= 1024 * (high - low)).all())


def _gram_factor(problem: Problem, x: Rows, precise: bool = False) -> Factor:
    gram = weighted_gram(x, spelled_out(problem.row_weights, len(x)), precise)
    factor = cholesky(gram, ALL_BUT_EXPLAINED)
    is_sure = precise or isinstance(x, Coded) or factor.shares.min() > WELL_CONDITIONED
    return factor if is_sure else _gram_factor(problem, x, precise=True)


def _unexplained(
    problem: Problem, working: np.ndarray, factor: Factor, recipes: np.ndarray, weak: np.ndarray
) -> np.ndarray:
    """The weak columns' recipes, less their least squares fit by the sound ones before them."""
    sound = np.flatnonzero(factor.shares)
    upper, roots, left = factor.upper[sound][:, sound].copy(), factor.roots[sound], recipes[weak]
    for _ in range(4):  # each fit is of what the last one left
        rests = weighed(scores_of(problem.x, left), problem.row_weights)
        halves = half_solve(upper, roots, totals_of(working, rests)[:, sound])
        fitted = back_solve(upper, roots, halves * (sound < weak[:, None]))
        left = left - ordered_product(fitted, recipes[sound])
    return left


def _is_more_than_rounding(
    x: Rows, center: np.ndarray, recipes: np.ndarray, weak: np.ndarray
) -> np.ndarray:
    if isinstance(x, Coded):
        unshifted: Rows = x.with_cells(np.abs(x.cells) + np.abs(x.of_numbers(center, 0)))
    else:
        unshifted = np.abs(x) + np.abs(center)
    sizes = scores_of(unshifted, np.abs(recipes))
    sizes += [typical_size(input_of(x, place - 1)) for place in weak]
    return (np.abs(scores_of(x, recipes)) > ROUNDING * sizes).any(axis=0)


def _shifted(weights: np.ndarray, center: np.ndarray) -> np.ndarray:
    """The weights that give the same scores once `center` is taken from the columns."""
    shifted = weights.copy()
    shifted[:, 0] = scores_of(center[None], weights)[0]
    return shifted

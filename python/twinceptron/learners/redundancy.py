"""Columns that a linear model can work with: shifted to lie around 0, and each adding something.

A column that those before it all but explain is replaced by what they leave of it, such as an end
time by a duration. If that is no more than rounding error in any row, the column is redundant.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.cholesky import Factor, back_solve, cholesky, half_solve
from ..numerics.coded import Coded, Rows, cells_of, input_of, only_inputs, with_inputs
from ..numerics.gram import WELL_CONDITIONED, weighted_gram
from ..numerics.jobs import run
from ..numerics.moments import column_ranges, typical_size
from ..numerics.sizes import largest_size
from ..numerics.sums import each_subtotal, ordered_product, scores_of, totals_of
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
        return x if self.recipes is None else _by_recipes(x, self.recipes)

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
    kept, recipes, working = factor.wholes > 0, np.eye(len(center) + 1), x
    for _ in center:  # each round settles at least one column, and mostly all
        weak = np.flatnonzero(kept & (factor.shares == 0))
        if not len(weak) or np.count_nonzero(factor.shares) >= len(x):
            break
        recipes[weak] = _unexplained(problem, working, factor, recipes, weak)
        kept[weak] = _is_more_than_rounding(x, center, recipes[weak], weak)
        if not kept[weak].any():
            break
        working = _by_recipes(x, recipes * kept[:, None])
        factor = _gram_factor(problem, working)
    kept &= factor.shares > 0
    return Basis(center, kept[1:], None if working is x else recipes[kept][:, kept])


def well_conditioned_basis(problem: Problem, center: np.ndarray) -> tuple[Basis, Rows, Factor]:
    """A basis whose columns are far from dependent, those columns, and their precise X'X."""
    basis, x = Basis.shifting(center), problem.x
    factor = _gram_factor(problem, x, precise=True)
    if not factor.shares.all():
        basis = independent_basis(problem, center)
        factor = _gram_factor(problem, x := basis.columns_of(problem.x), precise=True)
    # Take from each column what earlier ones explain. Coded rows' X'X has more digits to lose,
    # and their categories stay as they are, or they would no longer be mostly zeros.
    if isinstance(x, Coded):
        weak = (factor.shares < FAIRLY_EXPLAINED * 2.0**-10) & np.append(False, x.are_numbers)
    else:
        weak = np.full(len(factor.shares), factor.shares.min() < FAIRLY_EXPLAINED)
    if weak.any():
        ones, recipes = np.ones(len(weak)), np.eye(len(weak))
        recipes[weak] = back_solve(factor.upper / factor.roots[:, None], ones, recipes[weak])
        x = _by_recipes(x, recipes)
        earlier = basis.recipes
        basis = basis._replace(
            recipes=recipes if earlier is None else ordered_product(recipes, earlier)
        )
        factor = _gram_factor(problem, x, precise=True)
    return basis, x, factor


def _by_recipes(x: Rows, recipes: np.ndarray) -> Rows:
    """The columns that the recipes make. Coded rows keep those that are as they were."""
    if not isinstance(x, Coded):
        return scores_of(x, recipes[1:])
    (mixed,) = np.nonzero(np.count_nonzero(recipes[1:], axis=1) > 1)
    x = with_inputs(x, mixed, scores_of(x, recipes[1:][mixed]))
    return x.with_cells(np.where(recipes.diagonal()[1:][x.places] != 0, x.cells, 0.0))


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
    problem: Problem, working: Rows, factor: Factor, recipes: np.ndarray, weak: np.ndarray
) -> np.ndarray:
    """The weak columns' recipes, less their least squares fit by the sound ones before them."""
    sound = np.flatnonzero(factor.shares)
    upper, roots, left = factor.upper[sound][:, sound].copy(), factor.roots[sound], recipes[weak]

    def subtotal(rows: slice) -> np.ndarray:
        rests = weighed(scores_of(problem.x[rows], left), problem.row_weights[rows])
        return totals_of(working[rows], rests)

    for _ in range(4):  # each fit is of what the last one left
        totals = sum(each_subtotal(subtotal, working, len(weak)), start=np.zeros(1))
        halves = half_solve(upper, roots, totals[:, sound])
        fitted = back_solve(upper, roots, halves * (sound < weak[:, None]))
        left = left - ordered_product(fitted, recipes[sound])
    return left


def _is_more_than_rounding(
    x: Rows, center: np.ndarray, recipes: np.ndarray, weak: np.ndarray
) -> np.ndarray:
    typical = [typical_size(input_of(x, place - 1)) for place in weak]

    def is_more(rows: slice) -> np.ndarray:
        if isinstance(some := x[rows], Coded):
            unshifted: Rows = some.with_cells(np.abs(some.cells) + np.abs(center)[some.places])
        else:
            unshifted = np.abs(some) + np.abs(center)
        sizes = scores_of(unshifted, np.abs(recipes)) + typical
        return (np.abs(scores_of(some, recipes)) > ROUNDING * sizes).any(axis=0)

    return np.any(list(each_subtotal(is_more, x, len(weak))), axis=0)


def _shifted(weights: np.ndarray, center: np.ndarray) -> np.ndarray:
    """The weights that give the same scores once `center` is taken from the columns."""
    shifted = weights.copy()
    shifted[:, 0] = scores_of(center[None], weights)[0]
    return shifted

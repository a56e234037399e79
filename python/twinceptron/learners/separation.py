"""Where logistic regression's cost goes flat without a minimum, and which weights then run away.

A row that is predicted all but perfectly is settled: it has no more say. If the other rows leave
some combination of the weights undecided, that combination separates the settled ones.
"""

import numpy as np

from ..numerics.cholesky import Factor, cholesky, half_solve
from ..numerics.rows import row_totals
from ..numerics.sums import scores_of, totals_of
from ..numerics.weighing import weighed
from .linear import Problem
from .logistic import Point, evaluate, hessian
from .newton import newton_step

SETTLED, UNSETTLED = 2.0**-24, 2.0**-10  # probabilities of a class that is not the row's own
UNDECIDED = 2.0**-32  # a share of a weight's curvature


def is_still_moving(problem: Problem, point: Point, change: np.ndarray) -> bool:
    """Whether a step changes some score by much, and by a real share of that score."""
    moves = np.abs(scores_of(problem.x, change))
    if moves.max() <= 0.25:
        return False
    return bool((moves > 0.25 + np.abs(scores_of(problem.x, point.weights)) / 256).any())


def without_settled_rows(problem: Problem, point: Point) -> tuple[Factor, np.ndarray]:
    """The Hessian and Newton step of the other rows, and of any that the step would unsettle."""
    probabilities = np.concatenate(point.probabilities)
    is_own = problem.targets[:, None] == np.arange(problem.classes)
    settled = (probabilities < SETTLED) & ~is_own
    while True:
        counted = probabilities * ~settled
        wrong = counted * ~is_own
        errors = weighed(wrong - is_own * row_totals(wrong)[:, None], problem.row_weights)
        factor = cholesky(hessian(problem, counted, precise=True), UNDECIDED)
        change = newton_step(factor, totals_of(problem.x, errors[:, 1:])).change
        reached = np.concatenate(evaluate(problem, point.weights - change).probabilities)
        if not (unsettled := settled & (reached > UNSETTLED)).any():
            return factor, change
        settled &= ~unsettled


def errors_and_runaways(factor: Factor, combinations: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each weight's standard error, its row of the covariance's root, and whether it runs away.

    A weight in the data's own units is a row c of `combinations` of the fitted ones, with variance
    c' H⁻¹ c. It runs away if it has a part in a direction that the Hessian leaves undecided.
    """
    units, undecided = len(factor.roots) // combinations.shape[1], factor.shares == 0
    if units > 1:
        combinations = np.kron(np.eye(units), combinations)
    halves = half_solve(factor.upper, np.where(undecided, 1.0, factor.roots), combinations)
    root = halves * ~undecided
    errors = np.sqrt(row_totals(root * root))
    noise = errors[:, None] * np.sqrt(UNDECIDED * factor.wholes[undecided])
    return errors, root, (np.abs(halves[:, undecided]) > noise).any(axis=1).reshape(units, -1)

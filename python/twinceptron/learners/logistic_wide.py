"""Newton's method for logistic regression with so many weights that it builds no Hessian."""

from functools import partial

import numpy as np

from ..numerics.cholesky import Factor, cholesky, solve
from ..numerics.coded import Coded
from ..numerics.gram import weighted_gram
from ..numerics.moments import input_sizes
from ..numerics.rough_products import RoughRows
from ..numerics.rows import row_totals
from ..numerics.sums import column_totals, square_totals, total
from ..numerics.weighing import weighed
from .conjugate_gradients import Curvature, Operator, conjugate_gradients
from .linear import Problem, penalty_slopes
from .logistic import Point, evaluate
from .logistic_fitting import Solution, starting_path
from .newton import CONVERGED, Step, line_search, newton

SETTLED = 2.0**-34  # for each row
MOST_FACTORED = 2048  # inputs
RIDGE = 2.0**-16


def fit(problem: Problem, start: np.ndarray | None, max_iter: int) -> Solution:
    """Minimise the cost, as far as it has a minimum, and say which weights were still moving."""
    path, steps, point_at = (
        starting_path(problem, start),
        Steps(problem),
        partial(evaluate, problem),
    )
    reason = newton(point_at, steps.step_from, path, max_iter, SETTLED * len(problem.x))
    if reason != CONVERGED:
        return Solution(path, reason)
    path.move_to(line_search(point_at, path.point, steps.change))
    if problem.penalties is not None:
        return Solution(path, reason)
    return Solution(path, reason, runs_away=np.abs(steps.change) * input_sizes(problem.x) > 0.25)


class Steps:
    """Newton steps by conjugate gradients.

    They are guided by the Hessian's diagonal until that has cost as many products as a better guide
    would: one Hessian for all the classes, which knows how the columns go together.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, self.rows, self.products = problem, RoughRows(problem.x), 0
        self.factor: Factor | None = None
        self.change = problem.zeros()

    def step_from(self, point: Point) -> Step:
        """The next step."""
        problem, chances = self.problem, np.concatenate(point.probabilities)
        counted = weighed(chances, problem.row_weights)

        def times(weights: np.ndarray) -> np.ndarray:
            bent = self.rows.curvature(weights, chances, counted)
            penalties = problem.penalties
            return bent if penalties is None else bent + penalty_slopes(weights, penalties)

        curvature = Curvature(times, self._guide(counted * (1 - chances)), self.rows.rounded)
        self.change, products = conjugate_gradients(curvature, point.gradient, point.cost)
        self.products += products
        return Step(self.change, total(self.change * point.gradient))

    def _guide(self, variances: np.ndarray) -> Operator:
        x, classes = self.problem.x, self.problem.classes
        penalties = 0.0 if self.problem.penalties is None else self.problem.penalties
        may_factor = not isinstance(x, Coded) and x.shape[1] <= MOST_FACTORED
        if may_factor and self.products > 8 + x.shape[1] // 32:
            gram = weighted_gram(x, row_totals(variances) / classes, precise=False)
            gram[np.diag_indices(len(gram))] += RIDGE * gram.diagonal() + penalties
            self.factor, self.products = cholesky(gram), 0
        if factor := self.factor:
            return lambda rest: np.array([solve(factor, row) for row in _coupled(rest)])
        diagonal = square_totals(x, variances[:, classes == 2 :]) + penalties
        diagonal = np.where(diagonal > 2.0**-900, diagonal, np.inf)
        if classes == 2:
            return lambda rest: rest / diagonal
        return lambda rest: rest / diagonal[1:] + column_totals(rest) / diagonal[0]


def _coupled(rest: np.ndarray) -> np.ndarray:
    """The first class has no weights, so its share is a move of all the others."""
    return rest if len(rest) == 1 else rest + column_totals(rest)

"""What Newton's method needs around it for logistic regression: a start, Hessians and an end."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..numerics.cholesky import Factor, cholesky
from ..numerics.coded import Coded
from ..numerics.elementary import log
from ..numerics.gram import WELL_CONDITIONED
from .linear import SAMPLE_STRIDE, Problem, sample_of
from .logistic import Point, evaluate, hessian
from .newton import CONVERGED, Path, Step, line_search, newton, newton_step
from .newton import OUT_OF_ITERATIONS as OUT_OF_ITERATIONS
from .newton import UNBOUNDED as UNBOUNDED
from .separation import is_still_moving, without_settled_rows


class Solution(NamedTuple):
    """The way that Newton's method went, why it ended, and the Hessian at a minimum."""

    path: Path
    reason: int
    hessian: Factor | None = None
    runs_away: np.ndarray | None = None  # the weights that are seen to, if there is no Hessian


def fit(problem: Problem, start: np.ndarray | None, max_iter: int) -> Solution:
    """Minimise the cost, as far as it has a minimum."""
    path, steps = first_point(problem, start, max_iter)
    if (reason := newton(partial(evaluate, problem), steps.step_from, path, max_iter)) != CONVERGED:
        return Solution(path, reason)
    point, is_penalised = path.point, problem.penalties is not None
    # The standard errors need a precise Hessian.
    factor = (
        steps.factor if is_penalised and steps.factor else factored_hessian(problem, point, True)
    )
    change = newton_step(factor, point.gradient).change
    if not is_penalised and (not factor.shares.all() or is_still_moving(problem, point, change)):
        return past_settled_rows(problem, path, max_iter)
    path.weights[-1] = point.weights - change
    return Solution(path, CONVERGED, factor)


def past_settled_rows(problem: Problem, path: Path, max_iter: int) -> Solution:
    """The cost is flat, yet some weights want to move: separation, or an outlier in the way."""
    point_at, reason = partial(evaluate, problem), CONVERGED
    while reason == CONVERGED:
        factor, change = without_settled_rows(problem, path.point)
        further = line_search(point_at, path.point, change)
        if not further.cost < path.point.cost - (1 + path.point.cost) * 2.0**-30:
            return Solution(path, CONVERGED, factor)
        if len(path.costs) > max_iter:
            return Solution(path, OUT_OF_ITERATIONS)
        path.move_to(further)
        reason = newton(point_at, Steps(problem).step_from, path, max_iter)
    return Solution(path, reason)


class Steps:
    """Newton steps, by the last Hessian for as long as it serves: a new one is dear."""

    def __init__(self, problem: Problem, factor: Factor | None = None) -> None:
        self.problem, self.factor, self.last_fall = problem, factor, np.inf
        # It serves while each step cuts the expected fall this many times. The more weights,
        # the more gradients a new Hessian costs, and so the less is asked.
        self.good_cut = max(10, 50_000 // (problem.zeros().size * problem.classes))

    def step_from(self, point: Point) -> Step:
        """The next step."""
        step = self.factor and newton_step(self.factor, point.gradient)
        if not step or step.expected_fall > self.last_fall / self.good_cut:
            self.factor = factored_hessian(self.problem, point)
            step = newton_step(self.factor, point.gradient)
        self.last_fall = step.expected_fall
        return step


def factored_hessian(problem: Problem, point: Point, precise: bool = False) -> Factor:
    """The Hessian, ready to solve with, and precise if nearly dependent columns need that."""
    factor = cholesky(hessian(problem, np.concatenate(point.probabilities), precise))
    if precise or isinstance(problem.x, Coded) or factor.shares.min() > WELL_CONDITIONED:
        return factor
    return factored_hessian(problem, point, precise=True)


def first_point(problem: Problem, start: np.ndarray | None, max_iter: int) -> tuple[Path, Steps]:
    """Start where asked, or from a sample's rough fit."""
    factor = None
    if start is None and (sample := sample_of(problem)) is not None:
        path, steps = first_point(sample, None, max_iter)
        reason = newton(partial(evaluate, sample), steps.step_from, path, max_iter, settled=1)
        if reason == CONVERGED and (rough := steps.factor) and rough.shares.all():
            start, larger = path.point.weights, np.sqrt(SAMPLE_STRIDE)
            factor = rough._replace(upper=rough.upper * larger, roots=rough.roots * larger)
    path = starting_path(problem, start)
    return path, Steps(problem, factor if len(path.costs) == 1 else None)


def starting_path(problem: Problem, start: np.ndarray | None) -> Path:
    """It goes on to zero if that is the better place."""
    path = Path(evaluate(problem, problem.zeros() if start is None else start))
    if start is not None and not path.point.cost < len(problem.x) * log(float(problem.classes)):
        path.move_to(evaluate(problem, problem.zeros()))
    return path

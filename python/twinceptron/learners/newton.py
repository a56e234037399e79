"""Newton's method: weights -= inverse Hessian * gradient, for any smooth cost with one valley."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..numerics.cholesky import Factor, solve
from ..numerics.sums import total
from ..progress import Progress

CONVERGED, UNBOUNDED, OUT_OF_ITERATIONS = range(3)
SETTLED = 2.0**-44

Point = Any  # with its `weights`, `cost`, `gradient`, and whether it shows the cost `is_unbounded`


class Step(NamedTuple):
    """What to take from the weights, and twice the fall in cost that it is expected to bring."""

    change: np.ndarray
    expected_fall: float


class Path:
    """The latest point, and the cost and weights at every one."""

    def __init__(self, point: Point) -> None:
        self.costs: list[float] = []
        self.weights: list[np.ndarray] = []
        self.move_to(point)

    def move_to(self, point: Point) -> None:
        """Go on to a point."""
        self.point = point
        self.costs.append(point.cost)
        self.weights.append(point.weights)


def newton(
    point_at: Callable[[np.ndarray], Point],
    step_from: Callable[[Point], Step],
    path: Path,
    max_iter: int,
    settled: float = SETTLED,
) -> int:
    """Lengthen the path until a step would gain next to nothing, and say why it ends."""
    with Progress("iterations") as progress:
        while not path.point.is_unbounded:
            step = step_from(path.point)
            if step.expected_fall < settled:
                return CONVERGED
            if len(path.costs) > max_iter:
                return OUT_OF_ITERATIONS
            path.move_to(line_search(point_at, path.point, step.change))
            progress.reach(len(path.costs))
    return UNBOUNDED


def newton_step(hessian: Factor, gradient: np.ndarray) -> Step:
    """Solve Hessian * change = gradient."""
    change = solve(hessian, gradient.ravel()).reshape(gradient.shape)
    return Step(change, total(change * gradient))


def line_search(point_at: Callable[[np.ndarray], Point], point: Point, change: np.ndarray) -> Point:
    """Take the step, halved as often as it raises the cost by more than rounding."""
    for _ in range(60):
        reached = point_at(point.weights - change)
        if reached.cost <= point.cost + (1 + point.cost) * 2.0**-36:
            return reached
        change = change / 2
    return point

"""What linear and logistic regression share: the rows to fit, the loss and its gradient.

Weights have a row for each score, with the intercept first. Least squares has one score. Logistic
regression has one for each class but the first, which is the reference and scores 0.
"""

from typing import Any, NamedTuple

import numpy as np

from ..numerics.blocks import each_block, rows_per_block
from ..numerics.compiler import kernel
from ..numerics.jobs import Job
from ..numerics.sums import (
    ROWS_PER_SUBTOTAL,
    column_totals,
    each_subtotal,
    linear_scores,
    total,
    weighted_totals,
)
from ..numerics.weighing import weighed
from .losses import binary_cross_entropy, cross_entropy, squared_error

SAMPLE_STRIDE = 8


class Problem(NamedTuple):
    """The rows to fit, and the penalty on each weight's square, if there is one."""

    x: Any  # a matrix, or coded rows
    targets: np.ndarray
    classes: int  # 0 for least squares
    row_weights: np.ndarray  # with a mean of 1
    penalties: np.ndarray | None = None

    def rows(self, some: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The inputs, targets and weights of some rows."""
        return self.x[some], self.targets[some], self.row_weights[some]

    def zeros(self) -> np.ndarray:
        """Weights that are all 0."""
        return np.zeros((max(1, self.classes - 1), self.x.shape[1] + 1))


@kernel
def loss_and_gradient(
    x: Any, targets: np.ndarray, row_weights: np.ndarray, weights: np.ndarray, classes: int
) -> tuple[float, np.ndarray]:
    """Both summed over the rows. Either way, a row's gradient is (output - target) * input."""
    references = min(classes, 1)
    scores = linear_scores(x, weights, references)
    if classes:
        losses, errors, _ = cross_entropy(scores, targets)
    else:
        losses, errors = squared_error(scores, targets)
    gradient = weighted_totals(x, weighed(errors, row_weights), references)
    return total(weighed(losses, row_weights)), gradient


def total_loss(problem: Problem, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """`loss_and_gradient` of all of a problem's rows, from subtotals."""
    x, job = problem.x, Job(loss_and_gradient, len(problem.x))

    def subtotal(rows: slice) -> tuple[float, np.ndarray]:
        return job.run(ROWS_PER_SUBTOTAL, *problem.rows(rows), weights, problem.classes)

    if len(x) <= ROWS_PER_SUBTOTAL:
        return subtotal(slice(None))
    losses, gradients = zip(*each_subtotal(subtotal, x, len(weights)), strict=True)
    return total(np.array(losses)), column_totals(np.array(gradients))


@kernel
def penalty_slopes(weights: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """Several classes are pulled to their common mean, so the reference is no special case."""
    if len(weights) == 1:
        return penalties * weights
    common = np.zeros(weights.shape[1])
    for unit in range(len(weights)):
        common += weights[unit]
    return penalties * (weights - common * (1 / (len(weights) + 1)))


def mean_costs(problem: Problem, candidates: np.ndarray) -> np.ndarray:
    """For a problem of one score, the mean cost at each row of `candidates`."""
    x, targets = problem.x, problem.targets[:, None]

    def losses_of(some: slice) -> np.ndarray:
        scores = linear_scores(x, candidates[some], 0)
        if problem.classes:
            return column_totals(binary_cross_entropy(scores, targets))
        return column_totals((scores - targets) * (scores - targets) / 2)

    costs = np.concatenate(list(each_block(losses_of, len(candidates), rows_per_block(len(x)))))
    if problem.penalties is not None:
        costs += column_totals((problem.penalties * candidates * candidates).T) / 2
    return costs / len(x)


def sample_of(problem: Problem) -> Problem | None:
    """Every eighth row, if those are still plenty."""
    if len(problem.x) < SAMPLE_STRIDE * max(500, 10 * problem.zeros().size):
        return None
    x, targets, row_weights = (a.copy() for a in problem.rows(slice(None, None, SAMPLE_STRIDE)))
    penalties = None if problem.penalties is None else problem.penalties / SAMPLE_STRIDE
    return Problem(x, targets, problem.classes, row_weights, penalties)

"""Logistic regression's cost, gradient and Hessian. newton.py minimises it.

The first class is the reference, with a score of 0. Each other class has a row of weights,
the intercept first. The cost is the summed cross-entropy plus any L2 penalty.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..numerics.blocks import each_block
from ..numerics.compiler import kernel
from ..numerics.gram import weighted_gram
from ..numerics.jobs import Job
from ..numerics.sizes import largest_size
from ..numerics.sums import ROWS_PER_SUBTOTAL, column_totals, linear_scores, total, weighted_totals
from ..numerics.weighing import weighed
from .linear import Problem, penalty_slopes
from .losses import cross_entropy


class Point(NamedTuple):
    """Weights, and what the problem looks like from there."""

    weights: np.ndarray
    loss: float
    cost: float
    gradient: np.ndarray
    probabilities: tuple[np.ndarray, ...]  # in blocks of rows
    is_unbounded: bool  # every row is on its own side, so larger weights would always cost less


@kernel
def class_scores(x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each row's log odds of each class against the first."""
    return linear_scores(x, weights, 1)


@kernel
def _evaluate_rows(
    x: np.ndarray, labels: np.ndarray, row_weights: np.ndarray, weights: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray, float]:
    losses, errors, probabilities = cross_entropy(class_scores(x, weights), labels)
    gradient = weighted_totals(x, weighed(errors, row_weights), 1)
    return (
        total(weighed(losses, row_weights)),
        gradient,
        probabilities,
        largest_size(errors.ravel()),
    )


def evaluate(problem: Problem, weights: np.ndarray) -> Point:
    """The cost and its gradient at `weights`."""
    x, job = problem.x, Job(_evaluate_rows, len(problem.x))

    def subtotal(rows: slice) -> tuple[float, np.ndarray, np.ndarray, float]:
        return job.run(ROWS_PER_SUBTOTAL, *problem.rows(rows), weights)

    parts = each_block(subtotal, len(x), ROWS_PER_SUBTOTAL)
    losses, gradients, probabilities, worst_errors = zip(*parts, strict=True)
    loss, gradient = total(np.array(losses)), column_totals(np.array(gradients))
    if problem.penalties is None:
        return Point(
            weights, loss, loss, gradient, probabilities, max(worst_errors) < 0.5 - 2.0**-10
        )
    pull = penalty_slopes(weights, problem.penalties)
    cost = loss + total(pull * weights) / 2
    return Point(weights, loss, cost, gradient + pull, probabilities, False)


def hessian(problem: Problem, probabilities: np.ndarray, precise: bool) -> np.ndarray:
    """The cost's second derivatives: each pair of classes adds the sum of p q x x'."""
    classes, width = problem.classes, problem.x.shape[1] + 1
    blocks = np.zeros((classes - 1, width, classes - 1, width))
    counted = weighed(probabilities, problem.row_weights)
    for first, second in combinations(range(classes), 2):
        gram = weighted_gram(problem.x, counted[:, first] * probabilities[:, second], precise)
        blocks[second - 1, :, second - 1] += gram
        if first > 0:
            blocks[first - 1, :, first - 1] += gram
            blocks[first - 1, :, second - 1] = blocks[second - 1, :, first - 1] = -gram
    if problem.penalties is not None:
        coupling, place = penalty_slopes(np.eye(classes - 1), np.ones(1)), np.arange(width)
        blocks[:, place, :, place] += problem.penalties[:, None, None] * coupling
    return blocks.reshape((classes - 1) * width, -1)

"""Logistic regression's cost, gradient and Hessian. newton.py minimises it.

The first class is the reference, with a score of 0. Each other class has a row of weights,
the intercept first. The cost is the summed cross-entropy plus any L2 penalty.
"""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..numerics.compiler import kernel
from ..numerics.gram import weighted_gram
from ..numerics.jobs import Job
from ..numerics.sizes import largest_size
from ..numerics.sums import (
    ROWS_PER_SUBTOTAL,
    column_totals,
    each_subtotal,
    linear_scores,
    total,
    weighted_totals,
)
from ..numerics.weighing import weighed
from .linear import Problem, penalty_slopes
from .losses import cross_entropy, two_class_entropy

Part = tuple[float, np.ndarray, np.ndarray, float]  # loss, gradient, probabilities, worst error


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
def _evaluate_many(
    x: Any, labels: np.ndarray, row_weights: np.ndarray, weights: np.ndarray
) -> Part:
    return _summed(x, cross_entropy(class_scores(x, weights), labels), row_weights, 1)


@kernel
def _evaluate_two(x: Any, labels: np.ndarray, row_weights: np.ndarray, weights: np.ndarray) -> Part:
    scores = linear_scores(x, weights, 0).ravel()
    return _summed(x, two_class_entropy(scores, labels), row_weights, 0)


@kernel
def _summed(x: Any, of_rows: tuple[np.ndarray, ...], row_weights: np.ndarray, skipped: int) -> Part:
    losses, errors, probabilities = of_rows
    gradient = weighted_totals(x, weighed(errors, row_weights), skipped)
    loss = total(weighed(losses, row_weights))
    return loss, gradient, probabilities, largest_size(errors.ravel())


def evaluate(problem: Problem, weights: np.ndarray) -> Point:
    """The cost and its gradient at `weights`."""
    job = Job(_evaluate_two if problem.classes == 2 else _evaluate_many, len(problem.x))

    def subtotal(rows: slice) -> Part:
        return job.run(ROWS_PER_SUBTOTAL, *problem.rows(rows), weights)

    parts = each_subtotal(subtotal, problem.x, len(weights))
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

"""Logistic regression as users hold it."""

import math
from typing import Any

import numpy as np

from ..errors import InputError
from ..learners import logistic as learner
from ..learners.logistic import Problem, Solution
from ..learners.named_activations import probabilities_of
from ..numerics.cholesky import Factor, half_solve
from ..numerics.compiler import run
from ..numerics.elementary import log
from ..numerics.moments import center_and_scale, offsets, standardize
from ..numerics.sums import column_totals, linear_scores, total
from ..options import check_limit, checked_option
from ..plan.labels import class_numbers
from ..plan.making import Prepared
from ..text import label_text, number_text, table_lines
from .classifier import GivesProbabilities
from .estimator import takes_capital_x
from .linear import LinearClassifier, start_matrix

MILD_PENALTY = 0.1


class LogisticRegression(LinearClassifier, GivesProbabilities):
    """Logistic regression for two classes, and multinomial for more, by Newton's method.

    Args:
        penalty: Adds penalty / 2 times the squared weights of the standardised columns to the
            summed cross-entropy. By default there is none, unless the classes are separated,
            so that no best fit exists without one.
        initial_weights: "zeros", or numbers with the intercept first.
        max_iter: The most Newton steps.
        positive: Which of two classes the weights speak for; by default the second.

    After `fit`, `weights_` and `standard_errors_` have a row for each class but the first,
    which is the reference, with the intercept first. `left_out_` names redundant columns,
    `penalty_` is the penalty used, and `history_` has each iteration's "cost" and "weights".

    >>> model = LogisticRegression().fit([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])
    >>> model.coef_.round(6)
    array([[1.214028]])
    """

    kind = "logistic_regression"

    standard_errors_: np.ndarray | None  # None with a penalty; 0 for a column left out
    penalty_: float
    deviance_: float
    null_deviance_: float

    def __init__(
        self,
        *,
        penalty: float | None = None,
        initial_weights: Any = "zeros",
        max_iter: int = 100,
        positive: Any = None,
    ) -> None:
        self._keep_options(locals())

    @takes_capital_x
    def cost_and_gradient(self, x: Any, y: Any, weights: Any = None) -> tuple[float, np.ndarray]:
        """The mean cross-entropy of any rows, with no penalty, and its gradient.

        Both are taken at the fitted weights, or at `weights`, with the intercept first.

        >>> model = LogisticRegression().fit([[1], [2], [3]], [0, 1, 0])
        >>> model.cost_and_gradient([[800]], [0], weights=[0, 1])
        (800.0, array([[  1., 800.]]))
        """
        matrix = self._inputs(x)
        labels = class_numbers(y, len(matrix), self._classes)
        problem = Problem(matrix, labels, len(self.classes_), None)
        at = self.weights_ if weights is None else _given_weights(weights, problem)
        point = learner.evaluate(problem, at)
        return point.loss / len(matrix), point.gradient / len(matrix)

    def coefficients(self) -> dict[str, list[Any]]:
        """Columns "class", "term", "estimate", "std_error", "z" and "p", as for a data frame."""
        self.check_fitted()
        terms, estimates = ["(Intercept)", *self.input_names_], self.weights_.ravel()
        errors = np.zeros(1) if self.standard_errors_ is None else self.standard_errors_.ravel()
        errors = np.where(errors > 0, errors, np.full(len(estimates), np.nan))
        z = (estimates / errors).tolist()
        return {
            "class": self._classes[1:].repeat(len(terms)).tolist(),
            "term": terms * len(self.weights_),
            "estimate": estimates.tolist(),
            "std_error": errors.tolist(),
            "z": z,
            "p": [math.erfc(abs(value) / math.sqrt(2)) for value in z],
        }

    @property
    def aic_(self) -> float:
        """The deviance plus twice the number of weights fitted."""
        return self.deviance_ + 2 * (self.weights_.size - len(self.weights_) * len(self.left_out_))

    def lines(self) -> np.ndarray:
        """Intercepts and slopes. Of more than two classes each has a row, the reference's all 0."""
        return np.pad(self.weights_, ((int(len(self.classes_) > 2), 0), (0, 0)))

    def weight_path(self) -> np.ndarray:
        """A row of all the weights for the start, then one for each iteration."""
        return self.history_["weights"].reshape(-1, self.weights_.size)

    def _fit(self, rows: Prepared) -> None:
        matrix, labels, columns = rows.x, rows.y, rows.x.shape[1]
        check_limit(
            (len(self.classes_) - 1) * (columns + 1), "logistic_weights", "logistic weights"
        )
        # Shifting columns such as years to lie around 0 keeps their digits out of the intercept.
        center = offsets(matrix)
        if center.any():
            out = matrix if rows.is_copy else np.empty(matrix.shape)
            matrix = standardize(matrix, center, np.ones(columns), out)
        whole = Problem(matrix, labels, len(self.classes_), None)

        penalty, kept = self.options_["penalty"], np.ones(columns, dtype=bool)
        solution = None
        if not penalty:
            kept = learner.independent_columns(whole)
            solution = self._solve(whole, center, kept, 0.0)
        if solution is not None and solution.reason == learner.SEPARATED:
            self.notes_.append(_separation_note(penalty is None))
            if penalty is None:
                solution, penalty = None, MILD_PENALTY
                # With as many weights as rows, columns only look redundant for lack of rows.
                kept |= kept.sum() + 1 >= len(matrix)
        self.penalty_ = penalty or 0.0
        self._keep(solution or self._solve(whole, center, kept, penalty), center, kept)
        counts = np.bincount(whole.labels)
        self.null_deviance_ = -2 * total(counts * log(counts / len(matrix)))

    def _solve(
        self, whole: Problem, center: np.ndarray, kept: np.ndarray, penalty: float
    ) -> Solution:
        problem = whole if kept.all() else whole._replace(x=whole.x.compress(kept, axis=1))
        if penalty:
            scale = center_and_scale(problem.x)[1]
            problem = problem._replace(stiffness=np.append(0.0, penalty * (scale * scale)))
        start = None
        if self.options_["initial_weights"] != "zeros":
            start = _given_weights(self.options_["initial_weights"], whole)
            start = _shifted(start.compress(np.append(True, kept), axis=1), center[kept])
        return learner.newton(problem, start, self.options_["max_iter"], rough=False)

    def _keep(self, solution: Solution, center: np.ndarray, kept: np.ndarray) -> None:
        """Store the solution in terms of the original columns."""
        costs, path = zip(*solution.path, strict=True)
        places, units = np.append(True, kept), len(self.classes_) - 1
        weights = np.zeros((len(path), units, len(places)))
        shifted = _shifted(np.concatenate(path), -center[kept])
        weights[:, :, places] = shifted.reshape(len(path), units, -1) + 0.0
        self.weights_ = weights[-1].copy()
        self.history_ = {"cost": np.array(costs) / self.n_rows_, "weights": weights}
        self.standard_errors_ = None
        if solution.factor is not None and not self.penalty_:
            self.standard_errors_ = np.zeros(self.weights_.shape)
            self.standard_errors_[:, places] = _standard_errors(solution.factor, center[kept])
        self.deviance_, self.n_iter_ = 2 * solution.loss, len(path) - 1
        self.converged_ = solution.reason == learner.CONVERGED
        self.stop_reason_ = {
            learner.CONVERGED: "the cost reached its minimum at iteration {}",
            learner.SEPARATED: "by iteration {} the cost had shown no single minimum",
            learner.OUT_OF_ITERATIONS: "iteration {} was the last allowed, short of the minimum",
        }[solution.reason].format(self.n_iter_)
        self.left_out_ = [self.input_names_[place] for place in np.flatnonzero(~kept)]
        if self.left_out_:
            names = ", ".join(self.left_out_)
            self.notes_.append(
                f"left out as redundant (constant, or fixed by earlier columns): {names}"
            )

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        if kind != "prob" and len(self.classes_) == 2:
            odds = linear_scores(block, self.weights_)[:, 0]
            return odds if kind == "score" else (odds > 0).astype(np.intp)
        steps = len(block) * self.weights_.size
        scores = run(learner.class_scores, block, self.weights_, steps=steps)
        if kind == "prob":
            return probabilities_of(scores)
        return scores if kind == "score" else scores.argmax(axis=1)

    def _learned(self) -> list[Any]:
        return [self.weights_]

    def _details(self) -> list[str]:
        table = self.coefficients()
        names = ["estimate"] + ["std_error", "z", "p"] * (self.standard_errors_ is not None)
        numbers = [["" if math.isnan(v) else number_text(v) for v in table[n]] for n in names]
        rows = zip(map(label_text, table["class"]), table["term"], *numbers, strict=True)
        deviance, null, aic = map(number_text, (self.deviance_, self.null_deviance_, self.aic_))
        fit = f"Deviance {deviance} (intercept alone: {null}), AIC {aic}"
        return ["", *table_lines(["class", "term", *names], rows), "", fit]


def _given_weights(weights: Any, problem: Problem) -> np.ndarray:
    values = checked_option("initial_weights", weights)
    if isinstance(values, str):
        raise InputError("logistic regression takes weights as numbers, with the intercept first")
    return start_matrix(values, problem.classes - 1, problem.x.shape[1])


def _shifted(weights: np.ndarray, center: np.ndarray) -> np.ndarray:
    """The weights that give the same scores once `center` is taken from the columns."""
    intercepts = linear_scores(center[None], weights)[0]
    return np.column_stack([intercepts, weights[:, 1:]])


def _standard_errors(factor: Factor, center: np.ndarray) -> np.ndarray:
    """The variance of a combination c of the shifted weights is c' H⁻¹ c."""
    width, halves = len(center) + 1, np.eye(len(factor.upper))
    for intercept in range(0, len(halves), width):
        halves[intercept, intercept + 1 : intercept + width] = -center
    half_solve(factor.upper, halves)
    return np.sqrt(column_totals((halves * halves).T)).reshape(-1, width)


def _separation_note(penalised: bool) -> str:
    cure = (
        f"a mild L2 penalty of {MILD_PENALTY} was used"
        if penalised
        else "these weights are one of many"
    )
    return (
        "separation: a boundary splits off some or all of the rows perfectly, "
        f"so no finite best fit exists; {cure}, and there are no standard errors"
    )

"""Logistic regression as users hold it."""

import math
from typing import Any

import numpy as np

from ..errors import InputError
from ..learners import logistic as learner
from ..learners import logistic_fitting as fitting
from ..learners.logistic import Problem
from ..learners.logistic_fitting import Solution
from ..learners.named_activations import probabilities_of
from ..learners.redundancy import Basis, independent_basis, shifted_basis
from ..learners.separation import errors_and_runaways
from ..numerics.cholesky import Factor
from ..numerics.elementary import logs
from ..numerics.jobs import run
from ..numerics.moments import center_and_scale, offsets, standardize, typical_size
from ..numerics.sums import linear_scores, total
from ..options import check_limit, checked_option
from ..plan.labels import class_numbers
from ..plan.making import Prepared
from ..text import label_text, listed, number_text, table_lines
from .classifier import GivesProbabilities
from .estimator import takes_capital_x
from .linear import LinearClassifier, start_matrix

MILD_PENALTY = 0.1
OUTLYING = 10  # a deviation so many times a column's typical one is due to a few outliers


class LogisticRegression(LinearClassifier, GivesProbabilities):
    """Logistic regression for two classes, and multinomial for more, by Newton's method.

    Parameters
    ----------
    penalty : float, optional
        Adds penalty / 2 times the squared weights of the standardised columns to the summed
        cross-entropy. By default there is none, unless the classes are so separated that no weight
        has a best value without one.
    initial_weights : "zeros" or array-like, default "zeros"
        The start, with the intercept first.
    max_iter : int, default 100
        The most Newton steps.
    positive : label, optional
        Which of two classes the weights speak for. By default the second, in a category's own order
        or else in that of numbers or text.

    Attributes
    ----------
    weights_ : ndarray
        Intercept and slopes, a row for each class but the first in the model's own order.
    standard_errors_ : ndarray or None
        Theirs: 0 for a weight that is left out or runs away, and None with a penalty.
    penalty_ : float
        The penalty that was used.
    deviance_ : float
        Twice the summed cross-entropy.
    null_deviance_ : float
        The same for an intercept alone.
    aic_ : float
        The deviance plus twice the number of weights fitted.
    history_ : dict of ndarray
        The "cost" and "weights" at the start and after each iteration.
    classes_ : ndarray
        The labels, sorted. `plan_.classes` has them in the model's own order.
    coef_ : ndarray
        The slopes in the data's own units, a row for each column of `decision_function`.
    intercept_ : ndarray
        An intercept for each row of `coef_`.
    n_iter_ : int
        How many epochs or iterations training took.
    converged_ : bool
        Whether it ended because there was no more to learn.
    stop_reason_ : str
        Why it ended, in words.
    notes_ : list of str
        What the fit decided for its user.
    options_ : dict
        The options of the fit, with their defaults decided.
    plan_ : Plan
        The columns with their levels and fills, the centres and scales, and the classes.
    input_names_ : list of str
        What the weights meet: the columns, with name=level for each input of a category.
    left_out_ : list of str
        Inputs found redundant, as only logistic regression does.
    n_rows_ : int
        The number of training rows.
    n_features_in_ : int
        The number of training columns.
    feature_names_in_ : ndarray
        Their names, if they had any.

    Examples
    --------
    >>> model = LogisticRegression().fit([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])
    >>> model.coef_.round(6)
    array([[1.214028]])
    """

    kind = "logistic_regression"

    standard_errors_: np.ndarray | None  # None with a penalty; 0 if left out or running away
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

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.
        weights : array-like, optional
            Where to take them, with the intercept first; by default the fitted weights.

        Returns
        -------
        cost, gradient : float, ndarray
            The gradient is shaped like `weights_`.

        Examples
        --------
        >>> model = LogisticRegression().fit([[1], [2], [3]], [0, 1, 0])
        >>> model.cost_and_gradient([[800]], [0], weights=[0, 1])
        (800.0, array([[  1., 800.]]))
        """
        matrix = self._inputs(x)
        labels = class_numbers(y, len(matrix), self._classes)
        problem = Problem(matrix, labels, len(self.classes_))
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
        whole = Problem(matrix, labels, len(self.classes_))

        penalty = self.options_["penalty"]
        basis = shifted_basis(center) if penalty else independent_basis(whole, center)
        has_best_fit = self._solve(whole, basis, penalty or 0.0)
        if not has_best_fit:
            self.notes_.append(_separation_note(penalty is None))
        if not has_best_fit and penalty is None:
            # With as many weights as rows, columns only look redundant for lack of rows.
            basis = shifted_basis(center, basis.kept | (basis.kept.sum() + 1 >= len(matrix)))
            self._solve(whole, basis, MILD_PENALTY)
        counts = np.bincount(labels)
        self.null_deviance_ = -2 * total(counts * run(logs, counts / len(matrix)))
        self.left_out_ = [self.input_names_[place] for place in np.flatnonzero(~basis.kept)]
        if self.left_out_:
            names = ", ".join(self.left_out_)
            self.notes_.append(
                f"left out as redundant (constant, or fixed by earlier columns): {names}"
            )

    def _solve(self, whole: Problem, basis: Basis, penalty: float) -> bool:
        """Fit, and say whether any of the weights have a best value."""
        problem = whole._replace(x=basis.columns_of(whole.x))
        if penalty:
            scale = center_and_scale(problem.x)[1]
            if self.options_["penalty"] is None:
                scale = _without_outliers(scale, problem.x)
            problem = problem._replace(penalties=np.append(0.0, penalty * (scale * scale)))
        start = None
        if self.options_["initial_weights"] != "zeros":
            start = basis.from_data(_given_weights(self.options_["initial_weights"], whole))
        solution = fitting.fit(problem, start, self.options_["max_iter"])
        self.penalty_, self.standard_errors_ = penalty, None
        has_best_fit = solution.reason != fitting.UNBOUNDED
        if solution.hessian is not None and not penalty:
            has_best_fit = self._keep_errors(solution.hessian, basis)
        self._keep(solution, basis, solution.reason if has_best_fit else fitting.UNBOUNDED)
        return has_best_fit

    def _keep(self, solution: Solution, basis: Basis, reason: int) -> None:
        """Store the solution in terms of the original columns."""
        path = solution.path
        weights = basis.to_data(np.concatenate(path.weights)) + 0.0
        weights = weights.reshape(len(path.costs), len(self.classes_) - 1, -1)
        self.weights_ = weights[-1].copy()
        self.history_ = {"cost": np.array(path.costs) / self.n_rows_, "weights": weights}
        self.deviance_, self.n_iter_ = 2 * path.point.loss, len(path.costs) - 1
        self.converged_ = reason == fitting.CONVERGED
        self.stop_reason_ = {
            fitting.CONVERGED: "the cost reached its minimum at iteration {}",
            fitting.UNBOUNDED: "by iteration {} the cost had shown no single minimum",
            fitting.OUT_OF_ITERATIONS: "iteration {} was the last allowed, short of the minimum",
        }[reason].format(self.n_iter_)

    def _keep_errors(self, hessian: Factor, basis: Basis) -> bool:
        """Store the standard errors and name what runs away, unless everything does."""
        errors, runs_away = errors_and_runaways(hessian, basis.combinations())
        culprits, only_baselines = self._culprits(runs_away.any(axis=0))
        if runs_away[:, np.append(True, basis.kept)].all() and not only_baselines:
            return False
        self.standard_errors_ = np.where(runs_away, 0.0, errors)
        if culprits:
            self.notes_.append(
                f"separation by {listed(culprits)}: some rows are split off perfectly, so those "
                "weights have no finite best value and no standard error; the others are sound"
            )
        return True

    def _culprits(self, runs_away: np.ndarray) -> tuple[list[str], bool]:
        """The terms that run away. A baseline takes the intercept and its other levels along."""
        names = [name for name, runs in zip(self.input_names_, runs_away[1:], strict=True) if runs]
        baselines = []
        for column in self.plan_.columns:
            if runs_away[0] and column.levels and {*column.input_names} <= {*names}:
                names = [name for name in names if name not in column.input_names]
                baselines.append(f"{column.name}={column.levels[0]}")
        intercept = ["(Intercept)"] if runs_away[0] and not baselines else []
        return intercept + baselines + names, bool(baselines) and not names

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        if kind != "prob" and len(self.classes_) == 2:
            odds = run(linear_scores, block, self.weights_, 0)[:, 0]
            return odds if kind == "score" else odds > 0
        scores = run(learner.class_scores, block, self.weights_)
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


def _without_outliers(scale: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Each column's scale. One that outliers had swollen would make a mild penalty crushing."""
    typical = np.array([typical_size(column - np.sort(column)[len(x) // 2]) for column in x.T])
    return np.where((scale > OUTLYING * typical) & (typical > 0), typical, scale)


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

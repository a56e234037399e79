"""Logistic regression as users hold it."""

import math
from typing import Any

import numpy as np

from ..learners import logistic as learner
from ..learners import logistic_fitting as fitting
from ..learners import logistic_wide
from ..learners.linear import Problem
from ..learners.logistic_fitting import Solution
from ..learners.named_activations import probabilities_of
from ..learners.redundancy import Basis, independent_basis
from ..learners.separation import errors_and_runaways
from ..numerics.cholesky import Factor
from ..numerics.coded import Coded, Rows, cells_of
from ..numerics.elementary import logs
from ..numerics.jobs import run
from ..numerics.moments import typical_size
from ..numerics.sums import scores_of, total
from ..plan.making import Prepared
from ..text import listed, number_text
from .classifier import GivesProbabilities
from .linear import LinearClassifier
from .regression import Regression

MILD_PENALTY = 0.1
OUTLYING = 10  # a deviation so many times a column's typical one is due to a few outliers


class LogisticRegression(Regression, LinearClassifier, GivesProbabilities):
    """Logistic regression for two classes, and multinomial for more.

    Parameters
    ----------
    penalty : float, optional
        Adds penalty / 2 times the squared weights of the standardised columns to the summed
        cross-entropy. By default there is none, unless Newton's method finds the classes so
        separated that no weight has a best value without one.
    optimizer : {"newton", "gd"}, default "newton"
        Newton's method, or gradient descent.
    learning_rate : float, optional
        The size of a step of gradient descent; by default 0.1, or 0.01 with a `batch_size`.
    batch_size : int or "full", default "full"
        Rows for each step of gradient descent; 1 is stochastic gradient descent.
    initial_weights : "zeros" or array-like, default "zeros"
        The start, with the intercept first. Numbers ask for the textbook run, in which `shuffle`
        and `standardize` are off unless set. Otherwise gradient descent has those on.
    max_iter : int, optional
        The most Newton steps, by default 100. For gradient descent, the passes over the rows; by
        default until the cost levels off, but at most 1,000.
    shuffle : bool, optional
        Make new batches in each pass.
    standardize : bool, optional
        Give each column mean 0 and standard deviation 1.
    trace : bool, default False
        Keep every step of gradient descent in `trace_`.
    seed : int, default 0
        Fixes the shuffles.
    positive : label, optional
        Which of two classes the weights speak for. By default the second, in a category's own order
        or else in that of numbers or text.
    threshold : float, optional
        Of two classes, predict the positive one from this probability up.
    class_weight : "balanced" or dict, optional
        How much the rows of each class count; "balanced" makes the classes count alike.
    standard_errors : bool, optional
        Whether to find them; by default for up to 250 weights.
    formula : str, optional
        The target and the terms, among the columns of `x`: "y ~ a * b + log(c)".

    Attributes
    ----------
    weights_ : ndarray
        Intercept and slopes, a row for each class but the first in the model's own order. They
        meet the standardised columns if there are any.
    standard_errors_ : ndarray or None
        Theirs in the data's own units: 0 for a weight that is left out or runs away, and None with
        a penalty, a `class_weight` or gradient descent.
    penalty_ : float
        The penalty that was used.
    deviance_ : float
        Twice the summed cross-entropy.
    null_deviance_ : float
        The same for an intercept alone.
    aic_ : float
        Akaike's criterion.
    log_likelihood_ : float
        That of the training rows.
    inference_ : dict
        What `covariance` and the likelihood need.
    history_ : dict of ndarray
        The "cost" and "weights" at the start and after each iteration.
    trace_ : Trace or None
        Every step, which prints as a table.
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
        Inputs found redundant, as linear and logistic regression do.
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

    penalty_: float
    null_deviance_: float

    def __init__(
        self,
        *,
        penalty: float | None = None,
        optimizer: str = "newton",
        learning_rate: float | None = None,
        batch_size: int | str = "full",
        initial_weights: Any = "zeros",
        max_iter: int | None = None,
        shuffle: bool | None = None,
        standardize: bool | None = None,
        trace: bool = False,
        seed: int = 0,
        positive: Any = None,
        threshold: float | None = None,
        class_weight: Any = None,
        standard_errors: bool | None = None,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    @property
    def log_likelihood_(self) -> float:
        """That of the training rows, as R's `logLik` has it."""
        return self.inference_.get("likelihood_offset", 0.0) - self.deviance_ / 2

    def lines(self) -> np.ndarray:
        """Intercepts and slopes. Of more than two classes each has a row, the reference's all 0."""
        return np.pad(super().lines(), ((int(len(self.classes_) > 2), 0), (0, 0)))

    def _fit(self, rows: Prepared) -> None:
        self.penalty_, weights = self.options_["penalty"] or 0.0, rows.row_weights
        counts = np.bincount(rows.y, weights if len(weights) else None)
        self.null_deviance_ = -2 * total(counts * run(logs, counts / total(counts)))
        super()._fit(rows)
        if self.options_["class_weight"] is not None:  # which are no counts of anything
            self.standard_errors_, self.inference_ = None, {}

    def _fit_by_newton(self, problem: Problem, center: np.ndarray) -> Basis:
        penalty = self.options_["penalty"]
        keeps_all = penalty or self._is_wide()
        basis = Basis.shifting(center) if keeps_all else independent_basis(problem, center)
        has_best_fit = self._solve(problem, basis, penalty or 0.0)
        if not has_best_fit:
            self.notes_.append(_separation_note(penalty is None))
        if not has_best_fit and penalty is None:
            # With as many weights as rows, columns only look redundant for lack of rows.
            rows = self.n_rows_ * max(1, self._mean_weight())
            basis = Basis.shifting(center, basis.kept | (basis.kept.sum() + 1.5 > rows))
            self._solve(problem, basis, MILD_PENALTY)
        return basis

    def _solve(self, whole: Problem, basis: Basis, penalty: float) -> bool:
        """Fit, and say whether any of the weights have a best value."""
        problem = whole._replace(x=basis.columns_of(whole.x))
        problem = problem._replace(penalties=self._penalties(problem, penalty))
        is_given = self.options_["initial_weights"] != "zeros"
        start = basis.from_data(self._start(whole)) if is_given else None
        fit = logistic_wide.fit if self._is_wide() else fitting.fit
        solution = fit(problem, start, self.options_["max_iter"])
        self.penalty_, self.standard_errors_ = penalty, None
        has_best_fit = solution.reason != fitting.UNBOUNDED
        if solution.hessian is not None and not penalty:
            has_best_fit = self._find_errors(solution.hessian, basis)
        elif solution.runs_away is not None:
            has_best_fit = self._name_runaways(solution.runs_away, basis)
        self._keep(solution, basis, solution.reason if has_best_fit else fitting.UNBOUNDED)
        return has_best_fit

    def _penalty_scale(self, problem: Problem) -> np.ndarray:
        scale = super()._penalty_scale(problem)
        return _without_outliers(scale, problem.x) if self.options_["penalty"] is None else scale

    def _keep(self, solution: Solution, basis: Basis, reason: int) -> None:
        """Store the solution in terms of the original columns."""
        path = solution.path
        weights = basis.to_data(np.concatenate(path.weights))
        self._keep_path(np.array(path.costs) / self.n_rows_, weights)
        self.deviance_ = 2 * path.point.loss * self._mean_weight()
        self.converged_ = reason == fitting.CONVERGED
        self.stop_reason_ = {
            fitting.CONVERGED: "the cost reached its minimum at iteration {}",
            fitting.UNBOUNDED: "by iteration {} the cost had shown no single minimum",
            fitting.OUT_OF_ITERATIONS: "iteration {} was the last allowed, short of the minimum",
        }[reason].format(self.n_iter_)

    def _find_errors(self, hessian: Factor, basis: Basis) -> bool:
        """Store the standard errors, unless every weight runs away."""
        errors, root, runs_away = errors_and_runaways(hessian, self._combinations(basis))
        if has_best_fit := self._name_runaways(runs_away, basis):
            errors = np.where(runs_away, 0.0, errors.reshape(runs_away.shape))
            self._keep_errors(errors, root, 1 / math.sqrt(self._mean_weight()))
        return has_best_fit

    def _name_runaways(self, runs_away: np.ndarray, basis: Basis) -> bool:
        """Name the weights that run away, and say whether any others are left."""
        culprits, only_baselines = self._culprits(runs_away.any(axis=0))
        if runs_away[:, np.append(True, basis.kept)].all() and not only_baselines:
            return False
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
            odds = scores_of(block, self.weights_)[:, 0]
            return odds if kind == "score" else odds > 0
        scores = run(learner.class_scores, block, self.weights_)
        if kind == "prob":
            return probabilities_of(scores)
        return scores if kind == "score" else scores.argmax(axis=1)

    def _details(self) -> list[str]:
        deviance, null, aic = map(number_text, (self.deviance_, self.null_deviance_, self.aic_))
        fit = f"Deviance {deviance} (intercept alone: {null}), AIC {aic}"
        return ["", *self._coefficient_lines(), "", fit]


def _without_outliers(scale: np.ndarray, x: Rows) -> np.ndarray:
    """Each column's scale. One that outliers had swollen would make a mild penalty crushing."""
    typical = np.array([typical_size(own - np.sort(own)[len(x) // 2]) for own in cells_of(x).T])
    typical = x.for_inputs(typical) * x.are_numbers if isinstance(x, Coded) else typical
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

"""Linear regression as users hold it."""

import math
from typing import Any

import numpy as np

from ..learners.least_squares import least_squares
from ..learners.linear import Problem, total_loss
from ..learners.measures import r_squared
from ..learners.redundancy import Basis, well_conditioned_basis
from ..learners.separation import errors_and_runaways
from ..numerics.elementary import log
from ..numerics.sums import scores_of, total
from ..numerics.weighing import spelled_out
from ..plan.making import Prepared
from ..text import number_text
from .regression import Regression
from .regressor import Regressor


class LinearRegression(Regression, Regressor):
    """Least squares: exactly, or by gradient descent, which on targets of -1 and +1 is Adaline.

    Parameters
    ----------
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
    standard_errors : bool, optional
        Whether to find them; by default for up to 250 weights.
    formula : str, optional
        The target and the terms, among the columns of `x`: "y ~ a * b + log(c)".

    Attributes
    ----------
    weights_ : ndarray
        The intercept and slopes, on the standardised columns if there are any.
    coef_ : ndarray
        The slopes in the data's own units.
    intercept_ : float
        The intercept in the data's own units.
    standard_errors_ : ndarray or None
        Those of the intercept and `coef_`, with 0 for one that is left out. None after gradient
        descent, or with no more rows than weights.
    deviance_ : float
        The sum of squared errors.
    log_likelihood_ : float
        That of the training rows if their errors are normal.
    aic_ : float
        Akaike's criterion.
    inference_ : dict
        What `covariance` and the likelihood need.
    r_squared_ : float or None
        The share of the targets' variance that is explained, if they vary.
    history_ : dict of ndarray
        The "cost", which is half the mean squared error, and the "weights", at the start and after
        each iteration.
    trace_ : Trace or None
        Every step, which prints as a table.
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
    >>> x, y = [[1], [2], [3], [4]], [3, 5, 6, 9]
    >>> LinearRegression().fit(x, y).weights_.round(6)
    array([1. , 1.9])
    >>> one_step = LinearRegression(optimizer="gd", initial_weights=[0, 0], max_iter=1)
    >>> one_step.fit(x, y).weights_.round(6)
    array([0.575, 1.675])
    """

    kind = "linear_regression"

    r_squared_: float | None

    def __init__(
        self,
        *,
        optimizer: str = "newton",
        learning_rate: float | None = None,
        batch_size: int | str = "full",
        initial_weights: Any = "zeros",
        max_iter: int | None = None,
        shuffle: bool | None = None,
        standardize: bool | None = None,
        trace: bool = False,
        seed: int = 0,
        standard_errors: bool | None = None,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    @property
    def coef_(self) -> np.ndarray:
        """The slopes in the data's own units."""
        return self.lines()[0, 1:]

    @property
    def intercept_(self) -> float:
        """The intercept in the data's own units."""
        return float(self.lines()[0, 0])

    @property
    def log_likelihood_(self) -> float:
        """That of the training rows if their errors are normal, as R's `logLik` has it."""
        if not (variance := self.deviance_ / self.n_rows_) > 2.0**-1000:
            return math.inf
        offset = self.inference_.get("likelihood_offset", 0.0)
        return offset - self.n_rows_ / 2 * (float(log(2 * math.pi * variance)) + 1)

    def _fit(self, rows: Prepared) -> None:
        super()._fit(rows)
        weights = spelled_out(rows.row_weights, len(rows.y))
        self.r_squared_ = r_squared(rows.y, self.deviance_, weights)
        if len(rows.row_weights):
            self.inference_["likelihood_offset"] = total(log(weights)) / 2

    def _fit_by_newton(self, problem: Problem, center: np.ndarray) -> Basis:
        basis, x, hessian = well_conditioned_basis(problem, center)
        weights, squares = least_squares(problem._replace(x=x), hessian)
        self.deviance_ = squares * self._mean_weight()
        start = self._start(problem)
        first_loss = total_loss(problem, Basis.shifting(center).from_data(start))[0]
        costs = np.array([first_loss, squares / 2]) / self.n_rows_
        self._keep_path(costs, np.concatenate([start, basis.to_data(weights)]))
        self.converged_, self.stop_reason_ = True, "one step reached the least squares"
        if (freedom := self.n_rows_ - weights.size) > 0 and not self._is_wide():
            errors, root, _ = errors_and_runaways(hessian, self._combinations(basis))
            self._keep_errors(errors, root, math.sqrt(squares / freedom))
        return basis

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        return scores_of(block, self.weights_[None])[:, 0]

    def _details(self) -> list[str]:
        fit = []
        if self.standard_errors_ is not None:
            sigma = number_text(math.sqrt(self.deviance_ / self._freedom()))
            fit.append(f"Residual standard error {sigma} on {self._freedom()} degrees of freedom")
        if self.r_squared_ is not None:
            fit.append(f"R squared {number_text(self.r_squared_, 1)}")
        return ["", *self._coefficient_lines(), "", *fit]

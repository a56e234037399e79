"""Linear regression as users hold it."""

import math
from typing import Any

import numpy as np

from ..learners.least_squares import least_squares
from ..learners.linear import Problem, total_loss
from ..learners.measures import r_squared
from ..learners.redundancy import Basis, well_conditioned_basis
from ..learners.separation import errors_and_runaways
from ..numerics.jobs import run
from ..numerics.sums import linear_scores
from ..plan.making import Prepared
from ..text import number_text, table_lines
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

    def coefficients(self) -> dict[str, list[Any]]:
        """Columns "term", "estimate", "std_error", "t" and "p", as for a data frame."""
        from scipy.special import stdtr  # it is slow to load

        table = self._estimates()
        t = table.pop("statistic")
        return table | {"t": t, "p": (2 * stdtr(self._freedom(), -np.abs(t))).tolist()}

    def _freedom(self) -> int:
        """The residual degrees of freedom."""
        return self.n_rows_ - (self.weights_.size - len(self.left_out_))

    def _fit(self, rows: Prepared) -> None:
        super()._fit(rows)
        self.r_squared_ = r_squared(rows.y, self.deviance_, np.ones(len(rows.y)))

    def _fit_by_newton(self, problem: Problem, center: np.ndarray) -> Basis:
        basis, x, hessian = well_conditioned_basis(problem, center)
        weights, self.deviance_ = least_squares(problem._replace(x=x), hessian)
        start = self._start(problem)
        first_loss = total_loss(problem, Basis.shifting(center).from_data(start))[0]
        costs = np.array([first_loss, self.deviance_ / 2]) / self.n_rows_
        self._keep_path(costs, np.concatenate([start, basis.to_data(weights)]))
        self.converged_, self.stop_reason_ = True, "one step reached the least squares"
        if (freedom := self.n_rows_ - weights.size) > 0:
            errors = errors_and_runaways(hessian, self._combinations(basis))[0][0]
            self.standard_errors_ = errors * math.sqrt(self.deviance_ / freedom)
        return basis

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        return run(linear_scores, block, self.weights_[None], 0)[:, 0]

    def _details(self) -> list[str]:
        table = self.coefficients()
        numbers, fit = self._number_columns(table), []
        if self.standard_errors_ is not None:
            sigma = number_text(math.sqrt(self.deviance_ / self._freedom()))
            fit.append(f"Residual standard error {sigma} on {self._freedom()} degrees of freedom")
        if self.r_squared_ is not None:
            fit.append(f"R squared {number_text(self.r_squared_)}")
        rows = zip(table["term"], *numbers.values(), strict=True)
        return ["", *table_lines(["term", *numbers], rows), "", *fit]

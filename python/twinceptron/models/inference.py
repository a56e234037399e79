"""How sure a linear or logistic regression is: errors, Wald intervals and the likelihood."""

import math
from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.distributions import critical_value, upper_tail
from ..numerics.elementary import exp
from ..numerics.sums import ordered_product
from ..options import check_limit, limit
from ..text import label_text, number_text, table_lines
from .linear import Linear


class Inference(Linear):
    """A kind supplies `log_likelihood_`."""

    standard_errors_: np.ndarray | None
    deviance_: float
    inference_: dict[str, Any]

    def coefficients(
        self, level: float | None = None, exponentiate: bool = False
    ) -> dict[str, list[Any]]:
        """The estimates and their uncertainty, as columns for a data frame.

        Parameters
        ----------
        level : float, optional
            Add the ends of Wald intervals of this confidence, such as 0.95.
        exponentiate : bool, default False
            Give the exponentials of the estimates and ends: a logistic regression's odds ratios.

        Returns
        -------
        dict of list
            Any "class"; "term", "estimate", "std_error", "z" or "t", and "p"; any "low" and
            "high". A number that the fit cannot give is NaN.

        Examples
        --------
        >>> from twinceptron import LogisticRegression
        >>> model = LogisticRegression().fit([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])
        >>> odds = model.coefficients(level=0.95, exponentiate=True)
        >>> [round(odds[name][1], 2) for name in ("low", "estimate", "high")]
        [0.56, 3.37, 20.14]
        """
        self.check_fitted()
        lines, freedom = self.in_data_units(self.weights_), self._error_freedom()
        estimates, errors = lines.ravel(), self._errors()
        ratios, classes = estimates / errors, self.plan_.classes
        table = {} if classes is None else {"class": classes[1:].repeat(lines.shape[1])}
        table |= {"term": np.array(["(Intercept)", *self.input_names_] * len(lines), object)}
        table |= {
            "estimate": estimates,
            "std_error": errors,
            "t" if classes is None else "z": ratios,
        }
        table["p"] = np.array([upper_tail(each * each, 1, freedom) for each in ratios.tolist()])
        if level is not None:
            if not 0 < level < 1:
                raise InputError("level must be a number between 0 and 1, such as 0.95")
            margins = critical_value(level, freedom) * errors
            table |= {"low": estimates - margins, "high": estimates + margins}
        for name in {"estimate", "low", "high"} & table.keys() if exponentiate else ():
            with np.errstate(all="ignore"):
                table[name] = exp(table[name])
        return {name: column.tolist() for name, column in table.items()}

    def covariance(self) -> np.ndarray:
        """That of the `coefficients()`, in their order, with NaN for one that has no error."""
        self.check_errors()
        check_limit(self.weights_.size, "covariance_weights", "weights in a covariance matrix")
        if (root := self.inference_.get("covariance_root")) is None:
            raise InputError("this model's file holds no covariance: fit it again")
        lacks = np.isnan(self._errors())
        return np.where(lacks | lacks[:, None], np.nan, ordered_product(root, root.T))

    def check_errors(self) -> None:
        """Raise an error unless the fit has standard errors."""
        self.check_fitted()
        if self.standard_errors_ is None:
            raise InputError(
                "this fit has no standard errors. They need Newton's method to reach a best fit, "
                "with rows to spare, no penalty and no class_weight; for many weights, ask for "
                "standard_errors."
            )

    @property
    def log_likelihood_(self) -> float:
        """That of the training rows, as R's `logLik` has it."""
        raise NotImplementedError

    @property
    def aic_(self) -> float:
        """Akaike's criterion. Least squares also estimates a variance."""
        return 2 * (self._rank() + (self.plan_.classes is None)) - 2 * self.log_likelihood_

    def _rank(self) -> int:
        return self.weights_.size - len(np.atleast_2d(self.weights_)) * len(self.left_out_)

    def _freedom(self) -> int:
        """The residual degrees of freedom."""
        return self.inference_.get("observations", self.n_rows_) - self._rank()

    def _error_freedom(self) -> int | None:
        """Those of the variance, if that is estimated."""
        return max(1, self._freedom()) if self.plan_.classes is None else None

    def _errors(self) -> np.ndarray:
        errors = np.zeros(1) if self.standard_errors_ is None else self.standard_errors_.ravel()
        return np.where(errors > 0, errors, np.full(self.weights_.size, np.nan))

    def _keep_errors(self, errors: np.ndarray, root: np.ndarray, factor: float) -> None:
        """Store the standard errors, and what times its transpose is the covariance."""
        self.standard_errors_ = errors * factor
        if len(root) <= limit("covariance_weights"):
            self.inference_["covariance_root"] = root * factor + 0.0

    def _coefficient_lines(self) -> list[str]:
        table = self.coefficients()
        names = list(table)[: None if self.standard_errors_ is not None else -3]
        return column_lines({name: table[name] for name in names})


def column_lines(table: dict[str, list[Any]]) -> list[str]:
    """A table of `coefficients` or of `anova`, as it is printed."""

    def cell(name: str, value: Any) -> str:
        if name in ("class", "term"):
            return label_text(value)
        return "" if math.isnan(value) else number_text(value)

    cells = ([cell(name, value) for value in column] for name, column in table.items())
    return table_lines(list(table), zip(*cells, strict=True))

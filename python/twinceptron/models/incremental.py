"""What the models that can be trained an epoch at a time share."""

import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ..errors import InputError
from ..plan.making import Prepared, Settings
from .base import Model
from .estimator import takes_capital_x
from .trace import Trace


class Incremental(Model):
    """A kind supplies a `_fit` that takes a number of epochs, and `_train` to go on from there."""

    @takes_capital_x
    def partial_fit(self, x: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Train for one more epoch, on these rows. A call that fails changes nothing.

        The first call fixes the options, the standardising and the classes.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.
        classes : array-like, optional
            Every label that there is, if `y` lacks some.
        sample_weight : array-like, optional
            How much each row counts.

        Returns
        -------
        self
            The model, trained further.
        """
        if classes is not None and self.declared["task"] == "regression":
            raise InputError("a regression has no classes")
        options = getattr(self, "options_", self.get_params())
        if options.get("class_weight") == "balanced":
            raise InputError("partial_fit sees too few rows to balance: give each class's weight")
        if options.get("early_stopping"):
            raise InputError("partial_fit trains on every row given, so turn early_stopping off")
        if not hasattr(self, "plan_"):
            settings = Settings(classes=classes)
            self._fit_afresh(x, y, sample_weight, settings, lambda new, rows: new._fit(rows, 1))
            return self
        if classes is not None and set(classes) != set(np.asarray(self.plan_.classes).tolist()):
            raise InputError("classes must be the same as in the first call of partial_fit")
        further, (x, targets) = copy.copy(self), self._examples(x, y)
        further._train(x, targets, self._weights(sample_weight, targets), max_epochs=1)
        further.plan_ = replace(self.plan_, digests=())  # which were of the first rows alone
        vars(self).update(vars(further))
        return self

    @takes_capital_x
    def trace_epoch(self, x: Any, y: Any) -> Trace:
        """The steps that `partial_fit` would take next. The model stays as it is.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.

        Returns
        -------
        Trace
            Of that one epoch, whether or not the model keeps a trace.

        Examples
        --------
        >>> from twinceptron import gate_data, train_gate
        >>> train_gate("AND", max_epochs=1).trace_epoch(*gate_data("AND"))["error"]
        array([ 0., -1.,  0.,  0.])
        """
        self.check_fitted()
        traced: Any = copy.copy(self)
        traced.options_, traced.trace_ = self.options_ | {"trace": True}, None
        return traced.partial_fit(x, y).trace_

    def _fit(self, rows: Prepared, max_epochs: int | None = None) -> None:
        raise NotImplementedError

    def _train(
        self, x: np.ndarray, targets: np.ndarray, row_weights: np.ndarray, max_epochs: int | None
    ) -> None:
        raise NotImplementedError

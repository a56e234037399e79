"""What all the models share: fitting by a plan, predicting block by block, printing and saving."""

import copy
import os
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from ..damage import expect, expect_known
from ..errors import InputError, give_notes
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.coded import Coded, Rows, cells_of
from ..numerics.digest import digest
from ..numerics.weighing import spelled_out
from ..options import checked_options
from ..plan.applying import apply_plan, input_matrix
from ..plan.making import Prepared, Settings, make_plan
from ..plan.matrices import check_values
from ..plan.picking import picked
from ..plan.plan import Plan
from ..plan.weighing import as_row_weights, with_class_weights
from ..text import number_text, printable
from .estimator import Estimator, takes_capital_x
from .state import FIELDS, restore_arrays, restore_fields, saved_arrays, saved_options
from .trace import Parts, Trace

OfRows = Callable[[np.ndarray], np.ndarray]
USUAL_SETTINGS = Settings()


class Model(Estimator):
    """A kind of model supplies `_fit`, `_output` and `_learned`."""

    takes_codes = False  # whether it can work on coded rows, in place of a large one-hot matrix

    options_: dict[str, Any]  # the options of the fit, checked and with defaults decided
    plan_: Plan
    n_rows_: int
    n_iter_: int
    converged_: bool
    stop_reason_: str
    history_: dict[str, np.ndarray]
    notes_: list[str]
    left_out_: list[str]  # the inputs that were found redundant
    trace_: Trace | None  # of a model that has that option

    @takes_capital_x
    def fit(self, x: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Learn from some rows. A fit that fails changes nothing.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Text, category and true/false columns are one-hot encoded.
        y : array-like
            A label, or a regression's number, for each row, unless a `formula` names them.
        sample_weight : array-like or str, optional
            How much each row counts, or the column of `x` that says so.

        Returns
        -------
        self
            The fitted model.
        """
        self.fit_with(x, y, sample_weight, USUAL_SETTINGS)
        give_notes(self.notes_, stacklevel=3)
        return self

    def fit_with(self, x: Any, y: Any, sample_weight: Any, settings: Settings) -> list[str]:
        """Fit quietly, with a caller's settings for the plan, and return the plan's choices."""
        return self._fit_afresh(x, y, sample_weight, settings, type(self)._fit)

    def predict_as(self, x: Any, kind: str, notes: list[str] | None = None) -> np.ndarray:
        """One of the declared "outputs" for each row, with classes in the model's own order.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        kind : {"class", "score", "prob", "number"}
            "class" is a place among `plan_.classes`.
        notes : list, optional
            Collects any notes, which are otherwise warnings.

        Returns
        -------
        ndarray
            A value or a row for each row.
        """
        if kind not in self.declared["outputs"]:
            raise InputError(f"this model gives only {', '.join(self.declared['outputs'])}")
        found = self._apply(lambda block: self._answer(block, kind), x, notes)
        return found.astype(np.intp, copy=False) if kind == "class" else found

    def check_threshold(self) -> None:
        """Refuse a threshold unless there are two classes."""
        if self.options_.get("threshold") and (count := len(self.plan_.class_names)) != 2:
            raise InputError(f"threshold is for two classes, and there are {count}")

    def fingerprint(self) -> str:
        """A SHA-256 of the numbers learned, equal to that of the same fit in R."""
        return digest(self.kind, self.learned_numbers())

    def learned_numbers(self) -> list[Any]:
        """The arrays that the fingerprint covers."""
        self.check_fitted()
        plan = self.plan_
        parts = [plan.center, plan.scale, *self._learned(), plan.target_center, plan.target_scale]
        return [part for part in parts if part is not None]

    def summary(self) -> str:
        """What was learned and why training stopped, as text to print."""
        self.check_fitted()
        lines = [f"{self.declared['title']}: {self.n_rows_} rows, {len(self.input_names_)} inputs"]
        if mean := self.plan_.mean_weight:
            lines.append(f"Weighted: the rows count as {number_text(mean * self.n_rows_)}")
        if classes := self.plan_.class_names:
            threshold = self.options_.get("threshold")
            rule = f", from a probability of {number_text(threshold)}" if threshold else ""
            positive = f" (positive: {classes[1]}{rule})" if len(classes) == 2 else ""
            lines.append(f"Classes: {', '.join(classes)}{positive}")
        lines += [f"Stopped: {self.stop_reason_}", *(f"Note: {note}" for note in self.notes_)]
        return "\n".join(
            map(printable, [*lines, f"Fingerprint: {self.fingerprint()}", *self._details()])
        )

    def plot(self, x: Any = None, y: Any = None, *, kind: str | None = None, **options: Any) -> Any:
        """Draw the regions around some rows, or else the history.

        Parameters
        ----------
        x : list, array, dict or data frame, optional
            The rows. Named columns are found by name, and others by position.
        y : array-like, optional
            A label, or a regression's number, for each row.
        kind : str, optional
            Another plot, such as "confusion" for `plot_confusion`.
        **options
            Those of that plot's function.

        Returns
        -------
        matplotlib.figure.Figure
            A notebook shows it.
        """
        from ..plots.suited import plot_model  # matplotlib is slow to load

        return plot_model(self, x, y, kind, **options)

    def save(self, path: str | os.PathLike) -> None:
        """Write a JSON file that `load`, or R's `load_model()`, opens. It replaces only a model."""
        from ..files.saving import save_state

        fingerprint = self.fingerprint()
        fields = {name: kind(getattr(self, f"{name}_")) for name, kind in FIELDS.items()}
        state = {"model": self.kind, "fingerprint": fingerprint, "options": self.options_}
        save_state(state | fields | {"arrays": self._arrays()}, self.plan_, path)

    @classmethod
    def from_state(cls, state: dict[str, Any], plan: Plan) -> Self:
        """The fitted model that a file describes. It is checked, as compiled loops trust shapes."""
        model = cls(**saved_options(cls.kind, state["options"]))
        model.options_ = model.get_params()
        model._begin(plan)
        restore_fields(model, state)
        model._restore(state["arrays"])
        expect_known(state["arrays"], model._arrays())
        expect(state["fingerprint"] == model.fingerprint(), "fingerprint")
        return model

    @property
    def input_names_(self) -> list[str]:
        """What the weights meet: the columns, with name=level for each input of a category."""
        return self.plan_.input_names

    @property
    def n_features_in_(self) -> int:
        """How many columns the training data had."""
        return len(self.plan_.columns)

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The training columns' names, if they had any."""
        if not self.plan_.named:
            raise AttributeError("the model was fitted on columns without names")
        return np.array(self.plan_.column_names, dtype=object)

    def _decide_options(self) -> None:
        """Settle those defaults in `options_` on which the plan depends."""

    def _predicts_codes(self) -> bool:
        """Standardised codes give other last bits, so only a model fitted on them meets them."""
        plan = self.plan_
        return self.takes_codes and (plan.center is None or plan.is_worth_codes(self.n_rows_))

    def _fill_options(self, **values: Any) -> None:
        """Give values to those of these options that were left unset."""
        self.options_ |= {n: value for n, value in values.items() if self.options_[n] is None}

    def _targets(self, y: Any, rows: int) -> np.ndarray:
        """More labels or numbers, as `_fit` was given them."""
        raise NotImplementedError

    def _as_trace(self, parts: Parts) -> Trace:
        raise NotImplementedError

    def _fit(self, rows: Prepared) -> None:
        raise NotImplementedError

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        raise NotImplementedError

    def _answer(self, block: np.ndarray, kind: str) -> np.ndarray:
        """`_output`, but for what a user's options make of it."""
        return self._output(block, kind)

    def _learned(self) -> list[Any]:
        """The numbers that the fingerprint covers, beside the plan's."""
        raise NotImplementedError

    def _details(self) -> list[str]:
        """The summary's further lines."""
        return []

    def _width(self) -> int:
        """The most numbers that `_output` holds for one row, if it multiplies matrices."""
        return 1

    def _arrays(self) -> dict[str, Any]:
        return saved_arrays(self)

    def _restore(self, arrays: dict[str, Any]) -> None:
        restore_arrays(self, arrays)
        if self.options_.get("trace"):
            self.trace_ = self._as_trace(vars(self)["trace_"])

    def _begin(self, plan: Plan) -> None:
        self.plan_, self.notes_, self.left_out_, self.history_ = plan, [], [], {}
        self.check_threshold()
        if "trace" in self.options_:
            self.trace_ = None

    def _fit_afresh(
        self,
        x: Any,
        y: Any,
        sample_weight: Any,
        settings: Settings,
        fit: Callable[[Any, Prepared], None],
    ) -> list[str]:
        fresh = copy.copy(self)
        fresh.options_ = checked_options(self.kind, self.get_params())
        fresh._decide_options()
        terms = settings.terms  # which `train` has found already
        if terms is None:
            x, y, sample_weight, terms = picked(x, y, sample_weight, fresh.options_["formula"])
        settings = settings._replace(
            terms=terms,
            takes_codes=self.takes_codes,
            class_weight=fresh.options_.get("class_weight"),
            task=self.declared["task"],
            baseline=self.declared["baseline"],
            standardize=fresh.options_.get("standardize", False),
            scales_target=self.declared.get("scales_target", False),
            positive=fresh.options_.get("positive"),
        )
        rows = make_plan(x, y, settings, sample_weight)
        fresh._begin(rows.plan)
        fresh.n_rows_ = len(rows.x)
        fit(fresh, rows)
        vars(self).update(vars(fresh))
        return rows.choices

    def _inputs(self, x: Any, as_codes: bool = False) -> Any:
        """All of the new rows at once, checked, in the data's own units."""
        self.check_fitted()
        notes: list[str] = []
        inputs = input_matrix(self.plan_, x, notes, type(self).__name__, as_codes)
        give_notes(notes, stacklevel=4)
        return inputs

    def _examples(self, x: Any, y: Any) -> tuple[Any, np.ndarray]:
        """More rows and their targets, as the weights meet them."""
        inputs = self._inputs(x, self.takes_codes)
        return self.plan_.standardized(inputs), self._targets(y, len(inputs))

    def _weights(self, sample_weight: Any, targets: np.ndarray) -> np.ndarray:
        """Those of more rows, with their classes', as `_fit` was given them."""
        given, names = as_row_weights(sample_weight, len(targets)), self.plan_.class_names
        given = spelled_out(given, len(targets)) if self.plan_.mean_weight else given
        return with_class_weights(given, self.options_.get("class_weight"), targets, names)

    def _apply(self, function: OfRows, x: Any, notes: list[str] | None = None) -> np.ndarray:
        self.check_fitted()
        said = [] if notes is None else notes
        parts = apply_plan(self.plan_, x, said, type(self).__name__, self._predicts_codes())
        results = [block for part in parts for block in self._by_blocks(function, part)]
        if said and notes is None:
            give_notes(said, stacklevel=4)
        return results[0] if len(results) == 1 else np.concatenate(results)

    def _by_blocks(self, function: OfRows, inputs: Rows) -> Iterable[np.ndarray]:
        """`function` of each block of rows, checked and standardised while it is in the cache."""

        plan, width = self.plan_, self._width()

        def apply(rows: slice) -> np.ndarray:
            if isinstance(inputs, Coded):  # which were checked as they were encoded
                return function(plan.standardized(inputs[rows]))
            block = np.ascontiguousarray(inputs[rows], dtype=np.float64)
            check_values(block, plan.input_names, rows.start)
            return function(plan.standardized(block))

        size = max(64, 2 * rows_per_block(max(cells_of(inputs).shape[1] + 1, width)))
        if len(inputs) <= size:
            return [apply(slice(0, size))]
        return each_block(apply, len(inputs), size, uses_blas=width > 1)

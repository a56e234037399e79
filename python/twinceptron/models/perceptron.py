"""The perceptron as users hold it."""

from typing import Any

import numpy as np

from ..learners import perceptron_epochs as epochs
from ..learners.perceptron import Rule
from ..learners.perceptron_trace import replay
from ..numerics.coded import Coded, dense
from ..numerics.coded_ties import largest_input, settled_coded_scores
from ..numerics.jobs import run
from ..numerics.random import Generator
from ..numerics.ties import fires, is_visible, make_threshold, outputs, settled_scores
from ..options import check_limit, limit
from ..plan.making import Prepared
from ..text import number_text, table_lines
from .incremental import Incremental
from .linear import LinearClassifier, start_matrix
from .trace import Parts, Trace, appended, row_notes


class Perceptron(LinearClassifier, Incremental):
    """Rosenblatt's perceptron, with one unit for each class when there are more than two.

    Parameters
    ----------
    learning_rate : float, default 0.05
        The size of a correction.
    initial_weights : "zeros", "normal" or array-like, default "zeros"
        The start: "normal" has deviation 0.01, and numbers have the bias weight first. Numbers ask
        for the textbook run, in which `shuffle`, `average` and `standardize` are off unless set.
        Otherwise those are on.
    bias_input : {-1, 1}, default -1
        The constant input.
    tie : {"fire", "hold"}, default "fire"
        What a score of zero does.
    rounding : "auto", "none" or int, default "auto"
        Decide as exact decimal arithmetic would, take scores as they come, or round them to so many
        decimals.
    coding : {"01", "pm1"}, default "01"
        Outputs of 0 and 1, or of -1 and +1, which doubles each error.
    update : {"online", "batch"}, default "online"
        Correct after each row, or by the mean correction after each epoch.
    max_epochs : int, optional
        The most passes. By default, training ends when the mistakes stop falling.
    shuffle : bool, optional
        Visit the rows in a new order in each epoch.
    average : bool, optional
        If no epoch is clean, return the mean of the weights over all steps.
    standardize : bool, optional
        Give each column mean 0 and standard deviation 1.
    trace : bool, default False
        Keep every step in `trace_`.
    seed : int, default 0
        Fixes the normal start and the shuffles.
    positive : label, optional
        Which of two classes the weights speak for. By default the second, in a category's own order
        or else in that of numbers or text.
    class_weight : "balanced" or dict, optional
        How much the rows of each class count; "balanced" makes the classes count alike.
    formula : str, optional
        The target and the terms, among the columns of `x`: "y ~ a * b + log(c)".

    Attributes
    ----------
    weights_ : ndarray
        The textbook weights, bias first, on the standardised columns if there are any. With more
        than two classes, a row for each in the model's own order.
    start_weights_ : ndarray
        The same, before training.
    history_ : dict of ndarray
        Each epoch's "mistakes", "cost" and "weights".
    trace_ : Trace or None
        Every step, which prints as a table.
    peaks_ : ndarray
        The largest size that each weight has had, by which ties are told.
    timed_changes_ : ndarray
        Each weight's sum of change * time, from which its average follows.
    time_ : int
        The steps taken.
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
    >>> model = Perceptron(initial_weights=[0.3, 0.4, 0.1])
    >>> model.fit([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 0, 0, 1]).weights_.round(2)
    array([0.4, 0.3, 0.1])
    >>> model.stop_reason_
    'epoch 3 had no mistakes'
    """

    kind = "perceptron"
    takes_codes = True

    start_weights_: np.ndarray
    peaks_: np.ndarray  # see Unit for these two, which are shaped like weights_
    timed_changes_: np.ndarray
    time_: int

    def __init__(
        self,
        *,
        learning_rate: float = 0.05,
        initial_weights: Any = "zeros",
        bias_input: int = -1,
        tie: str = "fire",
        rounding: str | int = "auto",
        coding: str = "01",
        update: str = "online",
        max_epochs: int | None = None,
        shuffle: bool | None = None,
        average: bool | None = None,
        standardize: bool | None = None,
        trace: bool = False,
        seed: int = 0,
        positive: Any = None,
        class_weight: Any = None,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    def weight_path(self) -> np.ndarray:
        """A row of all the weights for the start, then one for each epoch."""
        path = [self.start_weights_[None], self.history_["weights"]]
        return np.concatenate(path).reshape(-1, self.weights_.size)

    def _decide_options(self) -> None:
        is_usual = isinstance(self.options_["initial_weights"], str)
        self._fill_options(shuffle=is_usual, average=is_usual, standardize=is_usual)

    def _fit(self, rows: Prepared, max_epochs: int | None = None) -> None:
        self.n_iter_, self.time_ = 0, 0
        x = self.plan_.standardized(rows.x, in_place=rows.is_copy)
        largest = None if self.options_["standardize"] else rows.largest
        self._train(x, rows.y, rows.row_weights, max_epochs or self.options_["max_epochs"], largest)

    def _start(self) -> tuple[epochs.Units, Generator | None]:
        """The units as training finds them, and the generator that shuffles, if any."""
        options = self.options_
        generator = Generator((options["seed"] + self.n_iter_) % 2**31)
        count = 1 if len(self.classes_) == 2 else len(self.classes_)
        columns = len(self.input_names_)
        if self.n_iter_:
            units = epochs.start_units(np.atleast_2d(self.history_["weights"][-1]))
            units.peaks[:], units.timed_changes[:] = self.peaks_, self.timed_changes_
        elif options["initial_weights"] == "zeros":
            units = epochs.start_units(np.zeros((count, columns + 1)))
        elif options["initial_weights"] == "normal":
            normals = generator.normal(count * (columns + 1))
            units = epochs.start_units(normals.reshape(count, -1) / 100)
        else:
            units = epochs.start_units(start_matrix(options["initial_weights"], count, columns))
        return units, generator if options["shuffle"] and options["update"] == "online" else None

    def _rule(self) -> Rule:
        options = self.options_
        threshold = make_threshold(options["bias_input"], options["tie"], options["rounding"])
        error_size = 2.0 if options["coding"] == "pm1" else 1.0
        batch = options["update"] == "batch"
        return Rule(threshold, options["learning_rate"], error_size, batch, options["average"])

    def _train(
        self,
        x: Any,
        targets: np.ndarray,
        row_weights: np.ndarray,
        max_epochs: int | None,
        largest: float | None = None,
    ) -> None:
        units, generator = self._start()
        rule = self._rule()._replace(
            largest_input=max(1.0, largest or largest_input(x)),
            row_weights=row_weights,
            heaviest=float(row_weights.max(initial=1)),
        )
        schedule = epochs.make_schedule(
            x.shape, max_epochs, rule, generator is not None, self.options_["standardize"]
        )
        numbers_an_epoch = 3 * len(x) * units.weights.size * self.options_["trace"]
        check_limit(numbers_an_epoch, "trace_cells", "numbers in the trace")
        if numbers_an_epoch:  # one epoch past the limit is enough to refuse
            most = limit("trace_cells") // numbers_an_epoch + 1
            schedule = schedule._replace(max_epochs=min(schedule.max_epochs, most))
        outcome = epochs.train(x, targets, units, rule, schedule, generator, self.time_)
        mistakes, cost, weights = (part[1:] for part in outcome.history)
        if self.options_["trace"]:
            check_limit(numbers_an_epoch * len(cost), "trace_cells", "numbers in the trace")
            self.trace_ = self._traced(dense(x), targets, rule, len(cost))

        averaged = self.options_["average"] & (units.mistakes > 0)[:, None]
        final = np.where(averaged, epochs.averaged_weights(units, outcome.time), units.weights)
        history = {"mistakes": mistakes, "cost": cost, "weights": self._squeezed(weights, 1)}
        if not self.n_iter_:
            self.start_weights_ = self._squeezed(outcome.history.weights[0]).copy()
        self.history_ = appended(self.history_, history)
        self.weights_ = self._squeezed(final + 0.0)
        self.peaks_, self.timed_changes_ = (
            self._squeezed(units.peaks),
            self._squeezed(units.timed_changes),
        )
        since = self.n_iter_ + outcome.since
        self.n_iter_, self.time_ = self.n_iter_ + len(cost), outcome.time
        self.converged_ = outcome.reason == epochs.CLEAN
        reason, step = outcome.reason, abs(rule.rate) / (len(x) if rule.batch else 1)
        if reason == epochs.CYCLE and not is_visible(
            x, step * row_weights.min(initial=1), units.peaks
        ):
            reason = epochs.STUCK
        self.stop_reason_ = _stop_reason(reason, self.n_iter_, since, bool(averaged.any()))

    def _traced(self, x: np.ndarray, labels: np.ndarray, rule: Rule, count: int) -> Trace:
        units, generator = self._start()
        in_order = np.arange(len(x))[None].repeat(count, axis=0)
        orders = generator.permutations(count, len(x)) if generator else in_order
        steps = replay(x, labels, orders, units, rule)
        steps["epoch"] += self.n_iter_
        return self._as_trace(appended(self.trace_.parts if self.trace_ else {}, steps))

    def _as_trace(self, parts: Parts) -> Trace:
        is_shuffled = self.options_["shuffle"] and self.options_["update"] == "online"
        return Trace(parts, row_notes(is_shuffled, self.plan_))

    def _squeezed(self, array: np.ndarray, axis: int = 0) -> np.ndarray:
        """Two classes have one unit, and so no axis for the units."""
        return array.squeeze(axis) if len(self.classes_) == 2 else array

    def _output(self, block: Any, kind: str) -> np.ndarray:
        threshold, is_coded = self._rule().threshold, isinstance(block, Coded)
        if kind == "class" and len(self.classes_) == 2 and not is_coded:
            return run(outputs, block, self.weights_, self.peaks_, threshold)
        given: Any = block, *np.atleast_2d(self.weights_, self.peaks_), threshold
        scores = settled_coded_scores(*given) if is_coded else run(settled_scores, *given)
        if kind != "class":
            return self._squeezed(scores, axis=1)
        return scores.argmax(axis=1) if scores.shape[1] > 1 else fires(scores[:, 0], threshold) * 1

    def _learned(self) -> list[Any]:
        return [self.weights_]

    def _details(self) -> list[str]:
        weights = np.atleast_2d(self.weights_)
        units = ["weight"] if len(weights) == 1 else self.plan_.class_names
        names = [f"bias (input {self.options_['bias_input']})", *self.input_names_]
        columns = [
            map(number_text, *pair)
            for pair in zip(weights, np.atleast_2d(self.peaks_), strict=True)
        ]
        header = "input" if self.plan_.center is None else "standardised input"
        return ["", *table_lines([header, *units], zip(names, *columns, strict=True))]


def _stop_reason(reason: int, epoch: int, since: int, averaged: bool) -> str:
    earlier = f"where epoch {since} did" if since else "where it began"
    return {
        epochs.CLEAN: f"epoch {epoch} had no mistakes",
        epochs.CYCLE: f"epoch {epoch} ended {earlier}, so the weights would cycle for ever: "
        "no straight line separates the classes",
        epochs.STUCK: f"epoch {epoch} ended {earlier}, as nearly as rounding can tell: "
        "the corrections may be too small to move such weights",
        epochs.STALLED: f"by epoch {epoch} the mistakes had not fallen since epoch {since}",
        epochs.OUT_OF_EPOCHS: f"epoch {epoch} was the last allowed, and still had mistakes",
    }[reason] + ("; the weights are averaged" if averaged else "")

"""What linear and logistic regression share: two ways to fit."""

from typing import Any

import numpy as np

from ..errors import DivergenceError, InputError
from ..learners import descent_epochs as epochs
from ..learners.descent_trace import Step, worked_steps
from ..learners.gradient_descent import Rule
from ..learners.linear import Problem, mean_costs, total_loss
from ..learners.redundancy import Basis
from ..numerics.blocks import with_our_threads
from ..numerics.moments import center_and_scale, offsets, standardize
from ..numerics.random import Generator
from ..numerics.sums import ROWS_PER_SUBTOTAL
from ..numerics.weighing import NO_WEIGHTS
from ..options import check_limit, checked_option, limit, option_defaults
from ..plan.making import Prepared
from ..text import number_text
from .estimator import takes_capital_x
from .inference import Inference
from .linear import start_matrix
from .trace import Parts, Trace, row_notes

ONLY_FOR_DESCENT = ("learning_rate", "batch_size", "shuffle", "trace")


class Regression(Inference):
    """A kind supplies `_fit_by_newton`. Gradient descent is the same for both."""

    takes_codes = True

    @takes_capital_x
    def cost_and_gradient(self, x: Any, y: Any, weights: Any = None) -> tuple[float, np.ndarray]:
        """The mean loss of any rows, with no penalty, and its gradient.

        The loss is the cross-entropy, or for least squares half the squared error.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.
        weights : array-like, optional
            Where to take them, in place of `weights_`.

        Returns
        -------
        cost, gradient : float, ndarray
            The gradient is shaped like `weights_`.

        Examples
        --------
        >>> from twinceptron import LogisticRegression
        >>> model = LogisticRegression().fit([[1], [2], [3]], [0, 1, 0])
        >>> model.cost_and_gradient([[800]], [0], weights=[0, 1])
        (800.0, array([[  1., 800.]]))
        """
        problem = self._problem(*self._examples(x, y))
        at = self._given_weights(self.weights_ if weights is None else weights)
        loss, gradient = total_loss(problem, at)
        return float(loss) / len(problem.x), gradient.reshape(self.weights_.shape) / len(problem.x)

    def costs_at(self, x: Any, y: Any, candidates: np.ndarray) -> np.ndarray:
        """The mean cost of some rows, with any penalty, at each row of `candidates`."""
        problem = self._problem(*self._examples(x, y))
        share = getattr(self, "penalty_", 0) * len(problem.x) / self.n_rows_
        return mean_costs(problem._replace(penalties=self._penalties(problem, share)), candidates)

    def weight_path(self) -> np.ndarray:
        """A row of all the weights for the start, then one for each iteration."""
        return self.history_["weights"].reshape(-1, self.weights_.size)

    def update_path(self) -> np.ndarray | None:
        """The same for each step, if those were kept."""
        if self.trace_ is None:
            return self.weight_path() if self._batch_size() == self.n_rows_ else None
        steps = self.trace_["after"].reshape(-1, self.weights_.size)
        return np.concatenate([self.weight_path()[:1], steps])

    def _decide_options(self) -> None:
        options, defaults = self.options_, option_defaults(self.kind)
        is_descent = options["optimizer"] == "gd"
        for name in () if is_descent else ONLY_FOR_DESCENT:
            if options[name] not in (defaults[name], False):
                raise InputError(f"{name} is for gradient descent, so set optimizer to gd")
        if is_descent and options["standard_errors"]:
            raise InputError("standard_errors need Newton's method")
        is_usual = is_descent and options["initial_weights"] == "zeros"
        self._fill_options(standardize=is_usual, shuffle=is_usual)
        if is_descent:
            self._fill_options(learning_rate=0.1 if options["batch_size"] == "full" else 0.01)
        else:
            self._fill_options(max_iter=100)

    def _is_wide(self) -> bool:
        """Whether there are too many weights for standard errors that nobody asked for."""
        count = max(1, len(self.plan_.class_names) - 1) * (len(self.input_names_) + 1)
        return count > limit("usual_error_weights") and not self.options_["standard_errors"]

    def _fit(self, rows: Prepared) -> None:
        x = self.plan_.standardized(rows.x, in_place=rows.is_copy)
        self.standard_errors_, self.inference_ = None, {}
        problem = self._problem(x, rows.y, self.plan_.relative(rows.row_weights))
        if self.options_["optimizer"] == "gd":
            self._descend(problem)
            return
        if not (problem.classes and self._is_wide()):
            check_limit(problem.zeros().size, "newton_weights", "weights")
        # Shifting columns such as years to lie around 0 keeps their digits out of the intercept.
        center = offsets(x)
        if center.any():
            x = standardize(x, center, np.ones(len(center)), rows.is_copy or x is not rows.x)
        with with_our_threads(len(x) / ROWS_PER_SUBTOTAL):
            basis = self._fit_by_newton(problem._replace(x=x), center)
        if self.options_["standard_errors"] is False:
            self.standard_errors_, self.inference_ = None, {}
        elif self._is_wide() and not self.options_.get("penalty"):
            also = ", and redundant columns were not looked for" * (problem.classes > 0)
            self.notes_.append(
                f"with over {limit('usual_error_weights')} weights there are no standard "
                f"errors{also}; standard_errors asks for that, and takes longer"
            )
        self.left_out_ = [self.input_names_[place] for place in np.flatnonzero(~basis.kept)]
        if self.left_out_:
            names = ", ".join(self.left_out_)
            self.notes_.append(
                f"left out as redundant (constant, or fixed by earlier columns): {names}"
            )

    def _fit_by_newton(self, problem: Problem, center: np.ndarray) -> Basis:
        """Fit rows from which `center` has been taken, and say which columns were used."""
        raise NotImplementedError

    def _descend(self, problem: Problem) -> None:
        options, rows, start = self.options_, self.n_rows_, self._start(problem)
        penalties = self._penalties(problem, options.get("penalty"))
        decays = np.empty(0) if penalties is None else penalties / rows
        rule = Rule(
            options["learning_rate"],
            self._batch_size(),
            problem.classes,
            decays,
            problem.row_weights,
        )
        most = options["max_iter"] or epochs.USUAL_EPOCHS
        check_limit(most * start.size, "trace_cells", "numbers in the history")
        steps: list[Step] = []
        if options["trace"]:
            numbers = -(-rows // rule.batch_size) * 3 * start.size + rows * len(start)
            check_limit(most * numbers, "trace_cells", "numbers in the trace")
        generator = Generator(options["seed"]) if self._is_shuffled() else None
        watcher = (lambda *step: steps.append(step)) if options["trace"] else None
        costs, path, reason = epochs.descend(
            problem, start, rule, options["max_iter"], generator, watcher
        )
        self._keep_path(np.array(costs), np.array(path))
        if steps := [step for step in steps if step[0] <= self.n_iter_]:
            self.trace_ = self._as_trace(worked_steps(problem, rule, steps))
        self.deviance_ = 2 * float(total_loss(problem, path[-1])[0]) * self._mean_weight()
        self._keep_reason(reason)

    def _keep_reason(self, reason: int) -> None:
        self.converged_, costs = reason in (epochs.FLAT, epochs.LEVELLED), self.history_["cost"]
        self.stop_reason_ = {
            epochs.FLAT: "by iteration {} the gradient had all but vanished",
            epochs.LEVELLED: "by iteration {} the cost had levelled off",
            epochs.OUT_OF_EPOCHS: "iteration {} was the last allowed",
            epochs.DIVERGED: "training diverged after iteration {}: the cost ran away",
        }[reason].format(self.n_iter_)
        cure = "lower learning_rate, and keep standardize on"
        if reason == epochs.DIVERGED:
            raise DivergenceError(f"{self.stop_reason_}; {cure}", self)
        if reason != epochs.FLAT and costs[-1] > costs[0]:
            self.converged_ = False
            self.notes_.append(f"the cost ended above its start; {cure}")
        elif reason == epochs.OUT_OF_EPOCHS and self.options_["max_iter"] is None:
            self.notes_.append(
                "gradient descent stopped short of the minimum; "
                "a larger max_iter, or another learning_rate, may fit better"
            )

    def _keep_path(self, costs: np.ndarray, weights: np.ndarray) -> None:
        """Store the mean cost and the weights of the start and of each iteration."""
        shape = [len(self.plan_.class_names) - 1] if self.plan_.class_names else []
        weights = weights.reshape(len(costs), *shape, -1) + 0.0
        self.history_ = {"cost": costs, "weights": weights}
        self.weights_, self.n_iter_ = weights[-1].copy(), len(costs) - 1

    def _problem(
        self, x: Any, targets: np.ndarray, row_weights: np.ndarray = NO_WEIGHTS
    ) -> Problem:
        return Problem(x, targets, len(self.plan_.class_names), row_weights)

    def _mean_weight(self) -> float:
        """The learners have the weights over this, so their sums are smaller by as much."""
        return self.plan_.mean_weight or 1.0

    def _start(self, problem: Problem) -> np.ndarray:
        given = self.options_["initial_weights"]
        return problem.zeros() if given == "zeros" else self._given_weights(given)

    def _given_weights(self, weights: Any) -> np.ndarray:
        if isinstance(values := checked_option("initial_weights", weights, self.kind), str):
            raise InputError("weights must be numbers, with the intercept first")
        return start_matrix(values, max(1, len(self.plan_.class_names) - 1), len(self.input_names_))

    def _penalties(self, problem: Problem, penalty: float | None) -> np.ndarray | None:
        """What each weight's square costs, so that it is `penalty` on standardised columns."""
        if not penalty:
            return None
        scale = self._penalty_scale(problem) if problem.x.size else np.empty(0)
        return np.append(0.0, penalty / self._mean_weight() * (scale * scale))

    def _penalty_scale(self, problem: Problem) -> np.ndarray:
        return center_and_scale(problem.x, problem.row_weights)[1]

    def _batch_size(self) -> int:
        size = self.options_["batch_size"]
        return self.n_rows_ if size == "full" else min(size, self.n_rows_)

    def _is_shuffled(self) -> bool:
        return self.options_["shuffle"] and self._batch_size() < self.n_rows_

    def _as_trace(self, parts: Parts) -> Trace:
        rule = f"after = before - {number_text(self.options_['learning_rate'])} * gradient"
        notes = [f"{rule}. The cost and its gradient are means over a step's rows."]
        notes += ["error is output - target."] * ("error" in parts)
        return Trace(parts, notes + row_notes(self._is_shuffled(), self.plan_))

    def _combinations(self, basis: Basis) -> np.ndarray:
        """A row for each coefficient, with its share of each weight of the basis."""
        return self.plan_.in_data_units(basis.combinations().T).T

    def _learned(self) -> list[Any]:
        return [self.weights_]

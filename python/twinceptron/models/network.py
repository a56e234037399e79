"""What the two neural networks share."""

import copy
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, Self

import numpy as np

from ..damage import shaped_array
from ..errors import DivergenceError, InputError
from ..learners import network_epochs as epochs
from ..learners import network_trace
from ..learners.activations import HIDDEN_ACTIVATIONS
from ..learners.descent_trace import Step
from ..learners.losses import LOSSES
from ..learners.network import Design, forward, layers_of
from ..learners.optimizers import Optimizer, new_optimizer
from ..numerics.random import Generator
from ..options import check_limit, checked_option
from ..plan.making import Prepared
from ..plan.plan import Plan
from ..text import number_text
from .blackboard import new_blackboard, step_notes
from .estimator import takes_capital_x
from .incremental import Incremental
from .trace import Parts, Trace, appended, row_notes

MOST_PRECISE_WEIGHTS = 1000


class Network(Incremental):
    """A kind supplies `_output`, from `_scores`."""

    parameters_: np.ndarray  # all the layers, end to end
    sizes_: np.ndarray  # the number of inputs, then of units in each layer
    memory_: Parts  # the optimiser's

    @property
    def weights_(self) -> list[np.ndarray]:
        """A matrix for each layer."""
        return layers_of(self.parameters_, self.sizes_)

    @property
    def loss_curve_(self) -> np.ndarray:
        """Each epoch's mean loss, without the penalty."""
        return self.history_["loss"]

    @takes_capital_x
    def hidden_outputs(self, x: Any) -> list[np.ndarray]:
        """What the hidden units give for some rows.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.

        Returns
        -------
        list of ndarray
            A matrix for each hidden layer, with a column for each unit.

        Examples
        --------
        >>> from twinceptron import MLPClassifier, gate_data
        >>> x, y = gate_data("XOR")
        >>> MLPClassifier(hidden=8).fit(x, y).hidden_outputs(x)[0].shape
        (4, 8)
        """

        @np.errstate(all="ignore")
        def side_by_side(block: np.ndarray) -> np.ndarray:
            return np.hstack([block[:, :0], *forward(self.weights_, block, self._design)[0][1:]])

        return np.hsplit(self._apply(side_by_side, x) + 0.0, self.sizes_[1:-1].cumsum())[:-1]

    @takes_capital_x
    def cost_and_gradient(
        self, x: Any, y: Any, weights: Any = None
    ) -> tuple[float, list[np.ndarray]]:
        """The mean loss of any rows, with no penalty, and its gradient by backpropagation.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.
        weights : list of matrices, optional
            Where to take them, in place of `weights_`.

        Returns
        -------
        cost, gradient : float, list of ndarray
            The gradient is laid out as `weights_`.

        Examples
        --------
        >>> from twinceptron import MLPRegressor
        >>> model = MLPRegressor(hidden=1, standardize=False, max_epochs=1).fit([[2]], [1])
        >>> cost, gradient = model.cost_and_gradient([[2]], [1], [[[0], [1]], [[0], [2]]])
        >>> cost, gradient[0].ravel()
        (4.5, array([ 6., 12.]))
        """
        x, targets = self._examples(x, y)
        at = self.parameters_
        if weights is not None:
            at = self._end_to_end(checked_option("initial_weights", weights, self.kind), "weights")
        cost, gradient = network_trace.cost_and_gradient(x, targets, at, self._design)
        return cost, layers_of(gradient, self.sizes_)

    def layers(self) -> list[np.ndarray]:
        """The same as `weights_`."""
        return self.weights_

    def with_weights(self, parameters: np.ndarray) -> Self:
        """A copy of the model as it was when it had these `parameters_`."""
        earlier = copy.copy(self)
        earlier.parameters_ = np.ascontiguousarray(parameters)
        return earlier

    def weights_after(self, steps: Iterable[int], x: Any, y: Any) -> list[np.ndarray]:
        """The parameters after some epochs. They are not kept, so training is run again."""
        again, found = copy.copy(self), dict.fromkeys(steps, self.parameters_)
        again.options_ = self.options_ | {"trace": False}
        again._begin(self.plan_)

        def keep(epoch: int, parameters: np.ndarray) -> None:
            if epoch in found:
                found[epoch] = parameters.copy()

        x, targets = self._examples(x, y)
        again._train(x, targets, self._weights(None, targets), self.n_iter_, keep)
        if again.fingerprint() != self.fingerprint():
            raise InputError(
                "to follow a network's training, give the rows of its one fit, in order; "
                "after a sample_weight, follow the updates of its trace"
            )
        return list(found.values())

    def update_path(self) -> np.ndarray | None:
        """A row of parameters for the start, then one for each step, if those were kept."""
        if self.trace_ is None:
            return None
        firsts = np.unique(self.trace_["step"], return_index=True)[1]
        return np.concatenate([self.trace_["before"][:1], self.trace_["after"][firsts]])

    def _decide_options(self) -> None:
        if self.options_["initial_weights"] is None:
            self._fill_options(optimizer="adam", momentum=0.9, penalty=0.0001)
            self._fill_options(standardize=True, shuffle=True)
        else:
            self._fill_options(optimizer="sgd", momentum=0.0, penalty=0.0)
            self._fill_options(standardize=False, shuffle=False)
        self._fill_options(learning_rate=0.001 if self.options_["optimizer"] == "adam" else 0.01)

    def _begin(self, plan: Plan) -> None:
        super()._begin(plan)
        options, classes = self.options_, len(plan.class_names)
        output, loss = options.get("output", "identity"), options.get("loss", "squared")
        if output == "sigmoid" and classes > 2:
            raise InputError(f"a sigmoid output is for two classes, and there are {classes}")
        sizes = [len(plan.input_names), *options["hidden"], classes if output == "softmax" else 1]
        count = sum((a + 1) * b for a, b in pairwise(sizes))
        check_limit(len(options["hidden"]), "layers", "hidden layers")
        check_limit(count, "network_weights", "weights")
        precise = options["initial_weights"] is not None and count <= MOST_PRECISE_WEIGHTS
        self.sizes_, self.n_iter_, self.memory_ = np.array(sizes), 0, {}
        activation = HIDDEN_ACTIVATIONS[options["activation"]]
        self._design = Design(self.sizes_, activation, LOSSES[output, loss], precise)

    def _end_to_end(self, given: list[Any], name: str) -> np.ndarray:
        """Matrices laid out as `weights_`, or their numbers row by row, as one vector."""
        shapes = [(int(below) + 1, int(units)) for below, units in pairwise(self.sizes_)]
        found = [np.shape(each) for each in given]
        if found != shapes and found != [()] * sum(rows * units for rows, units in shapes):
            raise InputError(
                f"{name} must be matrices of {', '.join('{} x {}'.format(*s) for s in shapes)}: "
                "one for each layer, with a column for each unit and the biases in the first row"
            )
        return np.concatenate(given, axis=None, dtype=np.float64)

    def _fit(self, rows: Prepared, max_epochs: int | None = None) -> None:
        if (given := self.options_["initial_weights"]) is not None:
            self.options_["initial_weights"] = self._end_to_end(given, "initial_weights").tolist()
        x = self.plan_.standardized(rows.x, in_place=rows.is_copy)
        self._train(x, rows.y, rows.row_weights, max_epochs or self.options_["max_epochs"])

    def _train(
        self,
        x: np.ndarray,
        targets: np.ndarray,
        row_weights: np.ndarray,
        max_epochs: int | None,
        each_epoch: Callable[[int, np.ndarray], object] | None = None,
    ) -> None:
        options, targets = self.options_, targets.astype(np.float64)
        held_out = max(1, int(options["validation_share"] * len(x))) * options["early_stopping"]
        if (rows := len(x) - held_out) < 1:
            raise InputError("early stopping needs more than one sample: it leaves no row to train")
        design = self._design._replace(
            batch_size=self._batch_size(rows), row_weights=self.plan_.relative(row_weights)
        )
        generator = Generator((options["seed"] + self.n_iter_) % 2**31)
        start, optimizer = self._start(generator), self._optimizer(rows)
        steps: list[Step] = []
        if options["trace"]:
            lines = rows * (max_epochs or epochs.usual_epochs(rows, design.batch_size))
            check_limit(3 * lines * len(start), "trace_cells", "numbers in the trace")
        each_step = (lambda *step: steps.append(step)) if options["trace"] else None
        schedule = epochs.Schedule(max_epochs, held_out, options["shuffle"], each_step, each_epoch)
        outcome = epochs.train(x, targets, start, design, optimizer, schedule, generator)
        if outcome.reason == epochs.DIVERGED:
            raise self._divergence(outcome.losses, start)
        if steps:
            self._keep_steps(network_trace.worked_steps(x, targets, design, steps))
        self.memory_ = {name: getattr(optimizer, name) + 0.0 for name in self._remembered()}
        self._keep(outcome, is_default=max_epochs is None)

    def _batch_size(self, rows: int) -> int:
        named_sizes = {"auto": min(200, max(16, rows // 8)), "full": rows}
        return named_sizes.get(self.options_["batch_size"], self.options_["batch_size"])

    def _start(self, generator: Generator) -> np.ndarray:
        if self.n_iter_:
            return self.parameters_
        if self.options_["initial_weights"] is None:
            return epochs.random_parameters(self.sizes_, generator)
        return np.array(self.options_["initial_weights"])

    def _optimizer(self, rows: int) -> Optimizer:
        name, rate, momentum, penalty = (
            self.options_[name] for name in ("optimizer", "learning_rate", "momentum", "penalty")
        )
        decay = penalty / (rows * (self.plan_.mean_weight or 1))
        fresh = new_optimizer(name, rate, momentum, decay, epochs.are_weights(self.sizes_))
        for name, values in self.memory_.items():
            getattr(fresh, name)[:] = values
        return fresh

    def _remembered(self) -> list[str]:
        """Early stopping keeps an earlier epoch's weights, so there is no going on from it."""
        if self.options_["early_stopping"]:
            return []
        is_adam = self.options_["optimizer"] == "adam"
        return ["means", "squares", "start_shares"] if is_adam else ["means"]

    def _divergence(self, losses: list[float], start: np.ndarray) -> DivergenceError:
        self.stop_reason_ = f"training diverged in epoch {self.n_iter_ + len(losses)}"
        finite = np.array([loss for loss in losses if loss < 1e300])
        self.history_ = appended(self.history_, {"loss": finite})
        self.parameters_, self.converged_ = start, False
        self.n_iter_ += len(finite)
        cure = "lower learning_rate, and keep standardize on"
        return DivergenceError(f"{self.stop_reason_}: the loss ran away; {cure}", self)

    def _keep_steps(self, lines: Parts) -> None:
        earlier = self.trace_.parts if self.trace_ else {}
        lines["epoch"] += self.n_iter_
        lines["step"] += earlier["step"][-1] if earlier else 0
        self.trace_ = self._as_trace(appended(earlier, lines))

    def _as_trace(self, parts: Parts) -> Trace:
        options, is_precise = self.options_, self._design.precise
        is_shuffled = options["shuffle"] and parts["step"][-1] > np.ptp(parts["epoch"]) + 1
        notes = step_notes(options, is_precise) + row_notes(is_shuffled, self.plan_)
        if options["standardize"] and self.plan_.classes is None:
            notes.append("The target is standardised too.")
        return new_blackboard(parts, notes, self.sizes_.tolist(), 6 if is_precise else 4)

    def _keep(self, outcome: epochs.Outcome, is_default: bool) -> None:
        history = {"loss": np.array(outcome.losses)}
        if outcome.validation_losses:
            history["validation_loss"] = np.array(outcome.validation_losses)
        self.parameters_, self.history_ = outcome.parameters + 0.0, appended(self.history_, history)
        self.n_iter_, self.notes_ = len(self.history_["loss"]), []
        self.converged_ = outcome.reason != epochs.OUT_OF_EPOCHS
        self.stop_reason_ = {
            epochs.OUT_OF_EPOCHS: "epoch {} was the last allowed",
            epochs.LEVELLED: "by epoch {} the loss had levelled off",
            epochs.VALIDATION_LEVELLED: "by epoch {} the validation loss had stopped falling",
        }[outcome.reason].format(self.n_iter_)
        if outcome.is_learning and len(outcome.losses) > 1:
            self.stop_reason_ += ", and the loss was still falling"
        if outcome.is_learning and is_default:
            self.notes_.append(
                "training stopped while the loss was still falling; "
                "a larger max_epochs or learning_rate may fit better"
            )
        if outcome.validation_losses:
            self.stop_reason_ += f"; the weights are those of epoch {outcome.best_epoch}"

    def _scores(self, block: np.ndarray) -> np.ndarray:
        return epochs.scores_of(self.parameters_, self._design, block)

    def _width(self) -> int:
        return int(self.sizes_.max()) + 1

    def _arrays(self) -> dict[str, Any]:
        layers = {f"layer.{depth}": layer for depth, layer in enumerate(self.weights_, 1)}
        return super()._arrays() | layers | {f"memory.{n}": v for n, v in self.memory_.items()}

    def _restore(self, arrays: dict[str, Any]) -> None:
        super()._restore(arrays)
        layers = [
            shaped_array(arrays, f"layer.{depth}", [below + 1, units])
            for depth, (below, units) in enumerate(pairwise(self.sizes_), 1)
        ]
        self.parameters_ = np.concatenate(layers, axis=None)
        if (given := self.options_["initial_weights"]) is not None:
            self._end_to_end(given, "initial_weights")
        for name in self._remembered() if "memory.means" in arrays else ():
            length = 2 if name == "start_shares" else len(self.parameters_)
            self.memory_[name] = shaped_array(arrays, f"memory.{name}", [length])

    def _learned(self) -> list[Any]:
        return list(self.weights_)

    def _details(self) -> list[str]:
        layers, options = "-".join(map(str, self.sizes_)), self.options_
        words = [layers, options["activation"]]
        words += ["sigmoid output"] * (options.get("output") == "sigmoid")
        words += ["squared error"] * (options.get("loss") == "squared")
        return [f"Layers: {', '.join(words)}; last loss {number_text(self.loss_curve_[-1])}"]

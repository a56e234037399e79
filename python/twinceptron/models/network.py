"""Neural networks as users hold them."""

from itertools import pairwise
from typing import Any

import numpy as np

from ..damage import shaped_array
from ..errors import InputError
from ..learners import network_epochs as epochs
from ..learners.activations import HIDDEN_ACTIVATIONS
from ..learners.losses import CROSS_ENTROPY, SQUARED_ERROR
from ..learners.named_activations import probabilities_of
from ..learners.network import Design, layers_of
from ..learners.optimizers import new_optimizer
from ..numerics.random import Generator
from ..numerics.sums import total
from ..options import check_limit
from ..plan.labels import as_numbers
from ..plan.making import Prepared
from ..text import number_text
from .base import Model
from .classifier import GivesProbabilities, GivesScores
from .estimator import takes_capital_x


class Network(Model):
    """What the classifier and the regressor share."""

    parameters_: np.ndarray  # all the layers, end to end
    sizes_: np.ndarray  # the number of inputs, then of units in each layer

    @property
    def weights_(self) -> list[np.ndarray]:
        """A matrix for each layer."""
        return layers_of(self.parameters_, self.sizes_)

    @property
    def loss_curve_(self) -> np.ndarray:
        """Each epoch's mean loss, without the penalty."""
        return self.history_["loss"]

    def layers(self) -> list[np.ndarray]:
        """The same as `weights_`."""
        return self.weights_

    def _layer_sizes(self) -> list[int]:
        outputs = len(self.plan_.class_names) or 1
        return [len(self.input_names_), *self.options_["hidden"], outputs]

    def _fit(self, prepared: Prepared) -> None:
        options, sizes = self.options_, self._layer_sizes()
        x = self.plan_.standardized(prepared.x, in_place=prepared.is_copy)
        targets = prepared.y.astype(np.float64)
        check_limit(len(options["hidden"]), "layers", "hidden layers")
        check_limit(sum((a + 1) * b for a, b in pairwise(sizes)), "network_weights", "weights")
        held_out = max(1, int(options["validation_share"] * len(x))) * options["early_stopping"]
        rows = len(x) - held_out
        if rows < 1:
            raise InputError("early stopping needs more than one sample: it leaves no row to train")
        adam = options["optimizer"] == "adam"
        options["learning_rate"] = options["learning_rate"] or (0.001 if adam else 0.01)
        named_sizes = {"auto": min(200, max(16, rows // 8)), "full": rows}
        self.sizes_ = np.array(sizes)
        design = Design(
            self.sizes_,
            HIDDEN_ACTIVATIONS[options["activation"]],
            SQUARED_ERROR if self.plan_.classes is None else CROSS_ENTROPY,
            named_sizes.get(options["batch_size"], options["batch_size"]),
        )
        optimizer = new_optimizer(
            options["optimizer"],
            options["learning_rate"],
            options["momentum"],
            decay=options["penalty"] / rows,
            is_penalised=epochs.are_weights(self.sizes_),
        )
        generator = Generator(options["seed"])
        self._keep(
            epochs.train(x, targets, design, optimizer, options["max_epochs"], held_out, generator)
        )

    def _keep(self, outcome: epochs.Outcome) -> None:
        held_out = bool(outcome.validation_losses)
        self.parameters_ = outcome.parameters + 0.0
        self.history_ = {"loss": np.array(outcome.losses)}
        if held_out:
            self.history_["validation_loss"] = np.array(outcome.validation_losses)
        self.n_iter_ = len(outcome.losses)
        self.converged_ = outcome.reason != epochs.OUT_OF_EPOCHS
        self.stop_reason_ = {
            epochs.OUT_OF_EPOCHS: "epoch {} was the last allowed",
            epochs.LEVELLED: "by epoch {} the loss had levelled off",
            epochs.VALIDATION_LEVELLED: "by epoch {} the validation loss had stopped falling",
        }[outcome.reason].format(self.n_iter_)
        if outcome.is_learning:
            self.stop_reason_ += ", and the loss was still falling"
        if outcome.is_learning and self.options_["max_epochs"] is None:
            self.notes_.append(
                "training stopped while the loss was still falling; "
                "a larger max_epochs or learning_rate may fit better"
            )
        if held_out:
            self.stop_reason_ += f"; the weights are those of epoch {outcome.best_epoch}"

    def _scores(self, block: np.ndarray) -> np.ndarray:
        activation = HIDDEN_ACTIVATIONS[self.options_["activation"]]
        return epochs.scores_of(self.parameters_, self.sizes_, block, activation)

    def _width(self) -> int:
        return int(self.sizes_.max()) + 1

    def _arrays(self) -> dict[str, Any]:
        layers = {f"layer.{depth}": layer for depth, layer in enumerate(self.weights_, 1)}
        return super()._arrays() | layers

    def _restore(self, arrays: dict[str, Any]) -> None:
        super()._restore(arrays)
        self.sizes_ = np.array(self._layer_sizes())
        layers = [
            shaped_array(arrays, f"layer.{depth}", [below + 1, units])
            for depth, (below, units) in enumerate(pairwise(self.sizes_), 1)
        ]
        self.parameters_ = np.concatenate(layers, axis=None)

    def _learned(self) -> list[Any]:
        return list(self.weights_)

    def _details(self) -> list[str]:
        layers = "-".join(map(str, self.sizes_))
        loss = number_text(self.loss_curve_[-1])
        return [f"Layers: {layers}, {self.options_['activation']}; last loss {loss}"]


class MLPClassifier(Network, GivesScores, GivesProbabilities):
    """A fully connected network with softmax outputs, trained on cross-entropy.

    Parameters
    ----------
    hidden : int or list of int, default 100
        The number of units in each hidden layer.
    activation : {"relu", "sigmoid", "tanh"}, default "relu"
        The hidden units' function.
    optimizer : {"adam", "sgd"}, default "adam"
        How a gradient becomes a step.
    learning_rate : float, optional
        The size of a step; by default 0.001 for Adam and 0.01 for SGD.
    momentum : float, default 0.9
        How much of its last step SGD keeps; 0 is plain SGD.
    penalty : float, default 0.0001
        Adds penalty / 2 times the squared weights to the summed loss.
    batch_size : int, "auto" or "full", default "auto"
        Rows for each step. "auto" is an eighth of them, but from 16 to 200.
    max_epochs : int, optional
        Passes over the rows. By default until the loss levels off, but at most 200, or 2,000 steps
        for a table of fewer than eight batches.
    early_stopping : bool, default False
        Hold out some rows, and keep the weights that did best on them.
    validation_share : float, default 0.1
        The share of rows to hold out.
    standardize : bool, default True
        Give each column mean 0 and standard deviation 1.
    seed : int, default 0
        Fixes the start, the shuffles and the rows held out.
    positive : label, optional
        Which of two classes comes second in the model's own order.

    Attributes
    ----------
    weights_ : list of ndarray
        A matrix for each layer, with a column for each unit and the biases in the first row.
    parameters_ : ndarray
        All the layers, end to end.
    sizes_ : ndarray
        The number of inputs, then of units in each layer.
    history_ : dict of ndarray
        Each epoch's "loss", and any "validation_loss".
    loss_curve_ : ndarray
        Each epoch's mean loss, without the penalty.
    classes_ : ndarray
        The labels, sorted. `plan_.classes` has them in the model's own order.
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
    >>> x = [[0, 0], [1, 0], [0, 1], [1, 1]]
    >>> MLPClassifier().fit(x, [0, 1, 1, 0]).predict(x)
    array([0, 1, 1, 0])
    """

    kind = "mlp_classifier"

    def __init__(
        self,
        *,
        hidden: Any = 100,
        activation: str = "relu",
        optimizer: str = "adam",
        learning_rate: float | None = None,
        momentum: float = 0.9,
        penalty: float = 0.0001,
        batch_size: int | str = "auto",
        max_epochs: int | None = None,
        early_stopping: bool = False,
        validation_share: float = 0.1,
        standardize: bool = True,
        seed: int = 0,
        positive: Any = None,
    ) -> None:
        self._keep_options(locals())

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        scores = self._scores(block)
        if kind == "score":
            return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores
        return probabilities_of(scores) if kind == "prob" else scores.argmax(axis=1)


class MLPRegressor(Network):
    """A fully connected network with one identity output, trained on squared error.

    Parameters
    ----------
    hidden : int or list of int, default 100
        The number of units in each hidden layer.
    activation : {"relu", "sigmoid", "tanh"}, default "relu"
        The hidden units' function.
    optimizer : {"adam", "sgd"}, default "adam"
        How a gradient becomes a step.
    learning_rate : float, optional
        The size of a step; by default 0.001 for Adam and 0.01 for SGD.
    momentum : float, default 0.9
        How much of its last step SGD keeps; 0 is plain SGD.
    penalty : float, default 0.0001
        Adds penalty / 2 times the squared weights to the summed loss.
    batch_size : int, "auto" or "full", default "auto"
        Rows for each step. "auto" is an eighth of them, but from 16 to 200.
    max_epochs : int, optional
        Passes over the rows. By default until the loss levels off, but at most 200, or 2,000 steps
        for a table of fewer than eight batches.
    early_stopping : bool, default False
        Hold out some rows, and keep the weights that did best on them.
    validation_share : float, default 0.1
        The share of rows to hold out.
    standardize : bool, default True
        Give each column, and the target, mean 0 and standard deviation 1.
    seed : int, default 0
        Fixes the start, the shuffles and the rows held out.

    Attributes
    ----------
    weights_ : list of ndarray
        A matrix for each layer, with a column for each unit and the biases in the first row.
    parameters_ : ndarray
        All the layers, end to end.
    sizes_ : ndarray
        The number of inputs, then of units in each layer.
    history_ : dict of ndarray
        Each epoch's "loss", and any "validation_loss".
    loss_curve_ : ndarray
        Each epoch's mean loss, without the penalty.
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
    >>> x = [[step / 10] for step in range(-20, 21)]
    >>> y = [row[0] ** 2 for row in x]
    >>> MLPRegressor().fit(x, y).score(x, y) > 0.95
    True
    """

    kind = "mlp_regressor"

    def __init__(
        self,
        *,
        hidden: Any = 100,
        activation: str = "relu",
        optimizer: str = "adam",
        learning_rate: float | None = None,
        momentum: float = 0.9,
        penalty: float = 0.0001,
        batch_size: int | str = "auto",
        max_epochs: int | None = None,
        early_stopping: bool = False,
        validation_share: float = 0.1,
        standardize: bool = True,
        seed: int = 0,
    ) -> None:
        self._keep_options(locals())

    @takes_capital_x
    def predict(self, x: Any) -> np.ndarray:
        """The predicted number for each row."""
        return self.output(x, "number")

    @takes_capital_x
    def score(self, x: Any, y: Any) -> float:
        """R²: the share of the targets' variance that the predictions explain."""
        predicted = self.predict(x)
        targets = as_numbers(y, len(predicted))
        misses, spread = targets - predicted, targets - total(targets) / len(targets)
        variation = total(spread * spread)
        return 1 - total(misses * misses) / variation if variation else float("nan")

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        return self._scores(block)[:, 0] * self.plan_.target_scale + self.plan_.target_center

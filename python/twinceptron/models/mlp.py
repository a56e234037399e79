"""The two neural networks as users hold them."""

from typing import Any

import numpy as np

from ..learners.named_activations import probabilities_of
from .classifier import GivesProbabilities, GivesScores
from .network import Network
from .regressor import Regressor


class MLPClassifier(Network, GivesScores, GivesProbabilities):
    """A fully connected network for labels, trained by backpropagation.

    Parameters
    ----------
    hidden : int or list of int, default 100
        The number of units in each hidden layer.
    activation : {"relu", "sigmoid", "tanh"}, default "relu"
        The hidden units' function.
    output : {"softmax", "sigmoid"}, default "softmax"
        A unit for each class, or one for the second of two.
    loss : {"cross_entropy", "squared"}, default "cross_entropy"
        What training minimises. The latter is half the squared error of the outputs.
    optimizer : {"adam", "sgd"}, optional
        How a gradient becomes a step; by default Adam.
    learning_rate : float, optional
        The size of a step; by default 0.001 for Adam and 0.01 for SGD.
    momentum : float, optional
        How much of its last step SGD keeps, by default 0.9; 0 is plain SGD.
    penalty : float, optional
        Adds penalty / 2 times the squared weights to the summed loss; by default 0.0001.
    batch_size : int, "auto" or "full", default "auto"
        Rows for each step. "auto" is an eighth of them, but from 16 to 200.
    max_epochs : int, optional
        Passes over the rows. By default until the loss levels off, but at most 200, or 2,000 steps
        for a table of fewer than eight batches.
    early_stopping : bool, default False
        Hold out some rows, and keep the weights that did best on them.
    validation_share : float, default 0.1
        The share of rows to hold out.
    standardize : bool, optional
        Give each column mean 0 and standard deviation 1; on by default.
    shuffle : bool, optional
        Make new batches in each epoch; on by default.
    initial_weights : list of matrices, optional
        The start, laid out as `weights_`; by default it is random. They ask for the textbook run:
        plain SGD, with `momentum`, `penalty`, `standardize` and `shuffle` off unless set.
    trace : bool, default False
        Keep every step in `trace_`.
    seed : int, default 0
        Fixes the start, the shuffles and the rows held out.
    positive : label, optional
        Which of two classes comes second in the model's own order.
    threshold : float, optional
        Of two classes, predict the positive one from this probability up.
    class_weight : "balanced" or dict, optional
        How much the rows of each class count; "balanced" makes the classes count alike.
    formula : str, optional
        The target and the terms, among the columns of `x`: "y ~ a * b + log(c)".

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
    trace_ : Trace or None
        Every step, which prints as it is worked on a blackboard.
    memory_ : dict of ndarray
        What the optimiser remembers, with which `partial_fit` goes on.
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
        Inputs found redundant, as linear and logistic regression do.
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
        output: str = "softmax",
        loss: str = "cross_entropy",
        optimizer: str | None = None,
        learning_rate: float | None = None,
        momentum: float | None = None,
        penalty: float | None = None,
        batch_size: int | str = "auto",
        max_epochs: int | None = None,
        early_stopping: bool = False,
        validation_share: float = 0.1,
        standardize: bool | None = None,
        shuffle: bool | None = None,
        initial_weights: Any = None,
        trace: bool = False,
        seed: int = 0,
        positive: Any = None,
        threshold: float | None = None,
        class_weight: Any = None,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        scores = self._scores(block)
        if scores.shape[1] == 1:  # a sigmoid is the softmax of 0 and its score
            scores = np.column_stack([np.zeros(len(scores)), scores])
        if kind == "score":
            return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores
        return probabilities_of(scores) if kind == "prob" else scores.argmax(axis=1)


class MLPRegressor(Network, Regressor):
    """A fully connected network with one identity output, trained on squared error.

    Parameters
    ----------
    hidden : int or list of int, default 100
        The number of units in each hidden layer.
    activation : {"relu", "sigmoid", "tanh"}, default "relu"
        The hidden units' function.
    optimizer : {"adam", "sgd"}, optional
        How a gradient becomes a step; by default Adam.
    learning_rate : float, optional
        The size of a step; by default 0.001 for Adam and 0.01 for SGD.
    momentum : float, optional
        How much of its last step SGD keeps, by default 0.9; 0 is plain SGD.
    penalty : float, optional
        Adds penalty / 2 times the squared weights to the summed loss; by default 0.0001.
    batch_size : int, "auto" or "full", default "auto"
        Rows for each step. "auto" is an eighth of them, but from 16 to 200.
    max_epochs : int, optional
        Passes over the rows. By default until the loss levels off, but at most 200, or 2,000 steps
        for a table of fewer than eight batches.
    early_stopping : bool, default False
        Hold out some rows, and keep the weights that did best on them.
    validation_share : float, default 0.1
        The share of rows to hold out.
    standardize : bool, optional
        Give each column, and the target, mean 0 and standard deviation 1; on by default.
    shuffle : bool, optional
        Make new batches in each epoch; on by default.
    initial_weights : list of matrices, optional
        The start, laid out as `weights_`; by default it is random. They ask for the textbook run:
        plain SGD, with `momentum`, `penalty`, `standardize` and `shuffle` off unless set.
    trace : bool, default False
        Keep every step in `trace_`.
    seed : int, default 0
        Fixes the start, the shuffles and the rows held out.
    formula : str, optional
        The target and the terms, among the columns of `x`: "y ~ a * b + log(c)".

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
    trace_ : Trace or None
        Every step, which prints as it is worked on a blackboard.
    memory_ : dict of ndarray
        What the optimiser remembers, with which `partial_fit` goes on.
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
        Inputs found redundant, as linear and logistic regression do.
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
        optimizer: str | None = None,
        learning_rate: float | None = None,
        momentum: float | None = None,
        penalty: float | None = None,
        batch_size: int | str = "auto",
        max_epochs: int | None = None,
        early_stopping: bool = False,
        validation_share: float = 0.1,
        standardize: bool | None = None,
        shuffle: bool | None = None,
        initial_weights: Any = None,
        trace: bool = False,
        seed: int = 0,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        return self._scores(block)[:, 0] * self.plan_.target_scale + self.plan_.target_center

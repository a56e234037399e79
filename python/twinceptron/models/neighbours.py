"""Nearest neighbours as users hold it."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ..damage import expect
from ..errors import InputError
from ..learners.neighbours import vote
from ..numerics.blocks import each_block, rows_per_block
from ..numerics.nearest import Neighbours, Voters, find
from ..numerics.nearest_search import Search
from ..numerics.weighing import NO_WEIGHTS
from ..options import checked_option
from ..plan.applying import input_matrix
from ..plan.labels import class_numbers
from ..plan.making import Prepared
from ..plan.matrices import checked_matrix
from .base import OfRows
from .classifier import GivesProbabilities
from .estimator import takes_capital_x

NEIGHBOURS_AT_A_TIME = 2**21


class KNNClassifier(GivesProbabilities):
    """A vote of the k training rows that are nearest by Euclidean distance.

    Rows tied for the last places share them equally. A tied vote goes to the class with the
    nearer neighbour, and then to the first class.

    Parameters
    ----------
    k : int, optional
        How many neighbours vote. By default 5, but under half of the rows.
    weights : {"uniform", "distance"}, default "uniform"
        Equal votes, or votes of 1 / distance.
    standardize : bool, default True
        Measure each column in its standard deviations.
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
    rows_ : ndarray
        The training rows, in their own units.
    labels_ : ndarray
        Their places among `plan_.classes`.
    history_ : dict
        Empty, as there is no training.
    weighing_ : dict of ndarray
        Their "weights", if they have any, and their "places" among the rows given, if any of weight
        0 were left out.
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
    >>> KNNClassifier(k=2).fit([[0], [3]], ["a", "b"]).predict([[2]])
    array(['b'], dtype='<U1')
    """

    kind = "knn_classifier"

    rows_: np.ndarray  # the training rows, in their own units
    labels_: np.ndarray  # their class numbers, from 0
    weighing_: dict[str, Any]

    def __init__(
        self,
        *,
        k: int | None = None,
        weights: str = "uniform",
        standardize: bool = True,
        positive: Any = None,
        threshold: float | None = None,
        class_weight: Any = None,
        formula: str | None = None,
    ) -> None:
        self._keep_options(locals())

    @takes_capital_x
    def kneighbors(self, x: Any, k: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Find each row's nearest training rows.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        k : int, optional
            How many; by default the model's own.

        Returns
        -------
        distances, rows : ndarray
            For each row, the nearest first. Training rows are counted from 0.
        """
        found = self._find(self._inputs(x), k)
        places = self.weighing_.get("places")
        rows = found.rows if places is None else places[found.rows]
        return np.sqrt(found.squared_distances), rows

    @takes_capital_x
    def accuracy_by_k(self, x: Any, y: Any, max_k: int | None = None) -> np.ndarray:
        """The accuracy on some rows for every k, from a single search.

        Parameters
        ----------
        x : list, array, dict or data frame
            The rows. Named columns are found by name, and others by position.
        y : array-like
            A label, or a regression's number, for each row.
        max_k : int, optional
            The largest; by default the model's own.

        Returns
        -------
        ndarray
            For k = 1, 2, ... `max_k`.
        """
        queries, max_k = (
            self._inputs(x),
            self._checked_k(self.options_["k"] if max_k is None else max_k),
        )
        truth, right = class_numbers(y, len(queries), self._classes, strict=False), np.zeros(max_k)
        for rows in self._parts(len(queries), max_k):
            found = self._find(queries[rows], max_k)
            right += [np.sum(self._vote(found, k + 1)[0] == truth[rows]) for k in range(max_k)]
        return right / len(queries)

    def for_each_value(self, x: Any, ks: list[int]) -> list[np.ndarray]:
        """`classes_and_scores` for each of some values of k, from a single search."""
        queries, most = input_matrix(self.plan_, x, []), self._checked_k(max(ks))
        founds = (self._find(queries[rows], most) for rows in self._parts(len(queries), most))
        parts = [[np.column_stack(self._vote(found, k)) for k in ks] for found in founds]
        return list(map(np.concatenate, zip(*parts, strict=True)))

    def _fit(self, rows: Prepared) -> None:
        self.rows_, self.labels_ = rows.x if rows.is_copy else rows.x.copy(), rows.y.copy()
        self.weighing_ = {"weights": rows.row_weights} if len(rows.row_weights) else {}
        self.weighing_ |= {} if rows.places is None else {"places": rows.places}
        k = self.options_["k"] = self._checked_k(
            self.options_["k"] or min(5, max(1, (self.n_rows_ - 1) // 2))
        )
        self.n_iter_, self.converged_ = 1, True
        self.stop_reason_ = (
            f"there is nothing to train: the rows are kept, and the nearest {k} vote"
        )

    def _checked_k(self, k: int) -> int:
        if checked_option("k", k) > self.n_rows_:
            raise InputError(f"k is {k}, but there are only {self.n_rows_} training rows")
        return int(k)

    def _by_blocks(self, function: OfRows, inputs: Any) -> Iterator[np.ndarray]:
        queries = checked_matrix(inputs, self.input_names_)[0]  # the search does its own scaling
        return (function(queries[rows]) for rows in self._parts(len(queries), self.options_["k"]))

    def _parts(self, queries: int, k: int) -> list[slice]:
        """Runs of queries few enough to hold all their neighbours."""
        size = max(1, NEIGHBOURS_AT_A_TIME // (k + len(self.classes_)))
        return [slice(start, start + size) for start in range(0, queries, size)]

    def _output(self, block: np.ndarray, kind: str) -> np.ndarray:
        winners, shares = self._vote(self._find(block))
        return winners if kind == "class" else shares

    def _class_and_scores(self, block: np.ndarray) -> np.ndarray:
        return np.column_stack(self._vote(self._find(block)))  # from one search

    def _find(self, queries: np.ndarray, k: int | None = None) -> Neighbours:
        k = self.options_["k"] if k is None else self._checked_k(k)
        return find(_search_of(self), self._voters(), queries, k)

    def _voters(self) -> Voters:
        return Voters(self.labels_, len(self.classes_), self.weighing_.get("weights", NO_WEIGHTS))

    def _vote(self, found: Neighbours, k: int | None = None) -> list[np.ndarray]:
        by_distance, k = self.options_["weights"] == "distance", k or self.options_["k"]

        def count(rows: slice) -> tuple[np.ndarray, np.ndarray]:
            return vote(Neighbours(*(part[rows] for part in found)), self._voters(), k, by_distance)

        size = rows_per_block(8 * (found.rows.shape[1] + len(self.classes_)))
        parts = each_block(count, len(found.rows), size)
        winners, shares = (np.concatenate(part) for part in zip(*parts, strict=True))
        threshold = self.options_["threshold"]
        return [shares[:, 1] >= threshold if threshold else winners, shares]

    def _learned(self) -> list[Any]:
        return [self.rows_, self.labels_, self.options_["k"], self.weighing_.get("weights")]

    def _restore(self, arrays: dict[str, Any]) -> None:
        super()._restore(arrays)
        expect(np.isin(self.labels_, range(len(self.classes_))).all(), "array labels")
        expect((self._voters().row_weights > 0).all(), "array weighing.weights")
        expect(self.options_["k"] in range(1, self.n_rows_ + 1), "k")


# Indexes are kept apart from their models, so that predicting leaves a model as it was.
_searches: WeakKeyDictionary[KNNClassifier, Search] = WeakKeyDictionary()


def _search_of(model: KNNClassifier) -> Search:
    if model not in _searches or _searches[model].x is not model.rows_:
        scale = np.ones(model.rows_.shape[1]) if model.plan_.scale is None else model.plan_.scale
        _searches[model] = Search(model.rows_, scale)
    return _searches[model]

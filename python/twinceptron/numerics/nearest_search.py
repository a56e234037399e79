"""The defined distance between rows, and the fast searches that propose the nearest ones.

A search may round as it likes. With its candidates it returns a floor: a squared distance
that no other row can be under. nearest.py widens the search until the floor proves it right.
"""

import copy
from collections.abc import Callable

import numpy as np

from .blocks import rows_per_block
from .compiler import compiled_as, kernel
from .jobs import run
from .moments import offsets, standardize
from .nearest_product import ProductIndex
from .nearest_tree import TreeIndex, is_worth_planting

MOST_TREE_COLUMNS = 5  # beyond this a k-d tree is slower than a matrix product

Proposer = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


class Search:
    """Training rows, and the scale by which each column's differences are divided."""

    def __init__(self, x: np.ndarray, scale: np.ndarray) -> None:
        self.x, self.scale = x, scale
        self.center = offsets(x)
        self.uses_tree = False
        self._indexes: dict[tuple[bool, bool], TreeIndex | ProductIndex] = {}

    def suited_to(self, queries: int) -> "Search":
        """The search for so many queries. A tree is no use until it has been compiled."""
        if self.x.shape[1] > MOST_TREE_COLUMNS or not is_worth_planting(queries * len(self.x)):
            return self
        with_tree = copy.copy(self)
        with_tree.uses_tree = True
        return with_tree

    def squared_distances(self, queries: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """From each query to each of its `rows`: the one distance that decides."""
        distances = run(_squared_distances, queries, self.x, rows, self.scale)
        return np.minimum(distances, 2.0**1023, out=distances)  # so that 1 / it is not 0

    def proposer(self, count: int, queries: int, careful: bool) -> Proposer:
        """A function from queries to `count` candidate rows each, and the floor under the rest.

        A `careful` one works in double precision throughout.
        """
        if count == len(self.x):
            return lambda queries: (np.tile(np.arange(count), (len(queries), 1)), np.array(np.inf))
        index = self._index(careful or self.uses_tree)
        nearest = index.searcher(queries)

        def propose(queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            with np.errstate(all="ignore"):  # an overflow gives a floor that proves nothing
                rows, floor = nearest(self._points(queries), count)
            return rows, np.where(np.isfinite(floor), floor, 0.0)

        return propose

    def _points(self, rows: np.ndarray) -> np.ndarray:
        return standardize(rows, self.center, self.scale)

    def _index(self, careful: bool) -> TreeIndex | ProductIndex:
        if (key := (careful, self.uses_tree)) not in self._indexes:
            self._indexes[key] = (
                TreeIndex(self._points(self.x))
                if self.uses_tree
                else ProductIndex(self.x, self._points, np.float64 if careful else np.float32)
            )
        return self._indexes[key]


@kernel
def _measure_each(
    queries: np.ndarray, x: np.ndarray, rows: np.ndarray, scale: np.ndarray
) -> np.ndarray:
    distances = np.empty(rows.shape)
    for query in range(len(rows)):
        for place in range(rows.shape[1]):
            row, distance = rows[query, place], 0.0
            for column in range(x.shape[1]):
                # Subtracting before scaling keeps rows at equal distances exactly tied.
                gap = (queries[query, column] - x[row, column]) / scale[column]
                distance += gap * gap
            distances[query, place] = distance
    return distances


@compiled_as(_measure_each)
def _squared_distances(
    queries: np.ndarray, x: np.ndarray, rows: np.ndarray, scale: np.ndarray
) -> np.ndarray:
    distances, size = np.empty(rows.shape), rows_per_block(rows.shape[1] * x.shape[1])
    for start in range(0, len(rows), size):
        some = slice(start, start + size)
        gaps = (queries[some, None] - x[rows[some]]) / scale
        distances[some] = (gaps * gaps).cumsum(axis=2)[:, :, -1]
    return distances

"""Proposes neighbours by a k-d tree: boxes halved along their longest side until few points remain.

SciPy's tree takes twice as long, and on many equal rows its time grows with their square.
"""

from collections.abc import Callable

import numpy as np

from .compiler import compile_kernel, inline_kernel
from .jobs import is_worth_compiling
from .shortlist import admit

POINTS_PER_LEAF = 24
# A node is a run of points, the column that splits it, and the first of its two children.
START, STOP, COLUMN, CHILD = range(4)
LEAF, ALL_EQUAL = -1, -2  # in place of a column
SECONDS_PER_PAIR = 2e-9  # that a search by products takes in numpy


def is_worth_planting(pairs: int) -> bool:
    """Whether a tree repays compiling, when the other way is to measure so many pairs of rows."""
    return is_worth_compiling(_search, pairs * SECONDS_PER_PAIR / 2)  # building it costs as much


class TreeIndex:
    """The training points, rearranged so that each node's lie together."""

    def __init__(self, points: np.ndarray) -> None:
        self.points, self.rows = points, np.arange(len(points))
        self.nodes, self.splits = (
            np.empty((2 * len(points), 4), np.int64),
            np.empty(2 * len(points)),
        )
        size = compile_kernel(_build)(points, self.rows, self.nodes, self.splits)
        self.nodes, self.splits = self.nodes[:size].copy(), self.splits[:size].copy()

    def searcher(self, queries: int) -> Callable:
        """`nearest`, whatever the number of queries."""
        return self.nearest

    def nearest(self, points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """`count` rows for each point, and a floor under the squared distance to any other."""
        places, lowest = (
            np.zeros((len(points), count), np.int64),
            np.full((len(points), count), np.inf),
        )
        pending, bounds = np.empty(len(self.nodes), np.int64), np.empty(len(self.nodes))
        tree = self.points, self.nodes, self.splits
        compile_kernel(_search)(points, *tree, places, lowest, pending, bounds)
        farthest = np.sqrt(lowest[:, 0])
        slack = 2.0**-40 * (farthest + np.einsum("ij->i", np.abs(points))) + 2.0**-500
        return self.rows[places], np.maximum(farthest - slack, 0) ** 2


@inline_kernel
def _build(points: np.ndarray, rows: np.ndarray, nodes: np.ndarray, splits: np.ndarray) -> int:
    nodes[0, START], nodes[0, STOP] = 0, len(points)
    node, size = 0, 1
    while node < size:
        start, stop = nodes[node, START], nodes[node, STOP]
        nodes[node, COLUMN] = LEAF
        if stop - start > POINTS_PER_LEAF:
            nodes[node, COLUMN], splits[node] = _longest_side(points[start:stop])
        if nodes[node, COLUMN] >= 0:
            below = _partition(
                points[start:stop], rows[start:stop], nodes[node, COLUMN], splits[node]
            )
            nodes[node, CHILD] = size
            nodes[size, START], nodes[size, STOP] = start, start + below
            nodes[size + 1, START], nodes[size + 1, STOP] = start + below, stop
            size += 2
        node += 1
    return size


@inline_kernel
def _longest_side(points: np.ndarray) -> tuple[int, float]:
    """The column with the widest range, and a value with points on both sides of it."""
    widest, width, split = ALL_EQUAL, 0.0, 0.0
    for column in range(points.shape[1]):
        low = high = points[0, column]
        for at in range(len(points)):
            low, high = min(low, points[at, column]), max(high, points[at, column])
        if high - low > width:
            middle = (low + high) / 2
            widest, width, split = column, high - low, middle if middle < high else low
    return widest, split


@inline_kernel
def _partition(points: np.ndarray, rows: np.ndarray, column: int, split: float) -> np.int64:
    """Move the points up to `split` to the front, and count them. Always swapping beats an `if`."""
    below = np.uint64(0)
    for at in range(len(points)):
        belongs = points[at, column] <= split
        for other in range(points.shape[1]):
            points[at, other], points[below, other] = points[below, other], points[at, other]
        rows[at], rows[below] = rows[below], rows[at]
        below += np.uint64(belongs)
    return np.int64(below)


@inline_kernel
def _search(
    queries: np.ndarray,
    points: np.ndarray,
    nodes: np.ndarray,
    splits: np.ndarray,
    places: np.ndarray,
    lowest: np.ndarray,
    pending: np.ndarray,
    bounds: np.ndarray,
) -> None:
    """Go down to the query's own leaf, then back to each box that could hold a nearer point."""
    for query in range(len(queries)):
        pending[0], bounds[0], waiting, limit = 0, 0.0, 1, np.inf
        while waiting:
            waiting -= 1
            node, bound = pending[waiting], bounds[waiting]
            if bound >= limit:
                continue
            while nodes[node, COLUMN] >= 0:
                gap, child = queries[query, nodes[node, COLUMN]] - splits[node], nodes[node, CHILD]
                pending[waiting], bounds[waiting] = child + (gap <= 0), max(bound, gap * gap)
                node, waiting = child + (gap > 0), waiting + 1
            start, stop = nodes[node, START], nodes[node, STOP]
            if nodes[node, COLUMN] == ALL_EQUAL:
                stop = min(stop, start + lowest.shape[1])
            for place in range(start, stop):
                distance = 0.0
                for column in range(points.shape[1]):
                    gap = queries[query, column] - points[np.uint64(place), column]
                    distance += gap * gap
                if distance < limit:
                    limit = admit(lowest, places, query, distance, place)

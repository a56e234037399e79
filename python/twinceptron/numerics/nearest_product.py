"""Proposes neighbours by matrix products: (q, 1) times (-2 p, |p|²) is |q - p|² - |q|²."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .compiler import compiled_as, inline_kernel, kernel
from .jobs import Job
from .shortlist import admit
from .sizes import power_of_two_above

ROWS_PER_TILE = 1024
ROWS_PER_GLANCE = 32
TILES_AT_A_TIME = 4
LARGEST_SQUARE = 2.0**100  # single precision has room for this, and for its inverse
LARGE_PRIME = 2_654_435_761


class ProductIndex:
    """The training points, as tiles that fit in the cache."""

    def __init__(
        self, x: np.ndarray, points_of: Callable[[np.ndarray], np.ndarray], precision: type
    ) -> None:
        # In a sorted table row after row would be the nearest yet, so the rows are scattered.
        self.rows = np.arange(len(x)) * LARGE_PRIME % len(x)
        self.unit = float(power_of_two_above(np.abs(points_of(x[self.rows[:100]])).max() or 1.0))
        # A bound on the product's rounding error, as a share of |q|² + |p|².
        self.slack = 2 * (x.shape[1] + 8) * float(np.finfo(precision).eps)
        size = min(ROWS_PER_TILE, -(-len(x) // ROWS_PER_GLANCE) * ROWS_PER_GLANCE)
        starts = range(0, len(x), size)
        self.tiles: np.ndarray = np.zeros((len(starts), x.shape[1] + 1, size), precision)
        self.tiles[-1, -1] = np.finfo(precision).max  # the padding is never near
        for tile, start in zip(self.tiles, starts, strict=True):
            points = points_of(x.take(self.rows[start : start + size], axis=0)) / self.unit
            squares = self._short_squares(points)
            if not squares.max() < LARGEST_SQUARE:
                self.unit = np.nan  # no floor will hold
                break
            tile[:-1, : len(points)], tile[-1, : len(points)] = -2 * points.T, squares

    def searcher(self, queries: int) -> Callable:
        """`nearest`, for block after block of so many queries."""
        return partial(self._nearest, Job(_lowest, queries))

    def _nearest(self, job: Job, points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """`count` rows for each point, and a floor under the squared distance to any other."""
        points = points / self.unit
        extended = np.ones((len(points), points.shape[1] + 1), dtype=self.tiles.dtype)
        extended[:, :-1] = points
        places, worst = job.run(len(points), extended, self.tiles, count)
        squares = self._short_squares(points)
        floor = (worst + squares - 1 / LARGEST_SQUARE) * self.unit * self.unit
        return self.rows.take(places, mode="clip"), np.where(squares < LARGEST_SQUARE, floor, 0.0)

    def _short_squares(self, points: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", points, points) * (1 - self.slack)


@kernel
def _admit_each(
    queries: np.ndarray, tiles: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    places = np.zeros((len(queries), count), dtype=np.int64)
    lowest = np.full((len(queries), count), np.inf, dtype=tiles.dtype)
    size = tiles.shape[2]
    products = np.empty((len(queries), size), dtype=tiles.dtype)
    for tile in range(len(tiles)):
        np.dot(queries, tiles[tile], products)
        for query in range(len(queries)):
            limit = lowest[query, 0]
            if not _any_below(products, query, 0, size, limit):
                continue
            for start in range(0, size, ROWS_PER_GLANCE):
                if not _any_below(products, query, start, ROWS_PER_GLANCE, limit):
                    continue
                for at in range(start, start + ROWS_PER_GLANCE):
                    if products[query, at] < limit:
                        place = tile * size + at
                        limit = admit(lowest, places, query, products[query, at], place)
    return places, lowest[:, 0]


@compiled_as(_admit_each)
def _lowest(queries: np.ndarray, tiles: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each query, where its `count` lowest products are, and the highest of those."""
    places = np.zeros((len(queries), count), dtype=np.int64)
    lowest = np.full((len(queries), count), np.inf, dtype=tiles.dtype)
    for start in range(0, len(tiles), TILES_AT_A_TIME):
        values = np.hstack([lowest, *(queries @ tiles[start : start + TILES_AT_A_TIME])])
        best = values.argpartition(count - 1, axis=1)[:, :count]
        kept = np.take_along_axis(places, np.minimum(best, count - 1), axis=1)
        places = np.where(best < count, kept, start * ROWS_PER_TILE + best - count)
        lowest = np.take_along_axis(values, best, axis=1)
    return places, lowest[:, -1]


@inline_kernel
def _any_below(products: np.ndarray, query: int, start: int, count: int, limit: float) -> bool:
    found = False
    for offset in range(count):  # no early exit, so that the loop can use SIMD
        found |= products[query, np.uint64(start + offset)] < limit
    return found

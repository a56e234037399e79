"""The random numbers that R draws after `set.seed`, and shuffles and normals made of them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from .blocks import rows_per_block
from .elementary import log


@lru_cache(maxsize=64)
def _twister_key(seed: int) -> tuple[int, ...]:
    """R fills the Mersenne Twister from a congruential generator, less its first 51 values."""
    values = []
    for _ in range(51 + 624):
        seed = (69069 * seed + 1) % 2**32
        values.append(seed)
    return tuple(values[51:])


class Generator:
    """A private stream of random numbers. It neither reads nor moves numpy's global one.

    >>> Generator(1).uniform(2).round(7)  # R: set.seed(1); runif(2)
    array([0.2655087, 0.3721239])
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._twister: np.random.MT19937 | None = None

    def _words(self, count: int) -> np.ndarray:
        if self._twister is None:  # a textbook run draws nothing, and need not pay for this
            self._twister = np.random.MT19937(0)
            key: Any = _twister_key(self._seed)
            self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}
        return self._twister.random_raw(count)

    def uniform(self, count: int) -> np.ndarray:
        """Numbers from 0 up to, but not including, 1."""
        return self._words(count) / 2**32

    def normal(self, count: int) -> np.ndarray:
        """Standard normal numbers, by Marsaglia's polar method."""
        values = np.empty(0)
        while len(values) < count:
            u, v = (2 * self.uniform(2 * count) - 1).reshape(2, count)
            square = u * u + v * v
            inside = (square > 0) & (square < 1)
            u, square = u[inside], square[inside]
            values = np.concatenate([values, u * np.sqrt(-2 * log(square) / square)])
        return values[:count]

    def permutation(self, count: int) -> np.ndarray:
        """0 .. count - 1 in the order that sorts as many uniform numbers."""
        return self.permutations(1, count)[0]

    def permutations(self, times: int, count: int) -> np.ndarray:
        """Successive permutations, one a row."""
        # With its position in its low half every key is unique, so the fastest sort is stable.
        keys = self._words(times * count).reshape(times, count)
        keys <<= 32
        keys |= np.arange(count, dtype=np.uint64)
        keys.sort()
        keys &= 2**32 - 1
        return keys.view(np.int64)


def row_orders(
    rows: int, epochs: int, generator: Generator | None, width: int = 1
) -> Iterator[np.ndarray]:
    """Each epoch's order of rows, shuffled if there is a generator, several epochs at a time.

    The groups start small, as training may stop early, and stay small for wide rows.
    """
    times, in_order = max(1, 512 // rows), np.arange(rows)[None]
    while epochs > 0:
        times = min(times, epochs, rows_per_block(rows * (1 + width // 256)))
        if generator is not None:
            yield generator.permutations(times, rows)
        else:
            yield in_order if times == 1 else in_order.repeat(times, axis=0)
        epochs -= times
        times *= 2

"""Made-up rows of two classes, in the usual shapes."""

import numpy as np

from ..errors import InputError
from ..numerics.elementary import cos_and_sin
from ..numerics.random import Generator
from ..options import checked_option

SHAPES = ("moons", "circles", "spirals", "blobs", "xor")
MOST_ROWS = 10_000_000


def make_data(
    shape: str, rows: int = 200, noise: float = 0.1, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Draw points of two classes, the same as R draws. Without noise the classes do not overlap.

    Parameters
    ----------
    shape : {"moons", "circles", "spirals", "blobs", "xor"}
        How the classes lie. Only blobs can be divided by a line.
    rows : int, default 200
        How many points, half of each class, in random order.
    noise : float, default 0.1
        The standard deviation of what is added to each coordinate. The shapes are 2 to 4 across.
    seed : int, default 0
        Fixes the draw.

    Returns
    -------
    x, y : ndarray
        Two columns of inputs, and labels of 0 and 1.

    Examples
    --------
    >>> x, y = make_data("moons", rows=50)
    >>> x.shape, int(y.sum())
    ((50, 2), 25)
    """
    if shape not in SHAPES:
        raise InputError(f"shape must be one of {', '.join(SHAPES)}")
    if not (isinstance(rows, int | float | np.number) and 2 <= rows <= MOST_ROWS and rows % 1 == 0):
        raise InputError(f"rows must be a whole number from 2 to {MOST_ROWS:,}")
    if not (isinstance(noise, int | float | np.number) and 0 <= noise <= 1000):
        raise InputError("noise must be a number from 0 to 1,000")
    generator, rows = Generator(checked_option("seed", seed)), int(rows)
    labels = generator.permutation(rows) % 2
    points = _on_shape(shape, 2.0 * labels - 1, generator.uniform(rows), generator.uniform(rows))
    jitter = noise * generator.normal(2 * rows).reshape(2, rows)
    return np.column_stack(points + jitter) + 0.0, labels


def _on_shape(shape: str, side: np.ndarray, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """The coordinates for classes on `side` -1 or 1, from uniform numbers `u` and `v`."""
    if shape == "xor":
        across = np.where(u < 0.5, -0.1 - 2 * u, 2 * u - 0.9)
        return np.array([across, -side * np.sign(across) * (0.1 + v)])
    if shape == "moons":
        cos, sin = cos_and_sin(u / 2)
        return np.array([side * (0.5 - cos), side * (0.25 - sin)])
    if shape == "spirals":
        along = np.sqrt(u)  # so that the points are evenly spread along an arm
        return side * (0.2 + 1.8 * along) * np.array(cos_and_sin(1.5 * along))
    circle = np.array(cos_and_sin(u))
    return (
        (0.75 - side / 4) * circle if shape == "circles" else side / 2 + 0.6 * np.sqrt(v) * circle
    )

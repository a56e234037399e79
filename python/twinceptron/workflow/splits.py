"""Seeded splits that keep each class's share, the same as in R."""

import numpy as np

from ..errors import InputError
from ..numerics.random import Generator
from ..plan.labels import as_labels
from .examples import Examples

USUAL_TEST_SIZE = 0.2
FEWEST_ROWS_TO_SPLIT = 20  # a truth table needs every one of its rows


def shuffled_by_class(examples: Examples, seed: int) -> list[np.ndarray]:
    """Each class's rows in random order. A regression has one class."""
    order = Generator(seed).permutation(len(examples.targets))
    if examples.classes is None:
        return [order]
    # The order that a user gives the classes must not change the folds.
    places = as_labels(examples.classes, len(examples.classes)).numbers
    labels = places.astype(np.int16)[examples.targets[order]]  # which numpy sorts in linear time
    return np.split(order[np.argsort(labels, kind="stable")], np.bincount(labels).cumsum()[:-1])


def held_out(examples: Examples, test_size: float | None, seed: int) -> np.ndarray:
    """Which rows are for testing: that share of each class, but never the whole of one."""
    if test_size is None:
        test_size = USUAL_TEST_SIZE if len(examples.targets) >= FEWEST_ROWS_TO_SPLIT else 0
    if not (isinstance(test_size, int | float | np.number) and 0 <= test_size < 1):
        raise InputError("--test-size must be a share from 0 up to, but not including, 1.")
    is_test = np.zeros(len(examples.targets), dtype=bool)
    for rows in shuffled_by_class(examples, seed) if test_size else []:
        is_test[rows[: min(int(test_size * len(rows) + 0.5), len(rows) - 1)]] = True
    return is_test


def fold_numbers(examples: Examples, folds: int, seed: int) -> np.ndarray:
    """Each row's fold, from 0, dealt out like cards, one class after another."""
    rows = len(examples.targets)
    if not (isinstance(folds, int | float | np.number) and 2 <= folds <= rows and folds % 1 == 0):
        raise InputError(f"--folds must be a whole number from 2 to the number of rows, {rows}.")
    numbers = np.empty(rows, dtype=int)
    numbers[np.concatenate(shuffled_by_class(examples, seed))] = np.arange(rows) % int(folds)
    return numbers

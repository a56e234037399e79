"""How near some predictions are to the truth, by scikit-learn's conventions.

Classes are numbered from 0, and of two the second is the positive one. With more, precision,
recall, F1 and AUC are means over the classes. Each row counts as much as its weight. A measure that
the rows cannot give is None.
"""

import math
from typing import Any

import numpy as np

from ..numerics.elementary import log
from ..numerics.rows import row_totals
from ..numerics.sums import column_totals, total

Measures = dict[str, float | None]
LEAST_CHANCE = 2.0**-52  # so that one confident miss does not make the log loss infinite


def mean(values: np.ndarray, weights: np.ndarray) -> float:
    """Weighted."""
    return total(values * weights) / total(weights)


def of_numbers(truth: np.ndarray, predicted: Any, weights: np.ndarray) -> Measures:
    """RMSE, MAE and R²."""
    misses = truth - predicted
    return {
        "rmse": math.sqrt(mean(misses * misses, weights)),
        "mae": mean(np.abs(misses), weights),
        "r2": r_squared(truth, total(misses * misses * weights), weights),
    }


def r_squared(truth: np.ndarray, squared_error: float, weights: np.ndarray) -> float | None:
    """The share of the truth's variance that is explained, given the sum of squared misses."""
    spread = truth - mean(truth, weights)
    variation = total(spread * spread * weights)
    return 1 - squared_error / variation if truth.min() < truth.max() and variation else None


def confusion_matrix(truth: np.ndarray, guesses: Any, classes: int, weights: Any) -> np.ndarray:
    """Counts, with a row for each true class and a column for each predicted one."""
    return np.bincount(truth * classes + guesses, weights, classes**2).reshape(classes, classes)


def of_classes(confusion: np.ndarray) -> Measures:
    """A precision or a recall of no rows is 0."""
    right, true, said = confusion.diagonal(), row_totals(confusion), column_totals(confusion)
    chosen = np.array([False, True]) if len(right) == 2 else true + said > 0

    def average(parts: np.ndarray, wholes: np.ndarray, among: np.ndarray) -> float:
        return total((parts / np.where(wholes > 0, wholes, 1))[among]) / int(among.sum())

    return {
        "accuracy": total(right) / total(true),
        "balanced_accuracy": average(right, true, true > 0),
        "precision": average(right, said, chosen),
        "recall": average(right, true, chosen),
        "f1": average(2 * right, true + said, chosen),
    }


def above_each_cut(is_positive: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The positive rows, and the negative ones, that reach each distinct score, from the top."""
    order = np.argsort(-scores, kind="stable")
    ends = np.append(np.diff(scores[order]) != 0, True)
    sides = (weights * is_positive)[order], (weights * ~is_positive)[order]
    return np.array([np.append(0.0, side.cumsum()[ends]) for side in sides])


def auc(truth: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> float | None:
    """The area under the ROC curve: how often a positive outscores a negative. A tie is half."""
    areas = []
    for own in [1] if scores.shape[1] == 2 else range(scores.shape[1]):
        hits, alarms = above_each_cut(truth == own, scores[:, own], weights)
        if hits[-1] and alarms[-1]:
            areas.append(
                total(np.diff(alarms) * (hits[1:] + hits[:-1])) / (2 * hits[-1] * alarms[-1])
            )
    return float(total(np.array(areas)) / len(areas)) if areas else None


def of_chances(truth: np.ndarray, chances: np.ndarray, weights: np.ndarray) -> Measures:
    """The log loss and Brier's score."""
    own = np.clip(chances[np.arange(len(truth)), truth], LEAST_CHANCE, 1 - LEAST_CHANCE)
    misses = chances - (truth[:, None] == np.arange(chances.shape[1]))
    misses = misses[:, 1:] if chances.shape[1] == 2 else misses
    return {
        "log_loss": mean(-log(own), weights),
        "brier": mean(row_totals(misses * misses), weights),
    }

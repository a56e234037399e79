"""How much each training row counts: its own weight, times that of its class."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.sums import total
from ..numerics.weighing import NO_WEIGHTS, spelled_out
from ..options import limit
from .labels import find_level
from .values import Categories, as_values


def as_row_weights(sample_weight: Any, rows: int) -> np.ndarray:
    """A user's weights, checked."""
    if sample_weight is None:
        return NO_WEIGHTS
    weights = as_values(sample_weight, "sample_weight")
    if isinstance(weights, Categories) or len(weights) != rows:
        raise InputError(f"sample_weight must be a number for each of the {rows} rows")
    if not (usable := (weights >= 0) & (weights <= float(limit("weight")))).all():
        raise InputError(
            f"sample_weight is missing, negative or huge in row {int(usable.argmin()) + 1}"
        )
    if not weights.any():
        raise InputError("every sample_weight is zero")
    return weights.astype(np.float64)


def with_class_weights(
    row_weights: np.ndarray, class_weight: Any, labels: np.ndarray, names: list[str]
) -> np.ndarray:
    """Balanced weights give each class an equal part of the whole, as in scikit-learn."""
    if class_weight is None:
        return row_weights
    row_weights = spelled_out(row_weights, len(labels))
    if class_weight == "balanced":
        sums = np.bincount(labels, row_weights, len(names))
        return row_weights * (total(sums) / (len(names) * sums[labels]))
    of_classes = np.ones(len(names))
    for label, weight in class_weight.items():
        of_classes[find_level("A class in class_weight", label, names)] = weight
    return row_weights * of_classes[labels]

"""How well a model does on some of the examples."""

import math
from typing import Any

import numpy as np

from ..models.measures import r_squared, squared_misses
from ..numerics.sums import total
from .examples import Examples


def usual_target(examples: Examples, rows: np.ndarray | slice) -> Any:
    """The best guess without features: the largest class of these rows, or their mean."""
    targets = examples.targets[rows]
    return (
        total(targets) / len(targets) if examples.classes is None else np.bincount(targets).argmax()
    )


def measure(
    examples: Examples, rows: np.ndarray | slice, predicted: Any
) -> dict[str, float | None]:
    """Accuracy, or RMSE and R². A measure that these rows cannot give is None."""
    truth = examples.targets[rows]
    if examples.classes is not None:
        return {"accuracy": int((truth == predicted).sum()) / len(truth) if len(truth) else None}
    if not len(truth):
        return {"rmse": None, "r2": None}
    misses = squared_misses(truth, predicted)
    return {"rmse": math.sqrt(misses / len(truth)), "r2": r_squared(truth, misses)}


def confusion_matrix(truth: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """Counts, with a row for each true class and a column for each predicted one."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)

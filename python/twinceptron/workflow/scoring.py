"""How well a model does on some of the examples.

Its `predicted` matrix has a line for each row: the number, or else the class's number followed by
each class's probability or score.
"""

from typing import Any

import numpy as np

from ..errors import InputError
from ..learners import measures
from ..learners.measures import Measures
from ..packaged import read_json
from ..text import number_text
from .examples import Examples

MEASURES = read_json("measures.json")


def measure_names(task: str) -> list[str]:
    """Those of a task, the usual one first."""
    return [name for name, entry in MEASURES.items() if entry["task"] == task]


def checked_metric(metric: str | None, task: str) -> str:
    """The name of a measure that suits the task; by default the usual one."""
    if metric not in (None, *measure_names(task)):
        raise InputError(f"For {task}, --metric must be one of {', '.join(measure_names(task))}.")
    return metric or measure_names(task)[0]


def goodness(metric: str, value: float) -> float:
    """Larger for a better value."""
    return -value if "is_loss" in MEASURES[metric] else value


def score_text(measure: str, value: float | None) -> str:
    """Shares get four decimals. An error is in the target's units, of any size."""
    if value is None:
        return ""
    return number_text(value) if "has_units" in MEASURES[measure] else f"{value:.4f}"


def measured(
    truth: np.ndarray, predicted: np.ndarray, classes: int, has_chances: bool, weights: np.ndarray
) -> Measures:
    """Every measure of the task. There are no `classes` in a regression."""
    found: Measures = dict.fromkeys(measure_names("classification" if classes else "regression"))
    if not len(truth):
        return found
    if not classes:
        return measures.of_numbers(truth, predicted[:, 0], weights)
    guesses, scores = predicted[:, 0].astype(np.intp), predicted[:, 1:]
    found |= measures.of_classes(measures.confusion_matrix(truth, guesses, classes, weights))
    if scores.size:
        found["auc"] = measures.auc(truth, scores, weights)
        found |= measures.of_chances(truth, scores, weights) if has_chances else {}
    return found


def measure(examples: Examples, rows: Any, predicted: np.ndarray, has_chances: bool) -> Measures:
    """Of some `rows`, given what is `predicted` for all."""
    classes = 0 if examples.classes is None else len(examples.classes)
    weights = examples.row_weights(rows)
    return measured(examples.targets[rows], predicted[rows], classes, has_chances, weights)


def baseline(examples: Examples, known: Any, rows: Any) -> Measures:
    """Of the best guess without features: the largest class of the `known` rows, or their mean."""
    targets, weights = examples.targets[known], examples.row_weights(known)
    if examples.classes is None:
        line = [measures.mean(targets, weights)]
    else:
        counts = np.bincount(targets, weights, len(examples.classes))
        line = [
            int(counts.argmax()),
            *(counts / measures.total(counts))[: ranked_classes(len(counts))],
        ]
    return measure(examples, rows, np.broadcast_to(line, (len(examples.targets), len(line))), True)


def ranked_classes(count: int) -> int:
    """With very many classes, each row's scores would take more room than the table."""
    return count if count <= 100 else 0

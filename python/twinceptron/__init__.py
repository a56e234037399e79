"""The first classifiers that people learn, with the same bits as their twins in R.

>>> from twinceptron import Perceptron
>>> Perceptron().fit([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 0, 0, 1]).predict([[1, 1]])
array([1])
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

# Each name is imported on first use, so that a small job starts quickly.
_HOMES = {
    "InputError": "errors",
    "DivergenceError": "errors",
    "Note": "errors",
    "activation": "learners.named_activations",
    "gate_data": "models.gates",
    "train_gate": "models.gates",
    "Perceptron": "models.perceptron",
    "LinearRegression": "models.least_squares",
    "LogisticRegression": "models.logistic",
    "KNNClassifier": "models.neighbours",
    "MLPClassifier": "models.mlp",
    "MLPRegressor": "models.mlp",
    "anova": "models.anova",
    "diagnose": "diagnosis.diagnosing",
    "exercise": "exercises.setting",
    "mark": "exercises.marking",
    "parity": "crosscheck.checking",
    "compare_models": "crosscheck.saved",
    "write_table": "tables.writing",
    "read_table": "tables.source",
    "train": "workflow.training",
    "compare": "workflow.training",
    "evaluate_model": "workflow.evaluating",
    "tune_model": "workflow.tuning",
    "predict_table": "workflow.predicting",
    "load": "workflow.loading",
    "plot_data": "plots.regions",
    "plot_regions": "plots.regions",
    "plot_boundaries": "plots.boundaries",
    "plot_history": "plots.curves",
    "plot_cost": "plots.cost",
    "plot_accuracy_by_k": "plots.curves",
    "plot_confusion": "plots.outcomes",
    "plot_predictions": "plots.outcomes",
    "plot_fit": "plots.fitted",
    "plot_roc": "plots.rankings",
    "plot_precision_recall": "plots.rankings",
    "plot_calibration": "plots.rankings",
    "plot_weights": "plots.pixels",
    "plot_network": "plots.network",
    "plot_hidden": "plots.hidden",
    "plot_activations": "plots.activations",
    "animate_training": "plots.animation",
    "lesson": "lessons.running",
    "lesson_data": "lessons.data",
    "make_data": "lessons.shapes",
    "selftest": "selfcheck.checking",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:  # the same names, for editors and type checkers
    from .crosscheck.checking import parity as parity
    from .crosscheck.saved import compare_models as compare_models
    from .diagnosis.diagnosing import diagnose as diagnose
    from .errors import DivergenceError as DivergenceError
    from .errors import InputError as InputError
    from .errors import Note as Note
    from .exercises.marking import mark as mark
    from .exercises.setting import exercise as exercise
    from .learners.named_activations import activation as activation
    from .lessons.data import lesson_data as lesson_data
    from .lessons.running import lesson as lesson
    from .lessons.shapes import make_data as make_data
    from .models.anova import anova as anova
    from .models.gates import gate_data as gate_data
    from .models.gates import train_gate as train_gate
    from .models.least_squares import LinearRegression as LinearRegression
    from .models.logistic import LogisticRegression as LogisticRegression
    from .models.mlp import MLPClassifier as MLPClassifier
    from .models.mlp import MLPRegressor as MLPRegressor
    from .models.neighbours import KNNClassifier as KNNClassifier
    from .models.perceptron import Perceptron as Perceptron
    from .plots.activations import plot_activations as plot_activations
    from .plots.animation import animate_training as animate_training
    from .plots.boundaries import plot_boundaries as plot_boundaries
    from .plots.cost import plot_cost as plot_cost
    from .plots.curves import plot_accuracy_by_k as plot_accuracy_by_k
    from .plots.curves import plot_history as plot_history
    from .plots.fitted import plot_fit as plot_fit
    from .plots.hidden import plot_hidden as plot_hidden
    from .plots.network import plot_network as plot_network
    from .plots.outcomes import plot_confusion as plot_confusion
    from .plots.outcomes import plot_predictions as plot_predictions
    from .plots.pixels import plot_weights as plot_weights
    from .plots.rankings import plot_calibration as plot_calibration
    from .plots.rankings import plot_precision_recall as plot_precision_recall
    from .plots.rankings import plot_roc as plot_roc
    from .plots.regions import plot_data as plot_data
    from .plots.regions import plot_regions as plot_regions
    from .selfcheck.checking import selftest as selftest
    from .tables.source import read_table as read_table
    from .tables.writing import write_table as write_table
    from .workflow.evaluating import evaluate_model as evaluate_model
    from .workflow.loading import load as load
    from .workflow.predicting import predict_table as predict_table
    from .workflow.training import compare as compare
    from .workflow.training import train as train
    from .workflow.tuning import tune_model as tune_model


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__

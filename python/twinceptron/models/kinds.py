"""Finds a model by what models.json declares of it, and imports no other.

A declaration has the model's "title", its "name" for `train`, its "python" class, its "task" and
"outputs", whether a column's first level is a "baseline", whether it "scales_target", what a "step"
of training is called, the "plots" that suit it, and the "arrays" that it saves. Its options are
declared in options.json. If "one_fit_serves" every value of one, it has `for_each_value`.
"""

from importlib import import_module

from ..errors import InputError
from ..options import check_word
from ..packaged import read_json
from .base import Model

DECLARED = read_json("models.json")


def model_class(kind: str) -> type[Model]:
    """The class whose `kind` this is."""
    module, name = DECLARED[kind]["python"].split(".")
    return getattr(import_module(f".{module}", __package__), name)


def kinds_for(task: str) -> dict[str, str]:
    """The kinds of model that do a task, by their names for `train`."""
    check_word("task", task, dict.fromkeys(entry["task"] for entry in DECLARED.values()))
    return {entry["name"]: kind for kind, entry in DECLARED.items() if entry["task"] == task}


def find_kind(name: str, task: str | None) -> str:
    """The kind that `train` means by a model's name and a task. By default, that model's first."""
    check_word("model", name, dict.fromkeys(entry["name"] for entry in DECLARED.values()))
    if task is None:
        return next(kind for kind, entry in DECLARED.items() if entry["name"] == name)
    if name not in kinds_for(task):
        raise InputError(f"--task {task} needs --model {' or '.join(kinds_for(task))}.")
    return kinds_for(task)[name]

"""What is to be predicted: labels of any kind as class numbers, or a regression's numbers."""

import sys
import warnings
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..options import check_limit, limit
from ..text import label_text, listed, quoted
from .spelling import match_levels, text_order
from .values import Categories, as_categories, distinct_cells, factor_parts, plain


class Factor(NamedTuple):
    """The levels that a user gave the labels, with any that no row had. R predicts with them."""

    levels: list[str]
    ordered: bool


@dataclass
class Labels:
    """Each row's place, from 0, among `classes`. Of two classes, the second is the positive one."""

    numbers: np.ndarray
    classes: np.ndarray
    factor: Factor | None = None

    def __getitem__(self, rows: np.ndarray | slice) -> "Labels":
        return replace(self, numbers=self.numbers[rows])

    def __len__(self) -> int:
        return len(self.numbers)

    def texts(self) -> list[str]:
        """The classes as they are printed."""
        return list(map(label_text, self.classes.tolist()))

    def with_classes(self, places: Any) -> "Labels":
        """The same labels, with only the classes at these places, in this order."""
        if list(places) == list(range(len(self.classes))):
            return self
        numbers = np.full(len(self.classes), -1)
        numbers[places] = range(len(places))
        return Labels(numbers[self.numbers], self.classes[places], self.factor)


def learn_labels(
    y: Any, rows: int, name: str = "y", positive: Any = None, reference: Any = None
) -> Labels:
    """The labels to train on, with the classes in the model's order."""
    labels = as_labels(y, rows)
    count = len(labels.classes)
    _check_classes(labels, name, are_meant=isinstance(y, Labels) or labels.factor is not None)
    places = list(range(count))
    if reference is not None:
        places.insert(0, places.pop(find_level("reference", reference, labels.texts())))
    if positive is not None:
        last = find_level("positive", positive, labels.texts())
        if count > 2:
            raise InputError(f"positive is for two classes, but {name} has {count}.")
        if reference is not None and last == places[0]:
            raise InputError("One class cannot be both the reference and the positive one.")
        places = [1 - last, last]
    return labels.with_classes(places)


def _check_classes(labels: Labels, name: str, are_meant: bool) -> None:
    classes, rows = labels.classes, len(labels)
    if len(classes) < 2:
        raise InputError(
            f"{name} has only one class ({quoted(labels.texts()[0])}); "
            "a classifier needs two or more."
        )
    if not are_meant and len(classes) > 10 and _are_too_many(classes, rows):
        cure = "If they are classes, give them as a factor or a pandas category."
        if classes.dtype.kind in "iuf":
            cure = (
                "It looks continuous: to predict a number, use a regression (--task regression). "
                "If they are classes, give them as text (--categorical) or as a factor."
            )
        raise InputError(f"{name} has {len(classes)} different values in {rows} rows. {cure}")
    check_limit(len(classes), "classes", "classes")


def looks_continuous(values: np.ndarray) -> bool:
    """Whether numbers would be refused as labels, for being too many."""
    return _are_too_many(np.unique(values), len(values))


def _are_too_many(classes: np.ndarray, rows: int) -> bool:
    """Whether they look like measurements or names. Grades such as 3.5 that recur do not."""
    most = 100  # for words, and for numbers that count up
    if classes.dtype.kind in "iuf":
        if len(classes) > 20 and (classes % 0.5).any():
            return True
        skips = float(classes.max()) - float(classes.min()) >= len(classes)
        most = 10 if (classes % 1).any() else 20 if skips else most
    return len(classes) > max(most, rows / 2)


def find_level(option: str, value: Any, levels: list[str]) -> int:
    """The place among `levels` of the one that a user named in an option."""
    (found,) = match_levels([label_text(value)], levels)
    if found is None:
        raise InputError(f"{option} is {quoted(label_text(value))}, not one of {listed(levels)}.")
    return levels.index(found)


def as_labels(y: Any, rows: int) -> Labels:
    """The classes that occur: in a factor's own order, or else in that of numbers or of text."""
    y = _only_column(y)
    if isinstance(y, Labels):
        labels = y
    elif isinstance(y, Categories) or factor_parts(y):
        labels = _labels_of_categories(y, rows)
    else:
        return _labels_of_vector(as_vector(y, rows))
    return labels.with_classes(np.flatnonzero(np.bincount(labels.numbers)))


def _labels_of_categories(y: Any, rows: int) -> Labels:
    categories = as_categories(y)
    _check_length(len(categories), rows)
    if categories.codes.min() < 0:
        raise _unusable(int(categories.codes.argmin()))
    factor = Factor(categories.levels, categories.is_ordered) if categories.is_factor else None
    if parts := factor_parts(y):  # whose levels keep their type
        return Labels(parts[0], _of_one_kind(np.array(parts[1], dtype=object)), factor)
    levels = categories.in_order()
    classes = np.array(levels, dtype=object)
    if sorted(levels) == ["FALSE", "TRUE"]:
        classes = classes == "TRUE"
    return Labels(categories.recoded(levels, categories.levels).codes, classes, factor)


def _labels_of_vector(vector: np.ndarray) -> Labels:
    if vector.dtype.kind in "UO":
        words = Categories(*distinct_cells(vector))
        levels = text_order(words.levels)
        return Labels(words.recoded(levels, words.levels).codes, np.array(levels, vector.dtype))
    if vector.dtype.kind != "f" and vector.min() >= 0 and vector.max() < 2**16:  # spares a sort
        numbers = vector.astype(np.intp, copy=False)
        counts = np.bincount(numbers)
        every = Labels(numbers, np.arange(len(counts)).astype(vector.dtype))
        return every.with_classes(np.flatnonzero(counts))
    classes = np.unique(vector)
    return Labels(np.searchsorted(classes, vector), classes)


def class_numbers(y: Any, rows: int, classes: np.ndarray, strict: bool = True) -> np.ndarray:
    """Each label's place among a model's `classes`. Unless `strict`, a new class gets -1."""
    labels = as_labels(y, rows)
    place_of = {label: place for place, label in enumerate(classes.tolist())}
    places = np.array([place_of.get(label, -1) for label in labels.classes.tolist()])
    of_another_type = (labels.classes.dtype.kind in "UO") != (classes.dtype.kind in "UO")
    all_are_new = places.max() < 0 and len(places) > 1
    if places.min() < 0 and (strict or of_another_type or all_are_new):
        label, *known = map(
            _literal, [labels.classes.item(places.argmin()), *classes[:12].tolist()]
        )
        raise InputError(f"the label {label} is not one of the model's classes: {', '.join(known)}")
    return places[labels.numbers]


def _literal(label: Any) -> str:
    """With quotes if it is text, so that 1 and '1' are told apart."""
    return quoted(label) if isinstance(label, str) else label_text(label)


def as_numbers(y: Any, rows: int, name: str = "y") -> np.ndarray:
    """A regression's targets."""
    vector = as_vector(plain(y), rows)
    if vector.dtype.kind in "UO":
        raise InputError(f"Regression needs numbers, but {name} holds text.")
    return vector.astype(np.float64)


def as_vector(y: Any, rows: int) -> np.ndarray:
    """`y` as one value for each of `rows` rows, with none missing."""
    if y is None:
        raise InputError("the model requires y to be passed, but the target y is None")
    vector = np.asarray(y)
    if vector.dtype.kind == "U" and isinstance(y, list | tuple):
        _of_one_kind(np.array(y, dtype=object).ravel())  # numpy spells 1 and NaN as words
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
        if exceptions := sys.modules.get("sklearn.exceptions"):
            message = "A column-vector y was passed when a 1d array was expected"
            warnings.warn(message, exceptions.DataConversionWarning, stacklevel=2)
    if vector.ndim != 1:
        raise InputError(f"y must hold one label for each row, but has shape {vector.shape}")
    _check_length(len(vector), rows)
    if vector.dtype.kind == "O":
        vector = _of_one_kind(vector)
    if vector.dtype.kind not in "biufUO":
        raise InputError(f"y must hold numbers, text or true and false, not {vector.dtype}")
    if vector.dtype.kind == "f" and not (usable := np.abs(vector) <= float(limit("value"))).all():
        raise _unusable(int(usable.argmin()))
    return vector


def _only_column(y: Any) -> Any:
    """A data frame of one factor as that factor, which an array of it would not be."""
    keys = list(getattr(y, "columns", ()))
    return y[keys[0]] if len(keys) == 1 and factor_parts(y[keys[0]]) else y


def _check_length(count: int, rows: int) -> None:
    if count != rows:
        raise InputError(f"x has {rows} rows but y has {count}: the lengths must match")


def _unusable(row: int) -> InputError:
    return InputError(f"y has a missing (NaN), infinite or huge value in row {row + 1}")


def _of_one_kind(vector: np.ndarray) -> np.ndarray:
    values = vector.tolist()
    kinds = set(map(type, values))
    if all(issubclass(kind, str) for kind in kinds):
        return vector
    for row, value in enumerate(values):
        if not isinstance(value, str | int | float | np.generic) or value != value:
            raise _unusable(row)
    if any(issubclass(kind, str) for kind in kinds):
        raise InputError("y mixes text with numbers; make every label one or the other")
    return np.array(values)

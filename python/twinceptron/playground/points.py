"""The points on the page: two columns and a label, to train on and to test."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import InputError, gate_data, lesson_data, make_data, read_table, train, write_table

Table = dict[str, np.ndarray]

GATES = ["AND", "OR", "NAND", "NOR", "XOR"]
SHAPES = ["moons", "circles", "spirals", "blobs", "xor"]
LESSONS = {  # the columns to start with: across, up and the label
    "iris": ("sepal_length", "petal_length", "species"),
    "wine": ("alcohol", "flavanoids", "cultivar"),
    "titanic": ("Age", "Fare", "Survived"),
    "exams_train": ("exam_1", "exam_2", "admitted"),
    "points": ("x", "y", "label"),
}
SHAPE_ROWS, FEW_ROWS, MOST_ROWS, MOST_CLASSES = 300, 20, 2000, 8


@dataclass(frozen=True)
class Points:
    """A `table` whose first rows are for `training`. Clicks change neither classes nor limits."""

    table: Table
    training: int
    classes: list[Any]
    limits: list[tuple[float, float]]
    notes: list[str]

    def rows(self, part: slice) -> tuple[Table, np.ndarray]:
        """The `x` and `y` of some of the table."""
        x = {name: column[part] for name, column in self.table.items()}
        return x, x.popitem()[1]

    def kinds_of(self, labels: np.ndarray) -> np.ndarray:
        """The place of each label among the classes."""
        return np.searchsorted(np.array(self.classes, labels.dtype), labels)

    def with_point(self, place: list[float], kind: int) -> "Points":
        """With one more training row, of the class at the place `kind`."""
        if self.training >= 2 * MOST_ROWS:
            raise InputError("There is no room for more points.")
        row = [*map(_short, place, self.limits), self.classes[kind]]
        columns = zip(self.table.items(), row, strict=True)
        table = {name: np.insert(old, self.training, new) for (name, old), new in columns}
        return replace(self, table=table, training=self.training + 1)

    def without_point(self, row: int) -> "Points":
        """Without one row, for training or for testing."""
        table = {name: np.delete(column, row) for name, column in self.table.items()}
        return replace(self, table=table, training=self.training - (row < self.training))


def built_in_table(name: str, noise: float) -> Table:
    """A gate, a made-up shape or a lesson's data."""
    if name in LESSONS:
        return lesson_data(name)
    x, y = gate_data(name) if name in GATES else make_data(name, SHAPE_ROWS, noise)
    return {"x1": x[:, 0].round(2), "x2": x[:, 1].round(2), "label": y}


def number_columns(table: Table) -> list[str]:
    """The columns that can be an axis."""
    return [name for name, column in table.items() if column.dtype.kind == "f"]


def first_choice(table: Table, label: str) -> tuple[str, str, str]:
    """The columns to start with: the first two of numbers, with any row counter last."""
    names = [name for name in number_columns(table) if name != label]
    if len(names) < 2:
        raise InputError("The playground needs two columns of numbers besides the label.")
    across, up = sorted(names, key=lambda name: (np.diff(table[name]) == 1).all())[:2]
    return across, up, label


def choose_points(table: Table, columns: tuple[str, str, str], test_size: float) -> Points:
    """Clean and split three columns as `train` does. A truth table is kept whole and in order."""
    if len(set(columns)) < 3:
        raise InputError("Choose three different columns for across, up and the label.")
    *features, label = columns
    is_small = len(table[label]) < FEW_ROWS
    options = {"missing": "drop", "test_size": 0 if is_small else test_size, "max_epochs": 1}
    split = train(table, label, features=features, **options)  # type: ignore[arg-type]
    rows, notes = np.concatenate([split.train_rows, split.test_rows]), split.choices
    if is_small:
        notes = [*notes, f"With under {FEW_ROWS} rows, none is held out."]
    else:
        rows = np.random.default_rng(0).permutation(rows)[:MOST_ROWS]
    if len(split.train_rows) + len(split.test_rows) > MOST_ROWS:
        notes = [*notes, f"These are {MOST_ROWS:,} of the rows, drawn at random."]
    is_training = np.isin(rows, split.train_rows)
    x, y = split.rows(np.concatenate([rows[is_training], rows[~is_training]]))
    table = _as_saved({name: x[name] for name in features} | {label: y})
    across, up, labels = table.values()
    if len(classes := np.unique(labels).tolist()) > MOST_CLASSES:
        raise InputError(
            f"{label} has {len(classes)} classes; there are colours for {MOST_CLASSES}."
        )
    return Points(table, int(is_training.sum()), classes, [_limits(across), _limits(up)], notes)


def _as_saved(table: Table) -> Table:
    """As the programs will read it: a label such as =1+1 has gained an apostrophe."""
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, path := Path(folder, "points.csv"))
        return read_table(path, header=True)


def _limits(values: np.ndarray) -> tuple[float, float]:
    room = 0.15 * np.ptp(values) or 0.5 + 0.15 * abs(values[0])
    return float(values.min() - room), float(values.max() + room)


def _short(value: float, limits: tuple[float, float]) -> float:
    """A click's coordinate, in no more digits than a hand can aim."""
    return round(float(value), 2 - int(np.floor(np.log10(limits[1] - limits[0]))))

"""What somebody's perceptron was asked to learn, and where it started."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, give_notes
from ..models.gates import gate_data
from ..models.linear import start_matrix
from ..options import checked_option
from ..packaged import read_json
from ..plan.values import Categories
from ..tables.options import ReadOptions
from ..tables.table import Names
from ..text import label_text, quoted
from ..workflow.choosing import Wishes
from ..workflow.examples import choose_examples
from ..workflow.training import noted_table


class Data(NamedTuple):
    """Rows in their given order, with targets of 0 and 1."""

    x: np.ndarray
    targets: np.ndarray
    title: str
    classes: list[str] | None = None  # a table's two labels; a gate has none


class Problem(NamedTuple):
    """The data, the start weights (bias first) and the rate."""

    data: Data
    start: np.ndarray
    rate: float
    names_bias: bool = False  # whether the printout says which is the bias, and so has it first

    @property
    def cells(self) -> int:
        """How often a weight meets a row in one epoch."""
        return len(self.data.x) * len(self.start)

    @property
    def is_tiny(self) -> bool:
        """Whether it is not worth compiling for."""
        return self.cells <= 40


def load_data(
    source: Any, target: str | int | None, features: Names | None, reading: dict[str, Any]
) -> Data:
    """A gate by its name, or a table's columns as they are: not standardised, not shuffled."""
    if target is None:
        if not isinstance(source, str) or Path(source).suffix or Path(source).is_file():
            raise InputError("a table needs --target, the column of its labels")
        if features is not None:
            raise InputError("--features is for a table; a gate has its own two inputs")
        return Data(*gate_data(source), source.upper())
    table = noted_table(source, ReadOptions(**reading), target)
    examples = choose_examples(table, Wishes(target, features, missing="drop"))
    give_notes(examples.choices, stacklevel=3)
    classes = [quoted(label_text(label)) for label in np.asarray(examples.classes).tolist()]
    if len(classes) != 2:
        raise InputError(
            f"{quoted(examples.target)} has {len(classes)} classes, but one row of weights tells "
            "two apart: give a file of just the rows that the program used"
        )
    columns = []
    for name, column in examples.features.items():
        if isinstance(column, Categories):
            raise InputError(f"{quoted(name)} holds text: choose number columns with --features")
        columns.append(column)
    title = f"{quoted(examples.target)} = {classes[1]}"
    return Data(np.column_stack(columns), examples.targets, title, classes)


def pose_problem(data: Data, initial_weights: Any, learning_rate: float | None) -> Problem:
    """The classroom start has weights for two inputs; any other number starts from zeros."""
    classroom, inputs = read_json("gates.json")["options"], data.x.shape[1]
    if initial_weights is None:
        initial_weights = classroom["initial_weights"] if inputs == 2 else "zeros"
    start = checked_option("initial_weights", initial_weights)
    if start == "normal":
        raise InputError("a random start cannot be guessed: give the numbers that it drew")
    weights = np.zeros(inputs + 1) if start == "zeros" else start_matrix(start, 1, inputs)[0]
    rate = classroom["learning_rate"] if learning_rate is None else learning_rate
    return Problem(data, weights, checked_option("learning_rate", rate))

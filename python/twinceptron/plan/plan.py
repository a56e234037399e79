"""The plan: all that is learned from the training rows before any weight is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..numerics.coded import Rows
from ..numerics.moments import standardize
from ..numerics.sums import column_totals
from ..text import label_text
from .columns import Column
from .labels import Factor
from .terms import Part, Terms, term_inputs, term_names


@dataclass(frozen=True, eq=False)
class Plan:
    """How columns become a model's inputs, and labels its targets. `make_plan` learns one."""

    columns: tuple[Column, ...]
    named: bool  # whether the columns came with names, by which to find them again
    table_widths: tuple[int, ...] = ()  # of the files with no header that have them in place
    terms: Terms | None = None  # if they are more than the columns as they stand
    center: np.ndarray | None = None  # of each input, if they are standardised
    scale: np.ndarray | None = None
    classes: np.ndarray | None = None  # in the model's own order; None for a regression
    factor: Factor | None = None
    target_center: float | None = None  # of a regression's target
    target_scale: float | None = None
    mean_weight: float | None = None  # of the training rows, if they had weights
    digests: tuple[str, ...] = ()  # of their inputs, and of their targets and weights

    @cached_property
    def encoded_names(self) -> list[str]:
        """What the columns are called once they are one-hot encoded."""
        return [name for column in self.columns for name in column.input_names]

    @cached_property
    def input_names(self) -> list[str]:
        """What each input is called."""
        return term_names(self.columns, self.terms) if self.terms else self.encoded_names

    @property
    def every_term(self) -> Terms:
        """Even if each is a column."""
        return self.terms or tuple((Part(name),) for name in self.column_names)

    @cached_property
    def every_level(self) -> list[str]:
        """The levels of all the columns of categories."""
        return [level for column in self.columns for level in column.levels or ()]

    @property
    def column_names(self) -> list[str]:
        """What each column is called."""
        return [column.name for column in self.columns]

    @property
    def class_names(self) -> list[str]:
        """The classes as they are printed."""
        return [] if self.classes is None else list(map(label_text, self.classes.tolist()))

    def cells_in_a_row(self) -> int:
        """How many numbers a coded row has: one for each term."""
        return len(self.terms or self.columns)

    def is_worth_codes(self, rows: int) -> bool:
        """Whether the matrix of so many rows' inputs would be large, and mostly zeros."""
        width = len(self.input_names)
        return width >= 3 * self.cells_in_a_row() > 0 and rows * width >= 2**18

    def inputs(self, encoded: Rows, first_row: int | None = 0) -> Any:
        """What any terms make of the encoded columns."""
        return term_inputs(self.columns, self.terms, encoded, first_row) if self.terms else encoded

    def relative(self, row_weights: np.ndarray) -> np.ndarray:
        """Weights beside the mean of the training rows', so that a step's size is as without."""
        return row_weights / (self.mean_weight or 1)

    def standardized(self, inputs: Rows, in_place: bool = False) -> Any:
        """The inputs as the weights meet them."""
        if self.center is None or self.scale is None:
            return inputs
        return standardize(inputs, self.center, self.scale, in_place)

    def in_data_units(self, lines: np.ndarray) -> np.ndarray:
        """Rows of intercept and slopes that meet standardised inputs, as those for the data."""
        if self.center is None:
            return lines + 0.0
        slopes = lines[:, 1:] / self.scale
        return (
            np.column_stack([lines[:, 0] - column_totals((slopes * self.center).T), slopes]) + 0.0
        )

    def from_data_units(self, lines: np.ndarray) -> np.ndarray:
        """The reverse of `in_data_units`."""
        if self.center is None:
            return lines
        intercepts = lines[:, 0] + column_totals((lines[:, 1:] * self.center).T)
        return np.column_stack([intercepts, lines[:, 1:] * self.scale])

"""The perceptron's record of every step."""

import numpy as np

from ..text import number_text, table_lines, vector_text

HEADER = ["epoch", "row", "unit", "input", "target", "score", "output", "error", "before", "after"]
LINES_SHOWN = 200


class Trace(dict[str, np.ndarray]):
    """Columns with a line for each step. It prints as the table that one fills in by hand.

    `input`, `before` and `after` are matrices with the bias first. `unit` tells apart the
    units of more than two classes. Epochs, rows and units are counted from 1.
    """

    def table(self, lines: int | None = None) -> str:
        """The first `lines` steps, or all of them."""
        names = [name for name in HEADER if name != "unit" or self["unit"].max() > 1]
        columns = [map(_cell_text, self[name][:lines].tolist()) for name in names]
        text = table_lines(names, zip(*columns, strict=True))
        hidden = len(self["row"]) - (len(text) - 1)
        return "\n".join(text + [f"... and {hidden} more steps"] * (hidden > 0))

    def __repr__(self) -> str:
        return self.table(LINES_SHOWN)


def _cell_text(cell: float | list[float]) -> str:
    return f"({vector_text(cell)})" if isinstance(cell, list) else number_text(cell)

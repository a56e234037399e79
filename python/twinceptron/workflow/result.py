"""What `train` returns, and the report that it prints as."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..models.base import Model
from ..numerics.digest import digest
from ..plan.applying import input_matrix
from ..plan.values import Categories, plain
from ..tables.table import Table
from ..text import label_text, number_text, printable, quoted, table_lines
from .examples import Examples

MOST_CLASSES_SHOWN = 20
PARTS = {"train": "training rows", "test": "test rows", "cv": "cross-validated"}


@dataclass(repr=False)
class Training:
    """A fitted `model`, how well it did, and the `choices` made for its user.

    `scores` has "train_accuracy", "test_accuracy", "baseline_accuracy" and, given folds,
    "cv_accuracy"; a regression has "_rmse" and "_r2" instead. `confusion` has a row for each
    true class. It and the baseline are of the test rows, or of the training rows if there are none.
    `train_rows` and `test_rows` are positions among the rows that were kept; see `rows`.
    """

    model: Model
    scores: dict[str, float | None]
    confusion: np.ndarray | None
    choices: list[str]
    train_rows: np.ndarray
    test_rows: np.ndarray
    examples: Examples
    table: Table

    def rows(self, positions: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """The `x` and `y` of some rows, such as `test_rows`, as the model's methods take them."""
        targets, classes = self.examples.targets[positions], self.examples.classes
        features = self.examples.x(positions)
        x = {name: plain(features[name]) for name in self.model.plan_.column_names}
        return x, targets if classes is None else classes[targets]

    def stages(self) -> dict[str, str]:
        """Digests of the table as read and of the prepared training rows, to compare with R's."""
        matrix = input_matrix(self.model.plan_, self.examples.x(self.train_rows), [])
        return {
            "table": table_digest(self.table),
            "prepared": digest("prepared", [matrix, self.examples.targets[self.train_rows]]),
        }

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what `train --json` prints."""
        model, classes = self.model, self.examples.classes
        labels = None if classes is None else classes.tolist()
        return {
            "model": model.kind,
            "fingerprint": model.fingerprint(),
            "target": self.examples.target,
            "features": model.plan_.column_names,
            "rows": len(self.examples.targets),
            "train_rows": len(self.train_rows),
            "test_rows": len(self.test_rows),
            **self.scores,
            "classes": labels,
            "positive_class": labels[1] if labels and len(labels) == 2 else None,
            "confusion": None if self.confusion is None else self.confusion.tolist(),
            "converged": bool(model.converged_),
            "stop_reason": model.stop_reason_,
            "notes": [*self.table.notes, *self.choices, *model.notes_],
            "stages": self.stages(),
        }

    def __repr__(self) -> str:
        examples, tested = self.examples, len(self.test_rows)
        lines = [
            f"Predicting {quoted(examples.target)} from {len(examples.targets)} rows: "
            f"{len(self.train_rows)} to train, {tested} to test.",
            *self.choices,
            "",
            *self.model.summary().split("\n"),
            "",
            *self._score_lines(),
        ]
        classes = examples.classes
        if (
            self.confusion is not None
            and classes is not None
            and len(classes) <= MOST_CLASSES_SHOWN
        ):
            labels = [printable(label_text(label)) for label in classes.tolist()]
            counts = [
                [label, *map(str, row)] for label, row in zip(labels, self.confusion, strict=True)
            ]
            lines += ["", f"Confusion matrix of the {PARTS['test' if tested else 'train']}:"]
            lines += table_lines(["true \\ predicted", *labels], counts)
        return "\n".join(map(printable, lines))

    def _score_lines(self) -> list[str]:
        measures, baseline = words_for(self.examples.classes is not None)
        parts = PARTS | {"baseline": baseline}
        rows = [
            [title, *(score_text(name, self.scores.get(f"{part}_{name}")) for name in measures)]
            for part, title in parts.items()
        ]
        return table_lines(["", *measures.values()], [row for row in rows if row[1]])


def words_for(classifies: bool) -> tuple[dict[str, str], str]:
    """The headings of a task's measures, and what its baseline does."""
    if classifies:
        return {"accuracy": "accuracy"}, "always the largest class"
    return {"rmse": "RMSE", "r2": "R squared"}, "always the mean"


def table_digest(table: Table) -> str:
    """A digest of every name, word and number in a table."""
    texts, arrays = [], []
    for name, column in table.columns.items():
        texts.append(name)
        if isinstance(column, Categories):
            texts += column.levels
            arrays.append(column.codes)
        else:
            arrays.append(np.nan_to_num(column, nan=np.inf))
    return digest("\n".join(texts), arrays)


def score_text(measure: str, value: float | None) -> str:
    """Shares get four decimals. An error is in the target's units, of any size."""
    if value is None:
        return ""
    return number_text(value) if measure == "rmse" else f"{value:.4f}"

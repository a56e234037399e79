"""What `train` returns, and the report that it prints as."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..models.base import Model
from ..numerics.coded import Coded
from ..numerics.digest import digest
from ..plan.applying import input_matrix
from ..plan.values import Categories, plain
from ..tables.table import Table
from ..text import label_text, number_text, printable, quoted, table_lines
from .examples import Examples
from .scoring import MEASURES, measure_names, score_text

MOST_CLASSES_SHOWN = 20
PARTS = {"train": "training rows", "test": "test rows", "cv": "cross-validated"}


@dataclass(repr=False)
class Training:
    """A fitted `model`, how well it did, and the `choices` made for its user.

    `scores` has each measure of `evaluate_model` after "train_", "test_", "baseline_" and, given
    folds, "cv_", as in "test_accuracy". `confusion` has a row for each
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
        x = x or {"": np.zeros(len(targets))}
        return x, targets if classes is None else classes[targets]

    def stages(self) -> dict[str, str]:
        """Digests of the table as read and of the prepared training rows, to compare with R's."""
        x = input_matrix(self.model.plan_, self.examples.x(self.train_rows), [], takes_codes=True)
        arrays = [x.cells, x.places] if isinstance(x, Coded) else [x]
        return {
            "table": table_digest(self.table),
            "prepared": digest("prepared", [*arrays, self.examples.targets[self.train_rows]]),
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
                [label, *map(count_text, row)]
                for label, row in zip(labels, self.confusion, strict=True)
            ]
            lines += ["", f"Confusion matrix of the {PARTS['test' if tested else 'train']}:"]
            lines += table_lines(["true \\ predicted", *labels], counts)
        return "\n".join(map(printable, lines))

    def _score_lines(self) -> list[str]:
        names = measure_names("regression" if self.examples.classes is None else "classification")
        names = [name for name in names if self.scores[f"train_{name}"] is not None]
        rows = [
            [title, *(score_text(name, self.scores.get(f"{part}_{name}")) for name in names)]
            for part, title in (PARTS | {"baseline": baseline_words(names[0])}).items()
        ]
        titles = [MEASURES[name]["title"] for name in names]
        return table_lines(["", *titles], [row for row in rows if row[1]])


def count_text(count: float) -> str:
    """Weighted counts need not be whole."""
    return number_text(count, digits=10)


def baseline_words(measure: str) -> str:
    """What the baseline of a measure's task does."""
    return f"always the {'mean' if MEASURES[measure]['task'] == 'regression' else 'largest class'}"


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

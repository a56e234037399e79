"""The same training in Python and in R, and the record of it."""

import hashlib
import os
import platform
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..options import check_option_names
from ..packaged import command_entry
from ..text import label_text, printable, table_lines
from .parting import Parting, first_parting
from .sides import Outcome, Side, python_side, r_side, train_with

PLACES = {
    "running": "in running: they do not both train",
    "reading": "in reading the file",
    "preparation": "in preparation",
    "model": "in the finished model",
    "report": "after training, in the report",
}


@dataclass
class Parity:
    """Prints as a report. `parting` is the first difference, or None if `identical`."""

    parting: Parting | None
    file: str
    sha256: str
    options: dict[str, Any]
    sides: dict[str, tuple[Side, Outcome]]

    @property
    def identical(self) -> bool:
        """Whether the table, the training rows, each epoch, the model and the scores all are."""
        return self.parting is None

    def __bool__(self) -> bool:
        return self.identical

    def to_dict(self) -> dict[str, Any]:
        """The record as plain data, which is what `parity --json` prints."""
        sides = {
            language: {
                "fingerprint": outcome.report.get("fingerprint"),
                "stages": outcome.report.get("stages"),
                "model_options": outcome.model.get("options"),
                "versions": side.versions,
                "blas": side.blas,
            }
            for language, (side, outcome) in self.sides.items()
        }
        return {
            "identical": self.identical,
            "parting": self.parting and self.parting._asdict(),
            "data": {"file": self.file, "sha256": self.sha256},
            "options": self.options,
            "platform": platform.platform(),
            **sides,
        }

    def __repr__(self) -> str:
        lines = ["Python and R are identical, to the last bit."]
        if parting := self.parting:
            place = f"at epoch {parting.epoch}" if parting.epoch else "at the start weights"
            lines = [
                f"Python and R part {PLACES.get(parting.stage, place)}.",
                f"The first difference is {parting.what}:",
                f"  Python  {parting.python}",
                f"  R       {parting.r}",
            ]
        rows = [
            [f"{side.name} {side.versions[side.name]}", outcome.report.get("fingerprint", "none")]
            for side, outcome in self.sides.values()
        ]
        return "\n".join(map(printable, [*lines, "", *table_lines(["", "fingerprint"], rows)]))


def parity(
    path: str | os.PathLike,
    target: str | int,
    model: str = "perceptron",
    *,
    rscript: str | os.PathLike | None = None,
    r_source: str | os.PathLike | None = None,
    **options: Any,
) -> Parity:
    """Train on a file with both command lines, and find the first place where they part.

    Parameters
    ----------
    path : path
        The data file, which each language reads for itself.
    target : str or int
        The column to predict, by name or by number from 1.
    model : {"perceptron", "logistic", "knn", "mlp"}, default "perceptron"
        The model to train.
    rscript : path, optional
        The Rscript to use, if not the one on the PATH.
    r_source : path, optional
        The folder of the R side. By default this checkout's r/, or else the installed R package.
    **options
        Those of `train`.

    Returns
    -------
    Parity
        It prints as a report, and is true if the two are `identical`. Otherwise `parting` is the
        first difference.

    Raises
    ------
    InputError
        R or its package is missing, or both languages refuse the input.

    Examples
    --------
    >>> from twinceptron.packaged import FOLDER
    >>> parity(FOLDER / "data/iris.csv", "species", max_epochs=5).identical
    True
    """
    if not isinstance(path, str | os.PathLike) or not Path(path).is_file():
        raise InputError(f"{printable(str(path))[:200]} is not a file; each language must read one")
    given = {"target": target, "model": model} | options
    given = {name: np.asarray(value).tolist() for name, value in given.items() if value is not None}
    words = [str(Path(path).resolve()), *(word for pair in given.items() for word in _words(*pair))]
    sides = {"python": python_side(), "r": r_side(rscript, r_source)}
    with open(path, "rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    with tempfile.TemporaryDirectory() as folder:
        runs = {name: (side, train_with(side, words, Path(folder))) for name, side in sides.items()}
    python, r = (outcome for _, outcome in runs.values())
    if python.status == r.status == 2:
        raise InputError(python.complaint)
    return Parity(first_parting(python, r), str(path), sha256, given, runs)


def _words(name: str, value: Any) -> list[str]:
    """An option as `train` takes it. Joined to its flag, a value cannot pass for another flag."""
    entry, flag = command_entry("parity"), name.replace("_", "-")
    check_option_names("parity", [name], [*entry["flags"], *entry["options"]])
    if isinstance(value, dict):
        pairs = (f"{label_text(key)}={label_text(each)}" for key, each in value.items())
        return [f"--{flag}={','.join(pairs)}"]
    if name in ("positive", "formula"):
        return [f"--{flag}={label_text(value)}"]
    if isinstance(value, bool):
        if name == "header":
            return [f"--header={'yes' if value else 'no'}"]
        return [f"--{flag}"] if value else [f"--no-{flag}"] if name in entry["options"] else []
    items = [str(item) for item in np.ravel(value).tolist()]
    if name in ("features", "categorical", "na") and any("," in item for item in items):
        raise InputError(f"a command line cannot take a comma within one of --{flag}")
    return [f"--{flag}={','.join(items)}"] if items else []

"""Runs a lesson, and puts its words to its numbers and figures."""

import textwrap
from importlib import import_module
from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.digest import digest
from ..numerics.jobs import never_compiling
from ..packaged import read_json
from ..plots.figures import File
from ..plots.folder import write_figures
from ..text import table_lines, vector_text
from .findings import Figures, Findings

LESSONS = read_json("lessons/index.json")["lessons"]
TEXT_WIDTH = 88


class Lesson(dict[str, Any]):
    """A lesson's "tables", its models' "fingerprints", one "fingerprint" of both, and its "files".

    It prints as text for people.
    """

    def __repr__(self) -> str:
        words = lesson_words(self["lesson"])
        lines = [
            words["title"],
            "=" * len(words["title"]),
            *textwrap.wrap(words["intro"], TEXT_WIDTH),
        ]
        for name, rows in self["tables"].items():
            table = words["tables"][name]
            lines += ["", f"{table['title']}:", *table_lines(table["header"], cell_texts(rows))]
        lines += ["", "What to notice:"]
        for point in words["notice"]:
            lines += textwrap.wrap(
                point,
                TEXT_WIDTH,
                initial_indent="- ",
                subsequent_indent="  ",
                break_on_hyphens=False,
            )
        lines += ["", f"Fingerprint: {self['fingerprint']}"]
        return "\n".join([*lines, *(f"Wrote {file}" for file in self["files"])])


def lesson(name: str, out: File = None, *, data: File = None, test: File = None) -> Lesson:
    """Run a classroom experiment.

    Parameters
    ----------
    name : str
        gates, rounding, activations, points, letters, iris, descent, xor, backprop, wine, titanic,
        exams or overfitting.
    out : path, optional
        A folder for its figures.
    data : path, optional
        For exams, a file of training rows: two scores, then a label.
    test : path, optional
        The same for the test rows.

    Returns
    -------
    Lesson
        A dict of its "tables", "fingerprints" and "files", which prints as text for people.

    Examples
    --------
    >>> lesson("iris")["tables"]["mistakes"][0]["mistakes in each epoch"]
    [2, 2, 3, 2, 1, 0]
    """
    words = lesson_words(name)
    if (data is None) != (test is None) or (data is not None and name != "exams"):
        raise InputError("--data and --test go together, and only with the exams lesson")
    files = {} if data is None else {"data": data, "test": test}
    with never_compiling():  # which would take longer than any lesson does
        findings = import_module(f".{name}", __package__).run(words["settings"] | files)
        figures = {} if out is None else _titled(findings, words)
    written = [] if out is None else write_figures(figures, out, files.values())
    fingerprints = {name: model.fingerprint() for name, model in findings.models.items()}
    cells = [cell for rows in findings.tables.values() for row in rows for cell in row]
    numbers = [cell for cell in cells if not isinstance(cell, str)]
    return Lesson(
        lesson=name,
        tables={
            name: [_record(words["tables"][name]["header"], row) for row in rows]
            for name, rows in findings.tables.items()
        },
        fingerprints=fingerprints,
        fingerprint=digest("".join(fingerprints.values()), numbers),
        files=written,
    )


def lesson_words(name: str) -> dict[str, Any]:
    """The lesson's file: its text, settings and example code."""
    if name not in LESSONS:
        raise InputError(f"there is no lesson {name}; choose from {', '.join(LESSONS)}")
    return read_json(f"lessons/{name}.json")


def cell_texts(rows: list[dict[str, Any]]) -> list[list[str]]:
    """A table's cells as they are printed."""
    return [
        [cell if isinstance(cell, str) else vector_text(np.ravel(cell)) for cell in row.values()]
        for row in rows
    ]


def _record(header: list[str], row: list[Any]) -> dict[str, Any]:
    return {name: np.asarray(cell).tolist() for name, cell in zip(header, row, strict=True)}


def _titled(findings: Findings, words: dict[str, Any]) -> Figures:
    figures = findings.figures()
    for name, charts in figures.items():
        for place, title in enumerate(words["figures"][name].get("titles", ())):
            charts[place]["title"] = title
    return figures

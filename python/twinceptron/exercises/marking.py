"""Marks a class's answers against its key."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from ..errors import InputError, give_notes
from ..progress import Progress
from ..text import listed, table_lines
from .answers import gather, read_answer
from .folders import spreadsheet, write_new
from .judging import Verdict, judge
from .key import TASKS, Sheet, open_key, page_name
from .pages import RESULTS, feedback_section, page
from .tasks import Task

COLUMNS = ["sheet", "name", "result", "first_wrong_step", "detail", "diagnosis", "feedback"]


class Marks(list[dict[str, Any]]):
    """A row for each student, as in marks.csv. It prints as a table."""

    def __repr__(self) -> str:
        counts = Counter(row["result"] for row in self)
        rows = [
            [
                str(cell or "")
                for cell in [*list(row.values())[:4], row["diagnosis"] or row["detail"]]
            ]
            for row in self
        ]
        lines = table_lines(["sheet", "name", "result", "step", "why"], rows)
        return "\n".join([*lines, "", ", ".join(f"{counts[name]} {name}" for name in RESULTS)])


def mark(
    key: Any,
    answers: Any,
    *,
    out: str | os.PathLike | None = None,
    replace: bool = False,
    encoding: str = "utf-8",
) -> Marks:
    """Mark each student's answer. It reads what they printed, and never runs their code.

    Parameters
    ----------
    key : path or Key
        The key.json that `exercise` wrote, or what it returned.
    answers : path, data frame or dict
        A table laid out as its answers.csv; or a folder with a file of printed output for each
        student, named by the sheet's number or the student's name.
    out : path, optional
        A folder for marks.csv and the feedback pages.
    replace : bool, default False
        Write over the files of an earlier marking.
    encoding : str, default "utf-8"
        That of the answers.

    Returns
    -------
    Marks
        A list with a dict for each student: the "sheet", "name" and "result" (right, wrong, missing
        or unreadable), the "first_wrong_step" with its "detail", a "diagnosis" where the evidence
        is strong, and the "feedback" page. Answers that belong to no one student get a `Note`.

    Examples
    --------
    >>> from twinceptron import exercise
    >>> key = exercise(["Ada", "Alan"], "descent")
    >>> answers = {"name": ["Ada"] * 3, "w0": [0, 0, 0], "w1": [1, 1, 1]}
    >>> [row["result"] for row in mark(key, answers)]
    ['wrong', 'missing']
    """
    key = open_key(key)
    task, sheets = TASKS[key["kind"]], key["sheets"]
    if out is not None and isinstance(answers, str | os.PathLike):
        if Path(out).resolve().is_relative_to(Path(answers).resolve()):
            raise InputError("--out must lie outside the folder of answers.")
        if Path(out, "marks.csv").resolve() == Path(answers).resolve():
            raise InputError("marks.csv would replace the answers. Choose another --out.")
    submissions, strays = gather(answers, sheets, task, encoding)
    if strays:
        give_notes(
            [f"Not marked, as they match no one student's number or name: {listed(strays)}."]
        )
    marks, files = Marks(), {}
    with Progress("students", len(sheets)) as progress:
        for sheet in sheets:
            verdict = _verdict(sheet, task, submissions.get(sheet["sheet"], []), encoding)
            feedback = f"feedback/{page_name(sheet)}"
            files[feedback] = page(task.title, [feedback_section(sheet, task, verdict)])
            told = [verdict.result, verdict.step, verdict.detail, verdict.diagnosis, feedback]
            marks.append(dict(zip(COLUMNS, [sheet["sheet"], sheet["name"], *told], strict=True)))
            progress.reach(len(marks))
    if out is not None:
        table = spreadsheet(COLUMNS, [list(row.values()) for row in marks])
        write_new(out, {"marks.csv": table} | files, replace)
    return marks


def _verdict(sheet: Sheet, task: Task, submission: Any, encoding: str) -> Verdict:
    try:
        return judge(sheet, task, *read_answer(submission, task, encoding))
    except (InputError, OSError) as error:
        return Verdict("unreadable", getattr(error, "strerror", None) or str(error))

"""A different problem for each student of a class."""

import json
import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import InputError
from ..numerics.random import Generator
from ..options import check_word, checked_option
from .folders import spreadsheet, write_new
from .key import FORMAT, TASKS, Key, page_name
from .pages import key_section, page, sheet_section
from .records import class_list
from .tasks import Problem, Task

MOST_STUDENTS = 2000


def exercise(
    students: Any,
    kind: str = "perceptron",
    *,
    seed: int = 0,
    ties: bool = False,
    out: str | os.PathLike | None = None,
    replace: bool = False,
    encoding: str = "utf-8",
) -> Key:
    """Set each student a problem of their own. The same seed gives the same class again.

    Parameters
    ----------
    students : int, list of str, path or data frame
        How many; or their names; or a class list, with a name on each line or a column "name".
    kind : {"perceptron", "descent", "backprop"}, default "perceptron"
        The perceptron's steps, three of gradient descent, or one of backpropagation.
    seed : int, default 0
        Fixes the problems. More students at the end of the list change nobody else's.
    ties : bool, default False
        Make every perceptron meet a score of exactly 0, which otherwise none does.
    out : path, optional
        A folder for the sheets, the key and a blank table of answers.
    replace : bool, default False
        Write over the files of another exercise.
    encoding : str, default "utf-8"
        That of the class list.

    Returns
    -------
    Key
        A dict whose "sheets" each have a student's "name", "problem" and worked "table".

    Examples
    --------
    >>> key = exercise(["Ada", "Alan"], "descent")
    >>> list(key["sheets"][1]["table"][0])
    ['cost', 'g0', 'g1', 'w0', 'w1']
    """
    check_word("kind", kind, TASKS)
    if ties and kind != "perceptron":
        raise InputError("--ties is only for the perceptron.")
    task, seed, names = TASKS[kind], checked_option("seed", seed), _names(students, encoding)
    problems = _problems(task, Generator(seed), bool(ties))
    sheets = [
        {"sheet": number, "name": name, "problem": problem, "table": task.work(problem)}
        for number, (name, problem) in enumerate(zip(names, problems, strict=False), 1)
    ]
    key = Key(FORMAT, kind=kind, seed=seed, ties=bool(ties), digits=task.digits, sheets=sheets)
    if out is not None:
        write_new(out, _files(key, task), replace)
    return key


def _names(students: Any, encoding: str) -> list[str]:
    if isinstance(students, int | np.integer):
        names = [""] * min(int(students), MOST_STUDENTS + 1)
    elif isinstance(students, str | os.PathLike | dict) or hasattr(students, "columns"):
        names = class_list(students, encoding)
    elif np.ndim(students) == 1:
        names = [" ".join(str(name).split()) for name in students]
    else:
        raise InputError("students must be a count, a list of names, or a class list's path.")
    if not 1 <= len(names) <= MOST_STUDENTS:
        raise InputError(f"A class must have from 1 to {MOST_STUDENTS:,} students.")
    return names


def _problems(task: Task, generator: Generator, ties: bool) -> Iterator[Problem]:
    """No two have the same start and rate, so no two have the same answer."""
    seen = set()
    while True:
        problem = task.draw(generator, ties)
        if problem and (mark := json.dumps(problem | {"gate": None})) not in seen:
            seen.add(mark)
            yield problem


def _files(key: Key, task: Task) -> dict[str, str]:
    sheets, steps = key["sheets"], range(1, task.lines + 1)
    sections = [sheet_section(sheet, task) for sheet in sheets]
    blanks = [
        [s["sheet"], s["name"], step, *[None] * len(task.columns)] for s in sheets for step in steps
    ]
    return {
        "key.json": json.dumps(key, indent=1) + "\n",
        "key.html": page(f"Key: {task.title}", (key_section(sheet, task) for sheet in sheets)),
        "answers.csv": spreadsheet(["sheet", "name", "step", *task.columns], blanks),
        "sheets.html": page(task.title, sections),
        **{
            f"sheets/{page_name(sheet)}": page(task.title, [section])
            for sheet, section in zip(sheets, sections, strict=True)
        },
    }

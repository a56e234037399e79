"""Finds each student's answer, in one table or in a folder of what their programs printed."""

import re
import unicodedata
import warnings
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..diagnosis.printout import NUMBER, names_bias_last, trace_cells, weight_cells
from ..errors import InputError, Note
from ..options import limit
from ..text import listed, quoted
from .key import Sheet
from .records import SURPLUS, Record, lines_of, records_of, words_of
from .tasks import Table, Task

MOST_BYTES = 100_000
PROGRAMS = (".py", ".r", ".ipynb", ".rmd", ".qmd", ".sh")


class Roster:
    """Tells whose something is, from a sheet's number or a student's name."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.names = {sheet["sheet"]: sheet["name"] for sheet in sheets}
        self.words = {number: words_of(name) for number, name in self.names.items()}

    def named(self, text: str) -> list[int]:
        """The sheets of the longest name in the text, whose words may come in any order."""
        exact = [at for at, name in self.names.items() if name and text in (name, f"'{name}")]
        words = {*words_of(text)}
        run_together = {word for word in words if word.isalpha()}  # as in lovelaceada_1234
        fits = [
            number
            for number, name in self.words.items()
            if name and ({*name} <= words or {"".join(name), "".join(name[::-1])} & run_together)
        ]
        most = max((len(self.words[number]) for number in fits), default=0)
        return exact or [number for number in fits if len(self.words[number]) == most]

    def numbered(self, text: str) -> list[int]:
        """The sheet that the text names by its number, as in `7` or `sheet_007`."""
        found = re.fullmatch(r"(?i)(?:sheet)?[\W_]*0*([0-9]{1,6})(?:\.0)?", text)
        return [int(found[1])] if found and int(found[1]) in self.names else []

    def owner_of_file(self, label: str) -> list[int]:
        """A bare number may be a name, if the class list is of students' numbers."""
        if sheet := re.search(r"(?i)sheet[\W_]*[0-9]+", label):
            return self.owner_of_record({"sheet": sheet[0], "name": label.replace(sheet[0], "")})
        named, numbered = self.named(label), self.numbered(re.split(r"[\W_]", label)[0])
        return [number for number in numbered if number in named] or named or numbered

    def owner_of_record(self, record: Record) -> list[int]:
        """If it has both a number and a name, they must not be two students'."""
        named = self.named(record.get("name", ""))
        if not record.get("sheet"):
            return named
        return [number for number in self.numbered(record["sheet"]) if number in named or not named]


def gather(
    answers: Any, sheets: list[Sheet], task: Task, encoding: str
) -> tuple[dict[int, Any], list[str]]:
    """Each sheet's records or files, and what belongs to no one student."""
    roster, found, strays = Roster(sheets), defaultdict(list), []
    items: list[tuple[Any, str]]
    if isinstance(answers, str | Path) and Path(answers).is_dir():
        paths = (path for path in sorted(Path(answers).rglob("*")) if not path.is_dir())
        parts = {path: path.relative_to(answers).with_suffix("").parts for path in paths}
        hidden = (".", "__MACOSX", "Thumbs", "desktop")  # what a computer leaves in a folder
        items = [
            (p, "/".join(parts[p]))
            for p in parts
            if not any(n.startswith(hidden) for n in parts[p])
        ]
        owners = {label: roster.owner_of_file(label) for _, label in items}
    else:
        records = _answer_records(lines_of(answers, encoding), task)
        items = [
            (each, f"{each.get('sheet', '')} {each.get('name', '')}".strip()) for each in records
        ]
        owners = {
            label: roster.owner_of_record(each) for label, each in {b: a for a, b in items}.items()
        }
    for item, label in items:
        if len(owners[label]) == 1:
            found[owners[label][0]].append(item)
        elif label not in strays:
            strays.append(label)
    return found, strays


def _answer_records(lines: list[str], task: Task) -> list[Record]:
    """A line that names nobody goes with the one above it."""
    records = records_of(lines, lambda h: {*task.weights} <= h and bool({"sheet", "name"} & h))
    if records is None:
        raise InputError(
            f"The answers need the columns 'sheet' or 'name', and {listed(task.weights)}. "
            "Fill in the answers.csv that exercise wrote, or give a folder of printed output."
        )
    for above, record in pairwise(records):
        if not (record.get("sheet") or record.get("name")) and record.get("step") != "1":
            record |= {name: above[name] for name in ("sheet", "name") if name in above}
    return records


def read_answer(submission: Any, task: Task, encoding: str) -> tuple[Table, bool]:
    """A student's lines, with NaN for a blank cell, and whether a program printed them."""
    if not submission or isinstance(submission[0], dict):
        return _from_records(submission, task), False
    paths = [path for path in submission if path.suffix.lower() not in PROGRAMS]
    if len(paths) != 1:
        names = listed([path.name for path in submission])
        raise InputError(f"one file of printed output is needed, and no program is run: {names}")
    if paths[0].is_symlink() or not paths[0].is_file() or paths[0].stat().st_size > MOST_BYTES:
        raise InputError(
            f"{quoted(paths[0].name)} is not a plain file of up to {MOST_BYTES:,} bytes"
        )
    try:
        lines = lines_of(paths[0], encoding)
    except InputError as error:  # a student need not see the lecturer's folders
        raise InputError(error.args[0].replace(str(paths[0]), paths[0].name)) from None
    records = records_of(lines, lambda headings: {*task.weights} <= headings)
    if records is not None:
        return _from_records(records, task), False
    return _from_printout("\n".join(lines), task), True


def _from_records(records: list[Record], task: Task) -> Table:
    lines: dict[float, dict[str, float]] = {}
    for record in (each for each in records if any(each.get(name) for name in task.columns)):
        step = _number(record["step"], "step") if record.get("step") else len(lines) + 1
        if record[SURPLUS] or step in lines:
            fault = "has more cells than the header" if record[SURPLUS] else "is given twice"
            raise InputError(f"step {step:g} {fault}")
        lines[step] = {name: _number(record[name], name) for name in task.columns if name in record}
    steps = sorted(lines)
    if steps and (steps[0] not in (0, 1) or steps[-1] - steps[0] != len(steps) - 1):
        raise InputError("the steps must be numbered 1, 2, 3 and so on, with none left out")
    return [lines[step] for step in steps]


def _number(cell: str, column: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace(",", ".")
    if cell and not (NUMBER.fullmatch(text) and abs(float(text)) <= limit("value")):
        raise InputError(f"{quoted(cell)} is not a number, in the column {column}")
    return float(text or "nan")


def _from_printout(text: str, task: Task) -> Table:
    """The weights, by name or in order. A single step's may be on several lines."""
    count, names = len(task.weights), task.weights
    named = {n: re.findall(rf"(?i)\b{n}\b\W*?({NUMBER.pattern})", text) for n in task.columns}
    if not text.strip():
        return []
    if len({len(named[name]) for name in names}) == 1 and (lines := len(named[names[0]])):
        kept = (
            [name for name in task.columns if len(named[name]) == lines]
            if task.lines == 1
            else names
        )
        return [{name: _number(named[name][at], name) for name in kept} for at in range(lines)]
    with warnings.catch_warnings(action="ignore", category=Note):
        try:
            rows = weight_cells(text, count) if task.lines == 1 else trace_cells(text, count, None)
        except InputError as error:  # whose cure is for `diagnose`
            cause = str(error).split(":")[0].replace("--weights", "it").replace("the trace", "it")
            raise InputError(cause) from None
    if task.lines > 1 and names_bias_last(text, count):
        rows = [[row[-1], *row[:-1]] for row in rows]
    return [{n: _number(cell, n) for n, cell in zip(names, row, strict=True)} for row in rows]

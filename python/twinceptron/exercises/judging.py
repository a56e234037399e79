"""Holds one student's answer up against their worked table."""

import math
from typing import NamedTuple

from .key import Sheet
from .tasks import Table, Task, is_near, rounded


class Verdict(NamedTuple):
    """The `result` is "right", "wrong", "missing" or "unreadable". Steps are counted from 1."""

    result: str
    detail: str = ""
    step: int | None = None  # the first that departs
    column: str | None = None
    diagnosis: str | None = None
    answer: Table = []  # noqa: RUF012 (it is never changed)


def judge(sheet: Sheet, task: Task, answer: Table, is_printed: bool) -> Verdict:
    """An answer may begin with the start weights, and may run on once they have settled."""
    if not answer:
        return Verdict("missing", "no answer was found")
    start = dict(zip(task.weights, task.start(sheet["problem"]), strict=True))
    readings = [answer]
    if len(answer) > 1 and _departs(answer[0], [start], task) is None:
        readings.append(answer[1:])
    verdicts = [_judge_reading(sheet, task, reading) for reading in readings]
    best = max(verdicts, key=lambda verdict: verdict.step or math.inf)
    if best.result == "right":
        return best
    if is_printed and (reason := _other_layout(readings, sheet["table"], start, task)):
        return Verdict("unreadable", reason)
    filled = [{n: v for n, v in line.items() if not math.isnan(v)} for line in best.answer]
    return best._replace(diagnosis=task.diagnose(sheet["problem"], filled))


def _judge_reading(sheet: Sheet, task: Task, answer: Table) -> Verdict:
    tables = [sheet["table"], *([task.carried(sheet["problem"])] if task.carried else [])]
    due = len(sheet["table"])
    for step, line in enumerate(answer, 1):
        if step <= due:
            lines = [table[step - 1] for table in tables]
        elif task.carried:  # training would go on, but the sheet asks no more
            break
        else:
            lines = [{name: sheet["table"][-1][name] for name in task.weights}]
        if column := _departs(line, lines, task):
            given = "blank" if math.isnan(line[column]) else f"{line[column]:.10g}"
            right = f"{rounded(lines[0][column], task.digits):g}"
            return Verdict("wrong", f"{column} is {given}, not {right}", step, column, None, answer)
    if len(answer) < due:
        detail = f"it ends after {len(answer)} of the {due} steps"
        return Verdict("wrong", detail, len(answer) + 1, None, None, answer)
    return Verdict("right", answer=answer)


def _departs(line: dict[str, float], allowed: Table, task: Task) -> str | None:
    """The first column in which a line is like none of those `allowed`."""
    for name in (name for name in task.columns if name in line and name in allowed[0]):
        if not any(is_near(line[name], each[name], task.digits) for each in allowed):
            return name
    return None


def _other_layout(readings: list[Table], table: Table, start: dict, task: Task) -> str | None:
    """Right weights that were not printed as the sheet asks are not wrong."""
    due = [[line[name] for name in task.weights] for line in table]
    changed = [b for a, b in zip([list(start.values()), *due], due, strict=False) if a != b]
    layouts = {
        "has the right weights, but in another order": due,
        "has only the last weights, and not those after every step": due[-1:],
        "has the weights after each epoch, and not after every step": due[3::4],
        "has the weights after each update, and not after every step": changed,
    }
    for reading in readings:
        given = [sorted(line[name] for name in task.weights) for line in reading]
        for reason, rows in layouts.items():
            pairs = [
                pair
                for a, b in zip(given, rows, strict=False)
                for pair in zip(a, sorted(b), strict=True)
            ]
            if len(given) == len(rows) and all(is_near(*pair, task.digits) for pair in pairs):
                return f"it {reason}" if len(reading[0]) == len(task.weights) else None
    return None

"""The sheets, the key and the feedback, as pages that print well and need no other file."""

import math
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..text import printable
from .judging import Verdict
from .key import Sheet
from .tasks import Table, Task, rounded

STEPS_IN_FEEDBACK = 6
RESULTS = {
    "right": "Your answer is right.",
    "wrong": "Your answer first departs at step {step}: {detail}.",
    "missing": "No answer of yours was found.",
    "unreadable": "Your answer could not be read, so it has not been marked: {detail}.",
}


def page(title: str, sections: Iterable[str]) -> str:
    """Each section starts a sheet of paper."""
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=_text(title), sections="\n".join(sections))


def sheet_section(sheet: Sheet, task: Task) -> str:
    """The problem, its conventions, and a table to fill in."""
    per = "the new weights" if task.lines == 1 else "the weights after every step, a line for each,"
    handing_in = (
        f"Write each number to {task.digits} decimals, and keep more while you work. If you hand "
        f"in a program's output, print {per} in the order {', '.join(task.weights)}. Save it as "
        f"sheet-{sheet['sheet']}.txt."
    )
    table = _working(sheet, task, [{}] * task.lines, css="blank")
    return _section(task.title, sheet, [*_statement(sheet, task), _tag("p", handing_in), table])


def key_section(sheet: Sheet, task: Task) -> str:
    """The problem in brief, and its worked table."""
    brief = [
        part for place, part in enumerate(_statement(sheet, task)) if not place or "<t" in part
    ]
    return _section("Key", sheet, [*brief, _working(sheet, task, sheet["table"])], css="key")


def feedback_section(sheet: Sheet, task: Task, verdict: Verdict) -> str:
    """The verdict and, for a wrong answer, both tables as far as where they part."""
    words = RESULTS[verdict.result].format(step=verdict.step, detail=verdict.detail.rstrip("."))
    parts = [f'<p class="verdict">{_text(words)}</p>']
    if verdict.diagnosis:
        parts.append(_tag("p", f"Your numbers are those of a method that {verdict.diagnosis}."))
    parts += _statement(sheet, task)
    if verdict.step:
        tables = {"Your answer": verdict.answer, "Worked out": sheet["table"]}
        marked = verdict.step - 1, verdict.column
        shown = [
            _tag("h3", title) + _working(sheet, task, table[: verdict.step], marked=marked)
            for title, table in tables.items()
        ]
        parts.append(f'<div class="sides small"><div>{"</div><div>".join(shown)}</div></div>')
    return _section(task.title, sheet, parts)


def _section(title: str, sheet: Sheet, parts: list[str], css: str = "") -> str:
    heading = f"<h2><span>Sheet {sheet['sheet']}</span> <bdi>{_text(sheet['name'])}</bdi></h2>"
    return f'<section class="{css}">{_tag("h1", title)}{heading}{"".join(parts)}</section>'


def _statement(sheet: Sheet, task: Task) -> list[str]:
    return [
        _tag("p", part)
        if isinstance(part, str)
        else _table([_cells("td", row) for row in part], "data")
        for part in task.statement(sheet["problem"])
    ]


def _working(sheet: Sheet, task: Task, table: Table, css: str = "", marked: Any = None) -> str:
    """A line for each step or, if there is only one step, for each number."""
    columns = [name for name in task.columns if css == "blank" or name in table[0]]

    def cell(step: int, name: str) -> str:
        value = table[step].get(name, math.nan)
        digits = 0 if name in ("output", "error") and value % 1 == 0 else task.digits
        text = "" if math.isnan(value) else f"{rounded(value, digits):.{digits}f}"
        return f'<td class="{"departs" * ((step, name) == marked)}">{text}</td>'

    if task.lines == 1:
        sides = [[n for n in columns if (n in task.weights) == is_new] for is_new in (False, True)]
        tables = [
            _table(
                [_tag("th", f"new {n}" if n in task.weights else n) + cell(0, n) for n in side], css
            )
            for side in sides
        ]
        return f'<div class="sides">{"".join(tables)}</div>'
    given = [{"step": step + 1} | task.given(sheet["problem"], step) for step in range(len(table))]
    rows = [
        _cells("th", shown.values()) + "".join(cell(step, name) for name in columns)
        for step, shown in enumerate(given)
    ]
    rows = rows[-STEPS_IN_FEEDBACK:] if marked else rows
    return _table([_cells("th", [*given[0], *columns]), *rows], css)


def _table(rows: list[str], css: str) -> str:
    return f'<table class="{css}">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _cells(tag: str, values: Iterable[Any]) -> str:
    return "".join(_tag(tag, str(value)) for value in values)


def _tag(tag: str, text: str) -> str:
    return f"<{tag}>{_text(text)}</{tag}>"


def _text(text: str) -> str:
    return escape(printable(text))

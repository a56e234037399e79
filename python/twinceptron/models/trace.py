"""The record of every step of training, as a table."""

import html
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ..plan.plan import Plan
from ..text import number_text, printable, table_lines, vector_text

Parts = dict[str, np.ndarray]


class Section(NamedTuple):
    """A table to show, under a heading if it has one."""

    heading: str
    header: list[str]
    rows: list[Sequence[str]]


class Trace(dict[str, np.ndarray]):
    """Columns with a line for each step, which pandas and polars take as a data frame.

    A vector such as the weights "before" has a column for each place, from "before_0" for the bias,
    and `trace["before"]` is their matrix. `trace[:5]` or `trace[trace["epoch"] == 2]` picks lines,
    and `trace[["epoch", "after"]]` columns. Epochs, rows and units are counted from 1. It prints as
    the table that one fills in by hand.
    """

    lines_shown = 200

    def __init__(
        self, parts: Parts, notes: Sequence[str] = (), places: Mapping[str, Any] | None = None
    ) -> None:
        self.parts, self.notes, self.places = parts, list(notes), places or {}
        for name, part in parts.items():
            if part.ndim == 1:
                self[name] = part
            else:
                names = self.places.get(name, range(part.shape[1]))
                self.update(zip((f"{name}_{place}" for place in names), part.T, strict=True))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self.parts[key] if key in self.parts else super().__getitem__(key)
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            return Trace({name: self[name] for name in key}, self.notes, self.places)
        lines = key if isinstance(key, slice) else np.atleast_1d(key)
        return self._with({name: part[lines] for name, part in self.parts.items()})

    def __contains__(self, name: object) -> bool:
        return name in self.parts or super().__contains__(name)

    def table(self, lines: int | None = None) -> str:
        """The first `lines` lines, or all of them, as text."""
        sections, notes = self._shown(lines)
        tables = [
            [*filter(None, [printable(heading)]), *table_lines(header, rows)]
            for heading, header, rows in sections
        ]
        return "\n".join(["\n\n".join(map("\n".join, tables)), *notes])

    def __repr__(self) -> str:
        return self.table(self.lines_shown)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        sections, notes = self._shown(self.lines_shown)
        tables = [
            f"{_tagged('p', filter(None, [heading]))}<table><thead><tr>{_tagged('th', header)}</tr>"
            f"</thead><tbody>{''.join('<tr>' + _tagged('td', row) + '</tr>' for row in rows)}"
            "</tbody></table>"
            for heading, header, rows in sections
        ]
        # The class keeps a notebook from setting text between dollar signs as a formula.
        return f'<div class="tex2jax_ignore">{"".join(tables)}{_tagged("p", notes)}</div>'

    def _with(self, parts: Parts) -> Self:
        return type(self)(parts, self.notes, self.places)

    def _shown(self, lines: int | None) -> tuple[list[Section], list[str]]:
        count = len(next(iter(self.parts.values())))
        hidden = max(0, count - (count if lines is None else lines))
        more = [f"... and {hidden} more {'lines' if 'step' in self else 'steps'}"] * (hidden > 0)
        return list(self._sections(count - hidden)), more + self.notes

    def _sections(self, lines: int) -> Iterator[Section]:
        names = [name for name in self.parts if name != "unit" or (self["unit"] > 1).any()]
        names = names or ["unit"]
        columns = [[_cell(name, cell) for cell in self[name][:lines].tolist()] for name in names]
        yield Section("", names, list(zip(*columns, strict=True)))


def appended(old: Parts, new: Parts) -> Parts:
    """Each array joined to its namesake, if it has one."""
    return {name: np.concatenate([old.get(name, part[:0]), part]) for name, part in new.items()}


def row_notes(is_shuffled: bool, plan: Plan) -> list[str]:
    """What a reader must know to check a trace against the data."""
    notes = {
        "The rows were shuffled in each epoch; their numbers are those in the data.": is_shuffled,
        "The inputs are standardised, and the weights meet them so.": plan.center is not None,
        "Each row's part in a step is multiplied by its weight.": plan.mean_weight,
    }
    return [note for note, holds in notes.items() if holds]


def _cell(name: str, cell: Any) -> str:
    if name == "rows":  # an epoch's last batch may end in zeros
        return f"({', '.join(str(row) for row in cell if row)})"
    if isinstance(cell, list):
        return f"({vector_text(cell)})"
    return str(cell) if isinstance(cell, int) else number_text(cell)


def _tagged(tag: str, texts: Any) -> str:
    return "".join(f"<{tag}>{html.escape(printable(text))}</{tag}>" for text in texts)

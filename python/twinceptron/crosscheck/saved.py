"""How two fitted models differ: in their data, their plans, their options or their numbers."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..models.base import Model
from ..options import option_text
from ..text import listed, number_text, printable, quoted, table_lines
from ..workflow.loading import load

LAST_BITS = 2.0**-30  # of the largest weight: nine digits agree


@dataclass(repr=False)
class Comparison:
    """Prints as a report. Each of the `differences` has its part, what it is, and both values."""

    identical: bool
    differences: list[dict[str, str]]
    largest_difference: float | None  # between the numbers learned, if they line up
    relative_difference: float | None  # as a share of the largest of its array
    only_last_bits: bool  # whether that is all that parts the numbers
    data_compared: bool

    def __bool__(self) -> bool:
        return self.identical

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, which is what `parity A B --json` prints."""
        return asdict(self)

    def __repr__(self) -> str:
        lines = ["The two models are identical, to the last bit."]
        if not self.identical:
            parts = ", ".join(dict.fromkeys(each["part"] for each in self.differences))
            lines = [f"The two models differ in their {parts or 'numbers alone'}.", self._numbers()]
        lines += ["One holds no record of its data, so those were not compared."] * (
            not self.data_compared
        )
        if rows := [list(each.values()) for each in self.differences]:
            lines += ["", *table_lines(["part", "what", "first", "second"], rows)]
        return "\n".join(map(printable, lines))

    def _numbers(self) -> str:
        if self.largest_difference is None or self.relative_difference is None:
            return "The numbers that they learned do not line up."
        if not self.largest_difference:
            return "The numbers that they learned are the same, to the last bit."
        size, share = (
            number_text(v, 0, 3) for v in (self.largest_difference, self.relative_difference)
        )
        how = "only in the last bits, " * self.only_last_bits
        return (
            f"The numbers that they learned differ {how}by up to {size}, or {share} of the largest."
        )


def compare_models(first: Any, second: Any) -> Comparison:
    """Say whether two models differ in their data, plan, options or last bits, and by how much.

    Parameters
    ----------
    first : fitted model or path
        A model, or a model file from either language.
    second : fitted model or path
        The other.

    Returns
    -------
    Comparison
        It prints as a report, and is true if the two are `identical`.

    Examples
    --------
    >>> from twinceptron import LinearRegression
    >>> fits = [LinearRegression().fit([[0], [x], [1]], [1, 2, 4]) for x in (0.3, 0.1 + 0.2)]
    >>> found = compare_models(*fits)
    >>> found.differences[0]["part"], found.relative_difference < 1e-15
    ('data', True)
    """
    a, b = (each if isinstance(each, Model) else load(each) for each in (first, second))
    is_same = a.fingerprint() == b.fingerprint()
    ours, theirs = dict(_facts(a, b)), dict(_facts(b, a))
    differences = [
        {"part": key[0], "what": key[1], "first": _short(value), "second": _short(theirs[key])}
        for key, value in ours.items()
        if theirs.get(key, value) != value
    ]
    size, share = _gaps(a, b)
    has_records = bool(a.plan_.digests and b.plan_.digests)
    is_near = share is not None and 0 < share <= LAST_BITS
    return Comparison(is_same and not differences, differences, size, share, is_near, has_records)


def _facts(model: Model, other: Model) -> Iterator[tuple[tuple[str, str], str]]:
    """What can be compared with the other's. A digest means nothing beside another plan's."""
    plan = model.plan_
    yield ("data", "rows"), str(model.n_rows_)
    if plan.digests and plan.input_names == other.plan_.input_names:
        yield ("data", "digest of the inputs"), plan.digests[0][:12]
    if plan.digests and plan.class_names == other.plan_.class_names:
        yield ("data", "digest of the targets and weights"), plan.digests[1][:12]
    yield ("plan", "classes"), _names(plan.class_names, other.plan_.class_names)
    yield ("plan", "inputs"), _names(plan.input_names, other.plan_.input_names)
    for column in plan.columns:
        yield ("plan", f"fill of {quoted(column.name)}"), option_text(column.fill)
    yield ("options", "model"), model.kind
    for name, value in model.options_.items():
        if name != "formula":  # whose meaning is in the plan, however it was written
            yield ("options", name), option_text(value)


def _names(own: list[str], others: list[str]) -> str:
    """From the first that the other list lacks, or has in another place."""
    start = next((at for at, name in enumerate(own) if others[at : at + 1] != [name]), len(own))
    return listed(own[start:]) or "no more"


def _short(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."


def _gaps(a: Model, b: Model) -> tuple[float | None, float | None]:
    ours, theirs = a.learned_numbers(), b.learned_numbers()
    if a.kind != b.kind or list(map(np.shape, ours)) != list(map(np.shape, theirs)):
        return None, None
    gaps = np.array([np.abs(p - q).max() for p, q in zip(ours, theirs, strict=True)])
    sizes = np.array([np.abs([p, q]).max() for p, q in zip(ours, theirs, strict=True)])
    if a.plan_.center is not None:  # a centre near 0 is to be judged by its column's scale
        sizes[0] = sizes[:2].max()
    return float(gaps.max()), float((gaps / np.where(gaps > 0, sizes, 1)).max())

"""Reads weights as programs print them, and works out how exact they claim to be."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..errors import InputError, Note
from ..numerics.ties import TIE_BAND
from ..options import limit
from ..text import counted, listed, quoted
from .problem import Problem

# Digits that belong to a name, as in w1 or np.float64, are no number.
NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?(?!\w|\.[0-9])"
)
NOT_A_NUMBER = re.compile(r"\b(?:NA|(?i:n/a|nan|inf|infinity))\b|#[A-Z/0]+[!?]")
NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
INDEX = re.compile(r"\[\[?,?[0-9]+,?\]\]?")  # R's [1], [1,], [,1] and [[1]]; w[0]
R_CONTINUATION = re.compile(r"\s*\[(?!1\])[0-9]+\]")
R_COLUMN = re.compile(r"(?m)^ *\[,1\] *((?:\n *(?:\[\d+,\]|[^\W\d]\S*|\(\w+\)) +\S+ *$)+)")
BRACKETS = re.compile(r"[\[(][^\[\]()]*[\])]")
DECIMAL_COMMA = re.compile(r'[0-9],[0-9]+(?:[eE][-+]?[0-9]+)?(?:[;|\s]+|",|, )"?-?[0-9]')
WEIGHT_NAME = re.compile(r"(?i)(?:w|weights?|theta|coef)[_.]?[0-9]*|w_\w+|b|bias|intercept")
COUNTER_NAME = re.compile(r"(?i)epoch|step|iter(?:ation)?")
BIAS_NAME = re.compile(r"(?i)\b(?:b|bias|intercept)\b")
SLOPE_NAME = re.compile(r"(?i)\b(?:w|weights?|theta|coef)(?:[_.]?[0-9]*|_\w+)\b")
LEAST_SIGNIFICANT_DIGITS = 4


class Printout(NamedTuple):
    """Rows of weights, and how far from each the unrounded number may have been."""

    weights: np.ndarray
    slack: np.ndarray

    def agrees(self, weights: np.ndarray, rows: slice = slice(None)) -> np.ndarray:
        """Which rows of `weights` would be printed as these rows were."""
        return (np.abs(weights - self.weights[rows]) <= self.slack[rows]).all(axis=1)


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def shape(self) -> tuple[int, bool]:
        return len(self.cells), any(map(str.isalpha, NUMBER.sub("", self.text)))


def weight_cells(text: str, count: int) -> list[list[str]]:
    """One row of `count` weights, on however many lines."""
    cells = [cell for line in _lines(text) for cell in line.cells]
    if len(cells) != count:
        raise InputError(
            f"--weights has {counted(len(cells), 'number')}, but needs {count}: "
            "the bias weight and one for each input"
        )
    return [cells]


def trace_cells(text: str, count: int, columns: Sequence[int] | None) -> list[list[str]]:
    """The `count` weights in each row of a trace, without its headings and its other columns."""
    lines = list(_lines(text))
    # pandas heads its columns 0, 1, 2.
    if lines and "." in text and lines[0].cells == list(map(str, range(count))):
        del lines[0]
    shapes = Counter(line.shape for line in lines if len(line.cells) >= count)
    if not shapes:
        raise InputError(
            f"no line of the trace has {count} numbers: a bias, and one for each input"
        )
    usual = max(reversed(shapes), key=shapes.__getitem__)
    rows = [line for line in lines if line.shape == usual]
    for line in lines:
        if line.cells and line.shape != usual:
            _pass_over(line, rows, count)
    if columns is None:
        headings = [line.text for line in lines if line.number < rows[0].number]
        places = _weight_places(rows, count, headings[-1] if headings else "")
    elif len(columns) != count or not set(columns) <= set(range(1, usual[0] + 1)):
        raise InputError(f"--columns must be {count} places from 1 to {usual[0]}")
    else:
        places = [int(column) - 1 for column in columns]
    return [[row.cells[place] for place in places] for row in rows]


def names_bias_last(text: str, count: int) -> bool:
    """Whether the bias is printed by name after the other weights, as in `w = [0.3 0.1], b = 1`."""
    slope = SLOPE_NAME.search(text)
    bias = slope and BIAS_NAME.search(text, slope.end())
    if not slope or not bias or BIAS_NAME.search(text, 0, slope.start()):
        return False
    between = text[slope.start() : bias.start()]
    is_heading = "\n" not in between and len(SLOPE_NAME.findall(between)) == count - 1
    return is_heading or sum(len(line.cells) for line in _lines(between)) == count - 1


def labelled_kinds(text: str, rows: int) -> tuple[str, ...] | None:
    """What a trace's rows stand for, if its labels or its heading say."""
    lines, counts = list(_lines(text)), {}
    for word in ("epoch", "step", "row", "sample", "update"):
        counts[word] = re.findall(rf"(?i)\b{word}\b[ :=#]*([0-9]+)", text) or _headed(lines, word)
    finer = [
        word for word in ("step", "row", "sample", "update") if len(counts[word]) >= rows - 1 > 0
    ]
    if finer:
        return ("update",) if finer == ["update"] else ("step", "update")
    epochs = len(set(counts["epoch"]))
    if epochs == rows > 1:
        return ("epoch",)
    # One row more may be the start, which has no label.
    return (
        ("step", "update") if 1 < epochs < rows - 1 else ("epoch", "update") if epochs > 1 else None
    )


def _headed(lines: list[_Line], word: str) -> list[str]:
    """The numbers in the column with this heading."""
    for heading, row in pairwise(lines):
        names = re.findall(r"[\w.]+", heading.text.lower())
        if word in names and not heading.cells and len(row.cells) - len(names) in (0, 1):
            place = names.index(word) - len(names)
            return [line.cells[place] for line in lines if line.shape == row.shape]
    return []


def _lines(text: str) -> Iterator[_Line]:
    """The lines that are not blank. A vector that was wrapped is put on one line again."""
    text = NUMPY_SCALAR.sub(r"\1", text.replace("−", "-"))
    # R prints a matrix of one column on several lines. Blank ones keep the later lines' numbers.
    text = R_COLUMN.sub(
        lambda found: found[1].replace("\n", " ") + "\n" * found[1].count("\n"), text
    )
    if not re.search(r"\.[0-9]", text) and any(map(DECIMAL_COMMA.search, text.splitlines())):
        text = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text)
    joined: list[tuple[int, list[str]]] = []
    is_open = False
    for number, line in enumerate(text.splitlines(), 1):
        if joined and (is_open or R_CONTINUATION.match(line)):
            joined[-1][1].append(line)
        elif line.strip():
            joined.append((number, [line]))
        is_open = line.rfind("[") > line.rfind("]") or (is_open and "]" not in line)
    for number, parts in joined:
        line = INDEX.sub("", " ".join(parts))
        if found := NOT_A_NUMBER.search(line):
            raise InputError(f"line {number} has {found[0]}, but weights must be finite numbers")
        yield _Line(number, line, NUMBER.findall(line))


def _pass_over(line: _Line, rows: list[_Line], count: int) -> None:
    """Words around the rows are a title, or a remark such as "Epoch 2". Others are damaged rows."""
    size, has_words = line.shape
    is_among_rows = rows[0].number < line.number < rows[-1].number
    is_like_a_row = is_among_rows or NUMBER.match(line.text.lstrip())
    if not has_words or (is_like_a_row and size >= count):
        raise InputError(
            f"line {line.number} of the trace, {quoted(line.text.strip())}, is unlike the others, "
            f"which have {len(rows[0].cells)} numbers each"
        )
    if size >= count or (is_among_rows and size > 1):
        warnings.warn(f"Skipped line {line.number} of the trace.", Note, stacklevel=4)


def _weight_places(rows: list[_Line], count: int, heading: str) -> list[int]:
    """Which of a row's numbers are weights: those so named, or in brackets, or not whole."""
    table = np.array([row.cells for row in rows], dtype=float)
    width = table.shape[1]
    if named := _named_places(heading, width, count):
        return named
    if width == count:
        return list(range(count))
    text = rows[0].text
    bracketed = [
        len(NUMBER.findall(text[: group.start()]))
        for group in BRACKETS.finditer(text)
        if len(NUMBER.findall(group[0])) == count
    ]
    fractional = (table % 1 != 0).any(axis=0)
    firsts = bracketed or [f for f in range(width - count + 1) if not _counts(table[:, f])]
    fractions = {first: fractional[first : first + count].sum() for first in firsts}
    firsts = [first for first in firsts if fractions[first] == max(fractions.values())]
    if not bracketed and len(firsts) != 1:
        raise InputError(
            f"the trace has {width} numbers in a row: say which {count} are the weights with "
            "--columns, counting from 1"
        )
    return list(range(firsts[-1], firsts[-1] + count))


def _named_places(heading: str, width: int, count: int) -> list[int]:
    """The columns that the heading calls weights, if it names them all."""
    names = re.findall(r"[\w.]+", heading)
    are_columns = all(WEIGHT_NAME.fullmatch(name) or COUNTER_NAME.fullmatch(name) for name in names)
    if are_columns and len(names) > width:
        raise InputError(f"the trace has the columns {listed(names)}, but {width} numbers in a row")
    if len(names) not in (width - 1, width):
        return []
    places = dict(enumerate(names, width - len(names)))  # row names have no heading
    if len(names) == count == width and any(map(COUNTER_NAME.fullmatch, names)):
        raise InputError(f"the trace's columns, {listed(names)}, do not hold {count} weights")
    named = [place for place, name in places.items() if WEIGHT_NAME.fullmatch(name)]
    numbers = {place: re.sub(r"[^0-9]", "", places[place]) for place in named}
    if all(numbers.values()):  # w0, w1 and w2 say their own order
        named.sort(key=lambda place: int(numbers[place]))
    return named if len(named) == count else []


def _counts(column: np.ndarray) -> bool:
    """Whether a column counts epochs or steps."""
    rises = np.diff(column)
    return bool(column[0] in (0, 1) and rises.any() and np.isin(rises, (0, 1)).all())


def make_printout(cells: list[list[str]], problem: Problem, decimals: int | None) -> Printout:
    """Programs drop trailing zeros, so each number is as exact as the longest one shows.

    That is either a count of decimals or of significant digits, and both are allowed for.
    """
    weights = np.array(cells, dtype=float)
    if np.abs(weights).max() > limit("value"):
        raise InputError(f"weights must be no larger than {limit('value'):g}")
    if decimals is None:
        written = [Decimal(cell) for cell in {cell for row in cells for cell in row}]
        # 0.4 is 0.40 where the steps are of 0.05.
        given = [
            Decimal(repr(value)).normalize() for value in [problem.rate, *problem.start.tolist()]
        ]
        decimals = max(_decimals(written), min(2, _decimals(given)))
        digits = max(LEAST_SIGNIFICANT_DIGITS, *(len(each.as_tuple().digits) for each in written))
        with np.errstate(divide="ignore"):
            last_digit = 10.0 ** (np.floor(np.log10(np.abs(weights))) + 1 - digits)
    else:
        last_digit = np.zeros(weights.shape)
    noise = TIE_BAND * max(np.abs(weights).max(), np.abs(problem.start).max(), problem.rate)
    return Printout(weights, np.maximum(last_digit, 10.0**-decimals) / 2 + noise)


def _decimals(numbers: list[Decimal]) -> int:
    return max(-int(number.as_tuple().exponent) for number in numbers)

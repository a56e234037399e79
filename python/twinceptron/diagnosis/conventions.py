"""The ways in which one perceptron program differs from another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, NamedTuple

from ..packaged import read_json
from ..text import vector_text
from .problem import Data, Problem

# Programs combine common choices freely, and rarer ones less so. Trying every combination
# would be slow, and would "explain" nearly any weights by chance.
COMMON, UNCOMMON, SELDOM, RARE = 1, 2, 3, 4
MOST_RARITY = 5
WAYS_TO_READ = ("tie", "bias_input", "bias_place", "positive_class")
SLIPS = ("slip", "skipped_row", "gate", "start")  # a program is taken to have one at most
COUNTING_ORDER = (0, 2, 1, 3)  # (0,0) (0,1) (1,0) (1,1), as a truth table has them


class Convention(NamedTuple):
    """One way to write the perceptron. The defaults are the classroom's."""

    tie: str = "fire"
    rounding: str | int = "auto"
    bias_input: int | str = -1  # or "b", for +1 with the start's sign turned to match
    bias_place: str = "first"
    coding: str = "01"
    positive_class: str = "second"
    update: str = "online"
    row_order: tuple[int, ...] | None = None
    slip: str | None = None
    skipped_row: int | None = None  # from 1
    gate: str | None = None
    start: tuple[float, ...] | None = None

    @property
    def is_unrounded(self) -> bool:
        """Whether the last bits of a score can decide a tie."""
        return str(self.rounding).startswith("none")

    @property
    def is_batch(self) -> bool:
        """Whether the weights change only at the end of an epoch."""
        return self.update != "online" or self.slip == "outside the loop"

    def as_reading(self) -> "Convention":
        """Only what bears on how some weights are to be used."""
        return Convention(**{aspect: getattr(self, aspect) for aspect in WAYS_TO_READ})


@dataclass(frozen=True)
class Difference:
    """One departure from the classroom run: a field of `Convention`, or "epochs"."""

    aspect: str
    value: Any
    text: str = field(compare=False)
    rarity: int = field(default=COMMON, compare=False)

    @property
    def is_slip(self) -> bool:
        """Whether it is a mistake, and not another way to be right."""
        return self.aspect in SLIPS


def _slip(aspect: str, value: Any, text: str, rarity: int = SELDOM) -> Difference:
    return Difference(aspect, value, f"{text} (a slip)", rarity)


Differences = tuple[Difference, ...]

ALWAYS_POSSIBLE = [
    Difference("tie", "hold", "fires only above zero"),
    Difference("tie", "mistake", "counts a score of zero as a mistake for either class"),
    Difference("rounding", "none", "does not round the score"),
    Difference("rounding", "none, bias last", "does not round the score, and adds the bias last"),
    Difference("rounding", 2, "rounds the score to 2 decimals", UNCOMMON),
    Difference("rounding", 1, "rounds the score to 1 decimal", RARE),
    Difference("rounding", 3, "rounds the score to 3 decimals", RARE),
    Difference("bias_input", 1, "has a bias input of +1"),
    Difference("bias_input", "b", "has a bias b = -w0 in place of w0"),
    Difference("bias_place", "last", "keeps the bias weight last"),
    Difference("bias_place", "last of start", "takes the last start weight for the bias"),
    Difference("coding", "pm1", "codes the labels as -1 and +1, which doubles each step"),
    Difference("update", "batch", "updates once an epoch, by the mean correction", UNCOMMON),
    Difference("update", "batch sum", "updates once an epoch, by the summed corrections", UNCOMMON),
    _slip("slip", "bias frozen", "never updates the bias", UNCOMMON),
    _slip("slip", "error flipped", "flips the error's sign", UNCOMMON),
    _slip("slip", "rate left out", "leaves out the rate", UNCOMMON),
    _slip("slip", "outside the loop", "updates outside the row loop, so by the last row alone"),
    _slip("slip", "no input", "leaves the input out of the update"),
    _slip("slip", "no input but the bias's", "leaves the input out of each update but the bias's"),
    _slip("slip", "threshold 0.5", "fires from a score of 0.5, not 0"),
    _slip("slip", "bias flipped", "updates the bias with the wrong sign"),
    _slip("slip", "start's bias flipped", "starts the bias with the wrong sign"),
]


def convention_of(differences: Differences) -> Convention:
    """The classroom convention with these changes."""
    return Convention(**{each.aspect: each.value for each in differences})


def simplicity(differences: Differences) -> tuple[int, int]:
    """Sorts the fewest differences first, and then the most common."""
    return len(differences), sum(each.rarity for each in differences)


def combinations(
    problem: Problem, first_row: Sequence[float] | None = None, most_rarity: int = MOST_RARITY
) -> list[Differences]:
    """Every set of differences that is worth trying, simplest first.

    A trace's `first_row` may be the start that the program really had.
    """
    possible = [*ALWAYS_POSSIBLE, *_particular_to(problem.data), *_starts(problem, first_row)]
    found: list[tuple[Differences, int]] = [((), 0)]
    for new in possible:
        if not (problem.names_bias and (new.aspect, new.value) == ("bias_place", "last")):
            cheap = [each for each in found if each[1] + new.rarity <= most_rarity]
            found += [
                ((*old, new), points + new.rarity) for old, points in cheap if _may_join(old, new)
            ]
    return sorted((differences for differences, _ in found), key=simplicity)


def _may_join(old: Differences, new: Difference) -> bool:
    # A batch is the same in any order.
    clashing = SLIPS if new.is_slip else (new.aspect, "update" * (new.aspect == "row_order"))
    return not any(each.aspect in clashing for each in old)


def _starts(problem: Problem, first_row: Sequence[float] | None) -> Iterator[Difference]:
    start = problem.start.tolist()
    others = {(0.0,) * len(start): SELDOM, (start[0], *start[:0:-1]): RARE, (*start[::-1],): RARE}
    if first_row is not None:
        others.setdefault(tuple(first_row), RARE)
    for other, rarity in others.items():
        if [abs(other[0]), *other[1:]] != [abs(start[0]), *start[1:]]:
            yield _slip("start", other, f"starts from ({vector_text(other)})", rarity)


def _particular_to(data: Data) -> Iterator[Difference]:
    count = len(data.x)
    for row in range(1, count + 1) if data.classes is None else (1, count):
        yield _slip("skipped_row", row, f"skips row {row}", SELDOM if row in (1, count) else RARE)
    if data.classes is not None:
        yield Difference("positive_class", "first", f"fires for the class {data.classes[0]}")
        return
    for gate in read_json("gates.json")["outputs"]:
        if gate != data.title:
            yield _slip("gate", gate, f"has the targets of {gate}")
    rows = [f"({first:g},{second:g})" for first, second in data.x]
    for order in list(permutations(range(len(rows))))[1:]:
        text = f"takes the rows in the order {' '.join(rows[row] for row in order)}"
        yield Difference("row_order", order, text, COMMON if order == COUNTING_ORDER else RARE)

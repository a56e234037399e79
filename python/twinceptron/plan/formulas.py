"""Reads a formula, such as "y ~ a * b + log(c)", as R would. No part of it is run as code."""

import re
from collections.abc import Callable, Iterable
from typing import NoReturn

from ..errors import InputError
from ..options import check_limit
from ..text import quoted
from .terms import POWERS, Part, Terms

WORD = r"`[^`]+`|(?:[A-Za-z0-9_.]|[^\x01-\x7f])+"
ALLOWED = "columns, +, -, *, :, ., 1, factor(a), log(a), sqrt(a) and powers such as I(a^2)"
Sum = list[frozenset[int]]  # terms, each as its parts' places in the order first met


def read_outcome(formula: str) -> Part | None:
    """What stands before the ~, if anything does."""
    reader = _Reader(formula, str, list)
    outcome = None if reader.tokens[-1] == "~" else reader.part()
    reader.expect("~")
    return outcome


def read_terms(
    formula: str, find: Callable[[str], str], others: Callable[[], Iterable[str]]
) -> Terms:
    """What follows the ~. `find` gives a name's column, and `others` those that a dot means."""
    reader = _Reader(formula, find, others)
    del reader.tokens[len(reader.tokens) - 1 - reader.tokens[::-1].index("~") :]
    terms = reader.sum()
    reader.expect("")
    parts = list(reader.places)
    ordered = sorted(filter(None, dict.fromkeys(terms)), key=len)
    return tuple(tuple(parts[place] for place in sorted(term)) for term in ordered)


class _Reader:
    """A method for each level of precedence, from the loosest."""

    def __init__(
        self, formula: str, find: Callable[[str], str], others: Callable[[], Iterable[str]]
    ) -> None:
        self.tokens = [*re.findall(rf"{WORD}|%[a-z]+%|\S", formula), ""][::-1]
        if self.tokens.count("~") != 1:
            raise InputError("a formula needs the form label ~ columns")
        self.find, self.others, self.depth = find, others, 0
        self.places: dict[Part, int] = {}

    def sum(self) -> Sum:
        terms = [] if self.tokens[-1] in ("+", "-") else self.product()
        while self.tokens[-1] in ("+", "-"):
            sign, more = self.tokens.pop(), self.product()
            if sign == "+":
                terms += more
            elif frozenset() in (unwanted := set(more)):
                _refuse("- 1")
            else:
                terms = [term for term in terms if term not in unwanted]
        return terms

    def product(self) -> Sum:
        terms = self.interaction()
        while self.takes("*"):
            more = self.interaction()
            terms = terms + more + _crossed(terms, more)
        return terms

    def interaction(self) -> Sum:
        terms = self.atom()
        while self.takes(":"):
            terms = _crossed(terms, self.atom())
        return terms

    def atom(self) -> Sum:
        if self.takes("1"):
            return [frozenset()]
        if self.takes("("):
            self.depth += 1
            check_limit(self.depth, "brackets", "brackets within brackets")
            terms = self.sum()
            self.expect(")")
            self.depth -= 1
            return terms
        parts = map(Part, self.others()) if self.takes(".") else [self.part()]
        return [frozenset([self.places.setdefault(part, len(self.places))]) for part in parts]

    def part(self) -> Part:
        if self.tokens[-2:-1] != ["("]:
            return Part(self.column())
        if (function := self.tokens.pop()) not in ("factor", "log", "sqrt", "I"):
            _refuse(f"{function}(")
        self.expect("(")
        column, start = self.column(), f"{function}(... "
        if function == "I":
            self.expect("^", start)
            if (function := f"^{self.tokens.pop()}") not in POWERS:
                _refuse(start + function)
        self.expect(")", start)
        return Part(column, function)

    def column(self) -> str:
        token = self.tokens.pop()
        if not re.fullmatch(WORD, token) or re.fullmatch("[0-9.]+", token):
            _refuse(token)
        return self.find(token.strip("`"))

    def takes(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def expect(self, token: str, start: str = "") -> None:
        if not self.takes(token):
            _refuse(self.tokens[-1] and start + self.tokens[-1])


def _crossed(left: Sum, right: Sum) -> Sum:
    if not (left and right and all(left + right)):
        raise InputError("each side of * and : in a formula needs a column, and cannot have 1")
    check_limit(len(left) * len(right), "columns", "terms")
    return list(dict.fromkeys(first | second for first in left for second in right))


def _refuse(text: str) -> NoReturn:
    if not text:
        raise InputError("the formula ends too soon")
    raise InputError(f"a formula cannot have {quoted(text)} there. It takes {ALLOWED}.")

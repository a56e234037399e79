"""How people spell things in tables. The lists and patterns are shared with R."""

import re

from .. import packaged
from ..plan.spelling import fold

RULES = packaged.read_json("tables.json")
LIMITS: dict[str, int] = RULES["limits"]
PATTERNS: dict[str, str] = RULES["patterns"]
MISSING_NUMBER = [word.lower() for word in RULES["missing"]] + RULES["missing_among_numbers"]


def matches(pattern: str, text: str) -> bool:
    """Whether `text` fits the shared pattern of that name."""
    return re.search(PATTERNS[pattern], text) is not None


def is_number(text: str) -> bool:
    """Whether `text` is a number with either decimal mark."""
    return matches("point_number", text) or matches("comma_number", text)


def fold_name(name: str) -> str:
    """Like `fold`, and `Sepal.Length`, `sepal_length` and `sepal length` come out alike."""
    return re.sub(r"[ _.-]", "", fold(name))

"""The order of words, and when two spellings mean the same. No locale changes either."""

import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from ..packaged import read_json

SPELLING = read_json("spelling.json")
EMPTY: str = SPELLING["empty_category"]
_SMALL_LETTERS = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def text_order(texts: Iterable[str]) -> list[str]:
    """Sort by value if all are numbers; else by code point, taking A to Z as a to z.

    >>> text_order(["Yes", "no"]), text_order(["10", "2"])
    (['no', 'Yes'], ['2', '10'])
    """
    ordered = sorted(texts, key=lambda text: (text.translate(_SMALL_LETTERS), text))
    are_numbers = all(re.fullmatch(SPELLING["sorted_number"], text) for text in ordered)
    return sorted(ordered, key=float) if are_numbers else ordered


def tidy(text: str) -> str:
    """Drop padding and join accents to their letters, which macOS stores apart."""
    return unicodedata.normalize("NFC", text.strip(SPELLING["padding"]))


def fold(text: str) -> str:
    """What is left of a word once letter case, letter width and a final full stop are ignored."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"(?<=[^.])\.\Z", "", folded)


def number_in(text: str) -> float | None:
    """The number that a category spells, if it does. TRUE is 1 and FALSE is 0."""
    word = fold(tidy(text))
    word = SPELLING["truths"].get(word, word)
    return float(word) + 0.0 if re.fullmatch(SPELLING["plain_number"], word) else None


def match_spellings(
    wanted: Sequence[str], known: Sequence[str], key: Callable[[str], str]
) -> list[str | None]:
    """For each wanted text, the same among `known`, or else the only one with the same `key`."""
    exact = set(known)
    if exact.issuperset(wanted):
        return list(wanted)
    alike: dict[str, str | None] = {}
    for text in known:
        alike[key(text)] = None if key(text) in alike else text
    return [text if text in exact else alike.get(key(text)) for text in wanted]


def match_levels(wanted: Sequence[str], known: Sequence[str]) -> list[str | None]:
    """For each wanted category, the known one of the same value, if there is one.

    >>> match_levels(["2.0", "3"], ["1", "2"]), match_levels(["1", "F"], ["FALSE", "TRUE"])
    (['2', None], ['TRUE', 'FALSE'])
    """
    # F is false only among answers. Beside M it is something else.
    are_answers = all(fold(level) in SPELLING["answers"] for level in known if level != EMPTY)
    answers = SPELLING["answers"] if are_answers else {}

    def value(text: str) -> str:
        word, number = fold(tidy(text)), number_in(text)
        return answers.get(word, word) if number is None else f"{number:.15g}"

    return match_spellings(wanted, known, value)

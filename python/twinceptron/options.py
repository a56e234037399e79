"""The models' options and limits, which both languages read from options.json.

An option's entry has what it allows, what it "must" be in words, its "help", and its "default" in
each model that takes it. It may have the names that it is "also_called" in other libraries, and the
value that stands for it in a file saved "before" it existed. What differs "for" a model is
under that model's name for `train`.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from .errors import InputError, UnknownOptionError
from .packaged import read_json
from .text import label_text, quoted

_NUMBERS = (float, int, np.floating, np.integer)


def limit(name: str) -> Any:
    """One of the stated limits on size, such as "classes"."""
    return read_json("options.json")["limits"][name]


def check_limit(count: int, name: str, what: str) -> None:
    """Refuse a `count` of `what` that is over the named limit."""
    if count > limit(name):
        raise InputError(f"{count:,} {what} are more than the limit of {limit(name):,}")


def declared_options() -> dict[str, dict[str, Any]]:
    """Every option's entry, by name."""
    return read_json("options.json")["options"]


def option_entry(name: str, kind: str | None) -> dict[str, Any]:
    """An option's entry, as it stands for a kind of model."""
    entry = declared_options()[name]
    if kind is None or "for" not in entry:
        return entry
    return entry | entry["for"].get(read_json("models.json")[kind]["name"], {})


@cache
def option_defaults(kind: str) -> dict[str, Any]:
    """The options that a kind of model takes, with their defaults."""
    entries = declared_options().items()
    return {name: entry["default"][kind] for name, entry in entries if kind in entry["default"]}


def checked_options(kind: str, options: dict[str, Any]) -> dict[str, Any]:
    """A model's options as plain values. None may stand where it is the default."""
    defaults = option_defaults(kind)
    unset = {name for name, value in options.items() if value is None is defaults[name]}
    return {n: None if n in unset else checked_option(n, v, kind) for n, v in options.items()}


def check_option_names(owner: str, given: Iterable[str], known: Collection[str]) -> None:
    """Refuse an option that `owner` does not take, and say which may be meant."""
    for name in given:
        if name not in known:
            meant = option_meant(name, known)
            cure = f"it has {', '.join(sorted(known))}"
            if meant:
                cure = f"use {meant} ({declared_options()[meant]['help']})"
            raise UnknownOptionError(f"{owner} has no option {quoted(name)}; {cure}.")


def option_meant(name: str, known: Collection[str]) -> str | None:
    """The option among `known` that has this name in another library, if there is one."""
    entries = declared_options().items()
    meant = [own for own, entry in entries if own in known and name in entry.get("also_called", ())]
    return meant[0] if meant else None


def check_word(option: str, value: Any, words: Collection[str]) -> None:
    """Refuse a value that is none of an option's words."""
    if not isinstance(value, str) or value not in words:
        raise InputError(f"--{option} must be one of {', '.join(words)}.")


def checked_option(name: str, value: Any, kind: str | None = None) -> Any:
    """The value as plain text, a flag, a number, or numbers, if the option allows it."""
    allowed = option_entry(name, kind)
    if "label" in allowed:
        if isinstance(value, (str, np.bool_, *_NUMBERS)):
            return label_text(value)
    elif isinstance(value, str):
        if "text" in allowed or value in allowed.get("words", ()):
            return str(value)
    elif "by_label" in allowed and isinstance(value, Mapping):
        if value and all(_within(each, allowed["by_label"]) for each in value.values()):
            return {label_text(label): float(each) for label, each in value.items()}
    elif isinstance(value, bool | np.bool_):
        if "flag" in allowed:
            return bool(value)
    elif "number" in allowed:
        if _within(value, allowed["number"]):
            return _plain(value, allowed["number"])
    elif "matrices" in allowed and _are_matrices(value):
        return [
            np.reshape(checked_option(name, list(np.ravel(m)), kind), np.shape(m)) for m in value
        ]
    elif "vector" in allowed:
        values = _cells(value).ravel().tolist()
        if all(_within(item, allowed["vector"]) for item in values):
            return [_plain(item, allowed["vector"]) for item in values]
    shown = " ".join(repr(value).split())[:60]
    raise InputError(f"{name} must be {allowed['must']}, not {shown}")


def option_text(value: Any) -> str:
    """A checked value, as `tune` takes it."""
    if isinstance(value, dict):
        return ",".join(f"{label}={label_text(each)}" for label, each in value.items())
    return "none" if value is None else "x".join(map(label_text, np.ravel(value).tolist()))


def _cells(value: Any) -> np.ndarray:
    try:
        return np.array(value, dtype=object)
    except ValueError:  # arrays of several shapes
        return np.array([None])


def _are_matrices(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(_cells(each).ndim == 2 for each in value or [0])


def _within(value: Any, limits: dict[str, Any]) -> bool:
    return (
        isinstance(value, _NUMBERS)
        and limits["from"] <= value <= limits["to"]
        and value not in limits.get("not", ())
        and (not limits.get("whole") or value % 1 == 0)
    )


def _plain(value: Any, limits: dict[str, Any]) -> int | float:
    return int(value) if limits.get("whole") else float(value) + 0.0

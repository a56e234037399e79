"""Checks on what a model file holds, for the floors that each read a part of it."""

from collections.abc import Iterable
from typing import Any


class Damage(Exception):
    """Names the part of a model file that is not as it should be."""


class FromLaterVersion(Exception):
    """Names a part of a model file that this version does not know."""


def expect(holds: Any, part: str) -> None:
    """Refuse a model file, naming the part at fault, unless something `holds`."""
    if not holds:
        raise Damage(part)


def expect_known(parts: dict[str, Any], known: Iterable[str]) -> None:
    """Refuse a model file that sets a part which is not `known`: it may change the predictions."""
    for name in sorted(parts.keys() - set(known)):
        if parts[name] is not None:
            raise FromLaterVersion(name)


def shaped_array(arrays: dict[str, Any], name: str, shape: list[int]) -> Any:
    """One of a model file's arrays, if it has this shape."""
    expect(name in arrays and list(arrays[name].shape) == shape, f"array {name}")
    return arrays[name]

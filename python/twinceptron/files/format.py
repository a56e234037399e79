"""What a model file holds. docs/model-format.md describes it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..numerics.digest import digest
from ..packaged import read_json

FORMAT = read_json("model_file.json")


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """A file of any released format as one of today's."""
    if document["version"] != 1:
        return document
    arrays = {
        ("timed_changes" if n == "lag" else n): each for n, each in document["arrays"].items()
    }
    added: dict[str, Any] = {"factor": None, "terms": None, "digests": []}
    return added | document | {"version": 2, "arrays": arrays}


def checksum(document: dict[str, Any]) -> str:
    """A digest of every text and number in a file, however it is laid out."""
    leaves = list(leaves_of({key: document[key] for key in document if key != "checksum"}))
    texts = [leaf for leaf in leaves if isinstance(leaf, str)]
    numbers = [np.ravel(leaf) for leaf in leaves if not isinstance(leaf, str)]
    return digest("\n".join(texts), [np.concatenate(numbers, dtype=np.float64, casting="unsafe")])


def leaves_of(value: Any) -> Iterator[Any]:
    """What a document holds, with the keys of each object in order and nulls left out."""
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        for item in value:
            yield from leaves_of(item)
    elif value is not None:
        yield value

"""polars' threads do not survive a fork, and the new process would wait for them for ever."""

import os

from ..errors import InputError

_first_reader: dict[str, int] = {}


def claim_polars() -> None:
    """Call this before polars does any work."""
    if _first_reader.setdefault("process", os.getpid()) != os.getpid():
        raise InputError(
            "A process that was forked after a table was read cannot read a file, or a column of "
            "text or of true and false, as polars would hang. Start it with "
            'multiprocessing.get_context("spawn").'
        )

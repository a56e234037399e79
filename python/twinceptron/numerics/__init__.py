"""The only floor that knows about rounding: sums, products, exp and log, chance, ties."""

import os
import zlib


def source_stamp() -> int:
    """A number that changes with any edit to the sources that numba may compile."""
    floors = [
        os.path.join(os.path.dirname(__file__), "..", name) for name in ("numerics", "learners")
    ]
    files = [file for floor in floors for file in os.scandir(floor) if file.name.endswith(".py")]
    facts = sorted((file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    return zlib.crc32(repr(facts).encode())


STAMP_AT_IMPORT = source_stamp()

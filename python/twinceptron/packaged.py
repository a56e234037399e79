"""The package's copy of the settings and data sets that both languages read."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "fixtures"


@cache
def read_json(name: str) -> Any:
    """Parse one packaged JSON file, such as "options.json"."""
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def command_entry(command: str) -> dict[str, Any]:
    """A command's entry in commands/, with all of its flags and options spelled out."""
    entry = dict(read_json(f"commands/{command}.json"))
    for group in entry.get("shares", ()):
        entry["flags"] = entry["flags"] | read_json("commands/shared.json")[group]
    if entry["options"] == "all":
        entry["options"] = list(read_json("options.json")["options"])
    return entry

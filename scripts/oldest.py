"""Print each dependency at the least version that pyproject.toml allows, for pip."""

import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))

print(*(need.replace(">=", "==") for need in PROJECT["project"]["dependencies"]))

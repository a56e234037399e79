"""Train the gates through both command lines, compare their bits, and write both sets of plots."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from twinceptron.text import table_lines, vector_text

ROOT = Path(__file__).resolve().parent.parent
COMMAND_LINES = {
    "python": [sys.executable, "-m", "twinceptron"],
    "r": ["Rscript", str(ROOT / "r/run.R")],
}


def answer(language: str, command: str, folder: Path) -> Any:
    """What one language's command says under --json. Its figures go into its own folder."""
    line = [*COMMAND_LINES[language], command, "--json", "--out", str(folder / language)]
    return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)


def bits(gate: dict[str, Any]) -> list[str]:
    """A gate's weights, written so that only equal bits give equal text."""
    return [float(weight).hex() for weight in gate["weights"]]


def main(folder: Path) -> int:
    """Print the comparison, and return 1 if any weight differs."""
    pairs = list(zip(*(answer(name, "gates", folder) for name in COMMAND_LINES), strict=True))
    same = [bits(python) == bits(r) for python, r in pairs]
    rows = [
        [
            python["gate"],
            vector_text(python["weights"]),
            vector_text(r["weights"]),
            f"{python['epochs']}, {'solved' if python['converged'] else 'no line solves it'}",
            "yes" if identical else "NO",
        ]
        for (python, r), identical in zip(pairs, same, strict=True)
    ]
    header = ["gate", "Python weights", "R weights", "epochs", "identical bits"]
    print("\n".join(table_lines(header, rows)), flush=True)
    for language in COMMAND_LINES:
        answer(language, "activations", folder)
    print(f"\nThe boundaries and activations are drawn in {folder / 'python'} and {folder / 'r'}.")
    return 0 if all(same) else 1


if __name__ == "__main__":
    raise SystemExit(main(Path(sys.argv[1])))

"""A million rows with a column of 1,000 levels, from a file, through both command lines."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import twinceptron as tc

from .harness import duration, heading
from .r import FOLDER
from .tables import draw_table

COMMANDS = {
    "Python": [sys.executable, "-m", "twinceptron"],
    "R": ["Rscript", FOLDER.parent / "r/run.R"],
}

MODELS = [
    "linear",
    "logistic",
    "perceptron",
    "linear --formula y~.+kind0:f",
    "logistic --formula y~.+kind0:f",
    "logistic --standardize",
    "logistic --optimizer gd --max-iter 20",
    "perceptron --update batch --max-epochs 2",
]


def time_and_memory(line, environment):
    started = time.perf_counter()
    process = subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{duration(time.perf_counter() - started)}, {usage.ru_maxrss / 1000:,.0f} MB"


def main():
    columns = ["Model", "Python, nothing compiled", "Python, with the cache", "R"]
    heading("`train` on 1,000,000 rows with a column of 1,000 levels", columns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "levels.csv")
        # A child is charged with its parent's memory, so the table is made by another.
        subprocess.run([sys.executable, "-m", __name__, path], check=True)
        for model in MODELS:
            target = [] if "--formula" in model else ["--target", "y"]
            words = ["train", path, *target, "--model", *model.split()]
            environment = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}
            sides = ("Python", "Python", "R")
            cells = [time_and_memory([*COMMANDS[side], *words], environment) for side in sides]
            print(f"| `{model}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    table, numbers = draw_table(1_000_000, [1000], "str")
    tc.write_table(table.round(4).assign(y=(numbers > 0) * 1), sys.argv[1])

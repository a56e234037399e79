"""Finds the two command lines, and runs `train` with each. No shell is involved."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..selfcheck.checking import blas_name, versions
from ..text import printable

CHECKOUT = Path(__file__).resolve().parents[3] / "r"
INSTALL = "Rscript -e \"install.packages('remotes'); remotes::install_local('r')\""
# Base R only, as the question is whether anything else is there.
R_SURVEY = [
    "folder <- c(commandArgs(TRUE), system.file(package = 'twinceptron'))[1]",
    "about <- if (nzchar(folder)) read.dcf(file.path(folder, 'DESCRIPTION'))[1, ] else NA",
    "needed <- sub('[[:space:](].*', '', trimws(strsplit(paste(about['Imports']), ',')[[1]]))",
    "absent <- needed[!nzchar(vapply(needed, function(p) system.file(package = p), ''))]",
    "facts <- c(format(getRversion()), about['Version'], extSoftVersion()['BLAS'])",
    "writeLines(c('', paste(c(facts, toString(absent)))))",
]


class Side(NamedTuple):
    """One language's command line."""

    name: str
    command: list[str]
    versions: dict[str, str]
    blas: str
    absent_packages: str = ""


class Outcome(NamedTuple):
    """What `train` reported and the model file that it saved, or else its last words."""

    status: int
    report: dict[str, Any]
    model: dict[str, Any]
    complaint: str = ""


def python_side() -> Side:
    """This very Python."""
    return Side("Python", [sys.executable, "-m", "twinceptron"], versions(), blas_name())


def r_side(rscript: str | os.PathLike | None, source: str | os.PathLike | None) -> Side:
    """The R code in `source`, or else that of this checkout, or else the installed package."""
    program = shutil.which(rscript or "Rscript")
    if program is None:
        raise InputError(
            f"{printable(str(rscript or 'Rscript'))} was not found. Install R 4.2 or newer from "
            f"https://www.r-project.org, or give its Rscript with --rscript{_nearby_r(None)}"
        )
    folder = CHECKOUT if source is None else Path(source).resolve()
    is_source = (folder / "run.R").is_file() and (folder / "DESCRIPTION").is_file()
    if source is not None and not is_source:
        raise InputError("--r-source must be a folder like a checkout's r/, with run.R in it")
    with tempfile.TemporaryDirectory() as scratch:  # Windows would mangle such code after -e
        script = Path(scratch, "survey.R")
        script.write_text("\n".join(R_SURVEY), encoding="utf-8")
        survey = _run([program, str(script), *[str(folder)] * is_source])
    if survey.returncode or survey.stdout.count("\n") < 5:
        raise InputError(f"{printable(program)} does not run R: {_last_words(survey)}")
    r_version, own_version, blas, absent = survey.stdout.splitlines()[-4:]
    if own_version == "NA":
        raise InputError(
            f"R has no twinceptron package. In a clone of the repository, run: {INSTALL}"
        )
    command = [str(folder / "run.R")] if is_source else ["-e", "twinceptron::main()"]
    found = {"R": r_version, "twinceptron": own_version}
    return Side("R", [program, *command], found, blas or "R's own", absent)


def _nearby_r(tried: str | None) -> str:
    """`make setup` and conda both put an Rscript beside Python."""
    nearby = shutil.which("Rscript", path=Path(sys.executable).parent)
    return "" if nearby in (None, tried) else f" (there is one at {nearby})"


def train_with(side: Side, words: list[str], folder: Path) -> Outcome:
    """Run one side's `train`, which saves its model in `folder`."""
    path = folder / f"{side.name}.json"
    done = _run([*side.command, "train", *words, f"--save={path}", "--json"])
    if done.returncode == 0:
        # A user's .Rprofile may print first.
        report = json.loads(done.stdout.rstrip().rpartition("\n")[2])
        return Outcome(0, report, json.loads(path.read_text(encoding="utf-8")))
    if side.absent_packages and done.returncode != 2:
        names = ", ".join(map(json.dumps, side.absent_packages.split(", ")))
        raise InputError(
            f"R lacks some packages. Run install.packages(c({names})) in R, or give another "
            f"Rscript with --rscript{_nearby_r(side.command[0])}"
        )
    return Outcome(done.returncode, {}, {}, _last_words(done))


def _run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def _last_words(done: subprocess.CompletedProcess[str]) -> str:
    """The error, without the notes or the traceback before it."""
    lines = [line.strip() for line in done.stderr.splitlines()] or [f"status {done.returncode}"]
    starts = [at for at, line in enumerate(lines) if line.startswith("Error")] or [-1]
    return printable(" ".join(lines[starts[-1] :]).removeprefix("Error: "))

"""From what a program printed to the conventions that explain it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..options import check_option_names, checked_option
from ..tables.options import READ_OPTIONS, ReadOptions
from ..tables.table import Names
from .conventions import MOST_RARITY
from .departure import find_departure
from .evidence import weigh
from .explanations import Explanation, best_reading, explain
from .matching import FINAL, ROW_KINDS
from .printout import (
    Printout,
    labelled_kinds,
    make_printout,
    names_bias_last,
    trace_cells,
    weight_cells,
)
from .problem import Problem, load_data, pose_problem
from .result import Diagnosis
from .search import MOST_EPOCHS, MOST_TRACED_CELLS, search

MOST_TRACE_BYTES = 5_000_000
MOST_DECIMALS = 17


def diagnose(
    data: Any,
    target: str | int | None = None,
    *,
    weights: Any = None,
    trace: Any = None,
    initial_weights: Any = None,
    learning_rate: float | None = None,
    features: Names | None = None,
    max_epochs: int | None = None,
    decimals: int | None = None,
    every: str | None = None,
    columns: Sequence[int] | None = None,
    **options: Any,
) -> Diagnosis:
    """Find the conventions under which a perceptron prints the numbers that a program did.

    Parameters
    ----------
    data : str, path, data frame or dict
        A gate's name, or with `target` a table.
    target : str or int, optional
        The column of labels, which must have two classes.
    weights : array-like or str, optional
        The final weights, as numbers or as the text that was printed.
    trace : path or array-like, optional
        In place of `weights`: a file, or rows of weights.
    initial_weights : array-like or "zeros", optional
        The start, bias weight first. By default the classroom's (0.3, 0.4, 0.1) for two inputs, and
        zeros for any other number.
    learning_rate : float, optional
        By default the classroom's, 0.05.
    features : list of str or int, optional
        The input columns, in the program's order.
    max_epochs : int, optional
        The longest run to consider; by default 10,000.
    decimals : int, optional
        How many the program printed, if the numbers do not show it.
    every : {"epoch", "step", "update"}, optional
        What a row of the trace stands for, if that is known.
    columns : list of int, optional
        Where the weights are among each row's numbers, from 1, if that is not plain.
    **options
        Those of `read_table`.

    Returns
    -------
    Diagnosis
        It prints as a report. Its `explanations` all reproduce the numbers, the simplest first.
        `evidence` is "strong", "weak" if such a match could easily be chance, or "none"; then
        `departure` is where a trace leaves the nearest convention. `classifies_correctly` judges
        the last weights as printed.

    Examples
    --------
    >>> found = diagnose("AND", weights=[0.35, 0.35, 0.1])
    >>> [explanation.text for explanation in found.explanations[:2]]
    ['fires only above zero', 'fires at zero, but stopped after one epoch']
    >>> found.evidence, diagnose("AND", weights="[1] 0.123 0.456 0.789").evidence
    ('weak', 'none')
    """
    check_option_names("diagnose", options, [*READ_OPTIONS, "learning_rate", "max_epochs"])
    if (weights is None) == (trace is None):
        raise InputError("give what the program printed as either --weights or --trace")
    if trace is None and (every is not None or columns is not None):
        raise InputError("--every and --columns describe a --trace")
    if every not in (None, *ROW_KINDS):
        raise InputError(f"--every must be one of {', '.join(ROW_KINDS)}")
    if decimals not in (None, *range(MOST_DECIMALS + 1)):
        raise InputError(f"--decimals must be a whole number from 0 to {MOST_DECIMALS}")
    epochs = MOST_EPOCHS if max_epochs is None else checked_option("max_epochs", max_epochs)
    problem = pose_problem(
        load_data(data, target, features, options), initial_weights, learning_rate
    )

    kinds: tuple[str, ...]
    if trace is None:
        text = weights if isinstance(weights, str) else _as_text([weights])
        cells, kinds = weight_cells(text, len(problem.start)), FINAL
    else:
        text = _trace_text(trace, ReadOptions(**options).encoding)
        cells = trace_cells(text, len(problem.start), columns)
        kinds = (every,) if every else labelled_kinds(text, len(cells)) or ROW_KINDS
        if problem.cells > MOST_TRACED_CELLS and kinds != ("epoch",):
            raise InputError("a table this large can only be followed with --every epoch")
        epochs = min(max_epochs or len(cells), len(cells)) + 1  # the one more may be clean
    if columns is None and names_bias_last(text, len(problem.start)):
        problem, cells = problem._replace(names_bias=True), [[row[-1], *row[:-1]] for row in cells]
    return diagnose_printout(problem, make_printout(cells, problem, decimals), kinds, int(epochs))


def diagnose_printout(
    problem: Problem,
    printout: Printout,
    kinds: tuple[str, ...],
    epochs: int,
    most_rarity: int = MOST_RARITY,
) -> Diagnosis:
    """Explain weights that have been read already, as rows of these `kinds`."""
    findings = search(problem, printout, kinds, epochs, most_rarity)
    explanations, departure = explain(problem, findings.matches, printout.weights[-1]), None
    is_start = bool(printout.agrees(problem.start).all())
    if is_start:
        explanations = [each for each in explanations if _stands_still(each)]
    if explanations:
        reading, correct = explanations[0].differences, explanations[0].correct
    else:
        reading, correct = best_reading(problem, printout.weights[-1])
        departure = None if is_start else find_departure(problem, printout, findings)
    evidence = weigh(problem, printout, explanations)
    return Diagnosis(
        explanations, evidence, is_start, departure, reading, correct, problem, printout, findings
    )


def _stands_still(explanation: Explanation) -> bool:
    """Any number of stories end where they began. Keep those in which one cause stops all moves."""
    causes = [each for each in explanation.differences if each.aspect != "epochs"]
    return not explanation.differences or (explanation.every is not None and len(causes) == 1)


def _trace_text(trace: Any, encoding: str) -> str:
    if not isinstance(trace, str | os.PathLike):
        return _as_text(trace)
    from ..tables.reading import read_text  # which brings in polars

    text = read_text(Path(trace), encoding)
    if len(text) > MOST_TRACE_BYTES:
        raise InputError(
            f"the trace is over the limit of {MOST_TRACE_BYTES:,} bytes: give its start"
        )
    return text.decode()


def _as_text(rows: Any) -> str:
    """Numbers with the digits that Python would print."""
    try:
        table = np.array(rows, dtype=float, ndmin=2)
    except (TypeError, ValueError):
        raise InputError("weights must be numbers, as many in each row") from None
    return "\n".join(" ".join(map(repr, row.ravel().tolist())) for row in table)

"""The `activations` command."""

import numpy as np

from ..plots.activations import activation_curve, activation_figures
from ..plots.chart import STYLE
from ..plots.folder import write_figures
from ..text import number_text, table_lines
from .request import Answer, Request


def run(request: Request) -> Answer:
    """Tabulate each function that is named, or the usual four, and plot them given --out."""
    names = [name.lower() for name in request.arguments or STYLE["usual_activations"]]
    scores = np.arange(-5.0, 6.0)
    columns = {"score": scores} | {name: activation_curve(scores, name) for name in names}
    if slopes := bool(request.flags["slopes"]):
        columns |= {f"{name}_slope": activation_curve(scores, name, True) for name in names}
    cells = (map(number_text, column) for column in columns.values())
    lines = table_lines(list(columns), zip(*cells, strict=True))
    files = []
    if request.flags["out"]:
        files = write_figures(activation_figures(names, slopes), request.flags["out"])
    data = {name: column.tolist() for name, column in columns.items()} | {"files": files}
    return Answer("\n".join([*lines, *(f"Wrote {file}" for file in files)]), data)

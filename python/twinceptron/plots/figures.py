"""Lays charts out as the panels of a figure."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..errors import InputError
from .chart import STYLE, Chart, chart_margins
from .drawing import draw_chart
from .fonts import legible

File = str | os.PathLike | None


class Picture(Figure):
    """A matplotlib figure that a notebook shows once, whether or not it is a cell's value."""

    def _repr_png_(self) -> bytes:
        return png_bytes(self)

    def _ipython_display_(self) -> None:
        from IPython.display import display
        from matplotlib import pyplot

        display({"image/png": png_bytes(self), "text/plain": repr(self)}, raw=True)
        pyplot.close(self)  # or it would be shown again when the cell ends


def png_bytes(figure: Figure) -> bytes:
    """The figure as the contents of a PNG file."""
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=STYLE["dpi"])
    return stream.getvalue()


def panel_figure(charts: list[Chart], make: Callable[..., Figure] = Picture) -> Figure:
    """Panels of one size, up to three in a row; four make a square."""
    charts, fonts = legible(charts)
    columns = 2 if len(charts) == 4 else min(3, len(charts))
    rows = -(-len(charts) // columns)
    width, height = STYLE["panel_inches"]
    figure = make(figsize=(columns * width, rows * height), dpi=STYLE["dpi"])
    figure.set_layout_engine("none")  # whatever the user's settings, as the margins are exact
    for place, chart in enumerate(charts):
        row, column = divmod(place, columns)
        bottom, left, top, right = chart_margins(chart)
        box = (
            (column + left / width) / columns,
            (rows - 1 - row + bottom / height) / rows,
            (1 - (left + right) / width) / columns,
            (1 - (bottom + top) / height) / rows,
        )
        draw_chart(chart, figure.add_axes(box), fonts)
    return figure


def _pyplot_figure(**size: Any) -> Figure:
    """One that `plt.show()` shows, as does the end of a notebook's cell."""
    from matplotlib import pyplot

    return pyplot.figure(FigureClass=Picture, **size)


def show_charts(charts: list[Chart], title: str | None, ax: Axes | None, file: File) -> Figure:
    """What every plot function ends with: draw on `ax` or a new figure, and save to any `file`."""
    if file is not None and Path(file).suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError("a plot's file must end in .png, .pdf or .svg")
    if title is not None:
        charts = [charts[0] | {"title": title}, *charts[1:]]
    figure: Any
    if ax is None:
        figure = panel_figure(charts, _pyplot_figure if file is None else Picture)
    elif len(charts) > 1:
        raise InputError(f"this plot has {len(charts)} panels, so it cannot go on one ax")
    else:
        chart, fonts = legible(charts[0])
        draw_chart(chart, ax, fonts)
        figure = ax.figure.figure  # the whole figure, even from within a subfigure
    if file is not None:
        figure.savefig(file)
    return figure

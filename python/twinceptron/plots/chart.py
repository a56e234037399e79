"""A chart as plain data: words, limits and layers. It knows nothing of matplotlib."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..packaged import read_json
from ..text import label_text

STYLE = read_json("plots.json")
Chart = dict[str, Any]
Layer = dict[str, Any]


def new_chart(title: str, layers: list[Layer], x_limits: Any, y_limits: Any, **more: Any) -> Chart:
    """`more` overrides any of the defaults."""
    return {
        "title": title,
        "layers": layers,
        "x_limits": x_limits,
        "y_limits": y_limits,
        "x_label": "",  # a chart without one has no axes
        "y_label": "",
        "x_ticks": None,  # names to stand at 1, 2, ... in place of numbers
        "y_ticks": None,
        "caption": [],
        "key": None,  # the label and limits of a colour bar
        "square": False,
        "whole_x": False,  # ticks only at whole numbers
        "whole_y": False,
        "log_y": False,
    } | more


def points_layer(
    x: Any, y: Any, color: str, marker: str, label: str = "", size: float = 7
) -> Layer:
    """Markers, `size` points wide. A "ring" is hollow."""
    look = {"color": color, "marker": marker, "size": size}
    return {"kind": "points", "x": x, "y": y, "label": label, **look}


def line_layer(
    x: Any, y: Any, color: str, label: str = "", dash: str = "solid", width: float = 2
) -> Layer:
    """A line through the points, `width` points wide."""
    look = {"color": color, "dash": dash, "width": width}
    return {"kind": "line", "x": x, "y": y, "label": label, **look}


def text_layer(
    x: Any, y: Any, texts: Sequence[str], align: float = 0.5, boxed: bool = False
) -> Layer:
    """Words at the points. `align` is 0 to start there, 0.5 to centre and 1 to end there."""
    return {"kind": "text", "x": x, "y": y, "texts": list(texts), "align": align, "boxed": boxed}


def cell_text_layer(shape: tuple[int, ...], texts: Sequence[str]) -> Layer:
    """Words in the cells of a grid whose centres are at 1, 2, ..., given row by row."""
    rows, columns = np.indices(shape).reshape(2, -1) + 1
    return text_layer(columns, rows, texts)


def image_layer(x: Any, y: Any, classes: np.ndarray, strength: Any) -> Layer:
    """Cells between the limits `x` and `y`, the first row at y[0].

    Each has a class's colour, from white at strength 0 to the full colour at 1.
    """
    strength = np.broadcast_to(strength, classes.shape)
    return {"kind": "image", "x": x, "y": y, "classes": classes, "strength": strength}


def contour_layer(x: Any, y: Any, heights: np.ndarray, levels: Any, color: str) -> Layer:
    """Lines at some `levels` of the heights, which have a row for each of `y`."""
    return {"kind": "contour", "x": x, "y": y, "heights": heights, "levels": levels, "color": color}


def signed_layer(x: Any, y: Any, shares: np.ndarray) -> Layer:
    """Cells from -1, in the first class's colour, through white to 1, in the second's."""
    return image_layer(x, y, (shares > 0).astype(int), 0.6 * np.abs(shares))


def nth_style(name: str, number: int) -> str:
    """One of the "colors", "markers" or "dashes". Their counts differ, so pairs seldom recur."""
    return STYLE[name][number % len(STYLE[name])]


def run_look(place: int) -> tuple[str, str, str]:
    """A run's colour, dash and marker in every plot. The first two colours are left for classes."""
    return nth_style("colors", place + 2), nth_style("dashes", place), nth_style("markers", place)


def short_labels(labels: Any, most: int = STYLE["label_letters"]) -> list[str]:
    """Labels or names on one line each. A long one keeps both ends, as either may set it apart."""
    texts = [" ".join(label_text(label).split()) for label in labels]
    return [text if len(text) <= most else f"{text[: most - 10]}...{text[-7:]}" for text in texts]


def padded_limits(values: np.ndarray, share: float = 0.08) -> np.ndarray:
    """The range of the values with room around it, even if they are all the same."""
    low, high = float(np.min(values)), float(np.max(values))
    room = share * (high - low) if high - low > 1e-12 * abs(high) else max(0.5, share * abs(high))
    return np.array([low - room, high + room])


def evenly_chosen(count: int, most: int) -> np.ndarray:
    """At most `most` of the positions up to `count`, always with the first and the last."""
    return np.arange(count) if count <= most else np.arange(most) * (count - 1) // (most - 1)


def legend_of(chart: Chart) -> tuple[list[Layer], int, int]:
    """The layers in the legend, and the rows and columns that they take."""
    entries = [layer for layer in chart["layers"] if layer.get("label")]
    if not entries:
        return [], 0, 1
    widths = [len(layer["label"]) + 6 for layer in entries]
    room = STYLE["legend_letters"]
    columns = len(entries) if sum(widths) <= room else max(1, room // max(widths))
    return entries, -(-len(entries) // columns), columns


def caption_lines(chart: Chart) -> list[str]:
    """Each sentence of the caption starts a line."""
    width = STYLE["caption_letters"]
    return [line for sentence in chart["caption"] for line in textwrap.wrap(sentence, width)]


def slants_ticks(chart: Chart) -> bool:
    """Whether the names along the bottom are too long to stand side by side."""
    names = chart["x_ticks"] or [""]
    return len(names) * (max(map(len, names)) + 1) > 40


def tick_letters(limits: Any) -> int:
    """Roughly how long the numbers along an axis are."""
    return min(9, 1 + int(abs(np.log10(np.abs(limits).max()))))


def chart_margins(chart: Chart) -> list[float]:
    """The inches below, left of, above and right of the axes."""
    bottom, left = (0.6, 0.8) if chart["x_label"] else (0.15, 0.3)
    if slants_ticks(chart):
        bottom += 0.04 * max(map(len, chart["x_ticks"]))
    if chart["y_ticks"]:
        left = max(left, 0.45 + 0.075 * max(map(len, chart["y_ticks"])))
    elif chart["x_label"]:
        left = max(left, 0.55 + 0.08 * tick_letters(chart["y_limits"]))
    bottom += 0.17 * len(caption_lines(chart))
    return [bottom, left, 0.42 + 0.2 * legend_of(chart)[1], 1.05 if chart["key"] else 0.25]


def words_start(chart: Chart) -> float:
    """Where the title, legend and caption start, as a share of the axes: left of a wide margin."""
    _, left, _, right = chart_margins(chart)
    return min(0, 0.9 - left) / (STYLE["panel_inches"][0] - left - right)

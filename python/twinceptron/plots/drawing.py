"""Draws one chart on matplotlib axes. No global setting is changed."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import MaxNLocator, NullLocator

from .chart import (
    STYLE,
    Chart,
    Layer,
    caption_lines,
    legend_of,
    signed_layer,
    slants_ticks,
    tick_letters,
    words_start,
)

Look = dict[str, Any]  # matplotlib's keyword arguments

SLANT: Look = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"}
MARKERS = {"circle": "o", "triangle": "^", "square": "s", "diamond": "D", "wedge": "v", "ring": "o"}
DASHES = {"solid": "-", "dashed": "--", "dotdash": "-.", "dotted": ":"}
ALIGNMENTS = {0: "left", 0.5: "center", 1: "right"}
TICK_FORMAT = "{x:.8g}"


def draw_chart(chart: Chart, ax: Axes, fonts: list[str]) -> None:
    """Draw the layers in order, then the axes and the words around them."""
    # Without parse_math, a label such as "$5 to $9" would be set as a formula.
    words: Look = {"fontfamily": fonts, "parse_math": False, "color": STYLE["ink"]}
    handles = []
    for depth, layer in enumerate(chart["layers"]):
        handle = _draw_layer(layer, ax, words, zorder=1 + depth / len(chart["layers"]))
        handles += [handle] if layer.get("label") else []
    ax.set(xlim=chart["x_limits"], ylim=chart["y_limits"])
    ax.set_aspect("equal" if chart["square"] else "auto", anchor="NW")
    _draw_axes(chart, ax, words)
    entries, rows, columns = legend_of(chart)
    start = words_start(chart)
    ax.set_title(chart["title"], loc="left", x=start, y=1, pad=9 + 14.4 * rows, size=12, **words)
    if entries:
        place: Look = {"loc": "lower left", "bbox_to_anchor": (start, 1), "borderaxespad": 0}
        spacing: Look = {"columnspacing": 1.2, "handletextpad": 0.4, "frameon": False}
        legend = ax.legend(
            handles, ["-"] * len(entries), ncols=columns, fontsize=9, **place, **spacing
        )
        # Named afterwards, as matplotlib leaves out entries that start with an underscore.
        for text, layer in zip(legend.get_texts(), entries, strict=True):
            text.set(text=layer["label"], **words)
    if chart["caption"]:
        below = ("axes fraction", ax.xaxis.label) if chart["x_label"] else "axes fraction"
        look: Look = {"textcoords": "offset points", "va": "top", "size": 9, "linespacing": 1.3}
        caption = "\n".join(caption_lines(chart))
        ax.annotate(caption, (start, 0), (0, -5), below, annotation_clip=False, **look, **words)
    if chart["key"]:
        _draw_key(chart["key"], ax, words)


def _draw_layer(layer: Layer, ax: Axes, words: Look, zorder: float) -> Any:
    x, y = layer["x"], layer["y"]
    match layer["kind"]:
        case "points":
            ring = layer["marker"] == "ring"
            face, edge = ("none", layer["color"]) if ring else (layer["color"], "white")
            look = {"mfc": face, "mec": edge, "mew": 1.4 if ring else 0.5, "ms": layer["size"]}
            return ax.plot(x, y, MARKERS[layer["marker"]], zorder=zorder, **look)[0]
        case "line":
            look = {"color": layer["color"], "linewidth": layer["width"]}
            return ax.plot(x, y, linestyle=DASHES[layer["dash"]], zorder=zorder, **look)[0]
        case "image":
            look = {"origin": "lower", "aspect": "auto", "interpolation": "nearest"}
            ax.imshow(_cell_colors(layer), extent=(x[0], x[1], y[0], y[1]), zorder=zorder, **look)
        case "contour":
            look = {"colors": layer["color"], "linewidths": 1, "linestyles": "solid"}
            ax.contour(x, y, layer["heights"], layer["levels"], zorder=zorder, **look)
        case "text":
            box = {"facecolor": "white", "edgecolor": "none", "pad": 4} if layer["boxed"] else None
            look = {"ha": ALIGNMENTS[layer["align"]], "va": "center", "size": 9, "bbox": box}
            for across, up, text in zip(x, y, layer["texts"], strict=True):
                ax.text(across, up, text, zorder=zorder, **look, **words)
    return None


def _cell_colors(layer: Layer) -> np.ndarray:
    palette = to_rgba_array(STYLE["colors"])[:, :3]
    return 1 - layer["strength"][..., None] * (1 - palette[layer["classes"] % len(palette)])


def _draw_axes(chart: Chart, ax: Axes, words: Look) -> None:
    if not chart["x_label"]:
        ax.set_axis_off()
        return
    ax.set_xlabel(chart["x_label"], size=10, **words)
    ax.set_ylabel(chart["y_label"], size=10, **words)
    ax.tick_params(labelsize=9, color=STYLE["faint"])
    ax.spines[:].set_color(STYLE["faint"])
    across = 8 if tick_letters(chart["x_limits"]) < 4 else 4
    for axis, most, whole in (
        (ax.xaxis, across, chart["whole_x"]),
        (ax.yaxis, 8, chart["whole_y"]),
    ):
        axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    if chart["log_y"]:
        ax.set_yscale("log")
        ax.yaxis.set_minor_locator(NullLocator())
    for axis, names in ((ax.xaxis, chart["x_ticks"]), (ax.yaxis, chart["y_ticks"])):
        axis.set_major_formatter(TICK_FORMAT)
        if names:
            slanted = axis is ax.xaxis and slants_ticks(chart)
            slant = SLANT if slanted else {}
            axis.set_ticks(range(1, len(names) + 1), names, **slant, **words)


def _draw_key(key: dict[str, Any], ax: Axes, words: Look) -> None:
    bar = ax.inset_axes((1.03, 0, 0.04, 1))
    _draw_layer(signed_layer([0, 1], key["limits"], np.linspace(-1, 1, 64)[:, None]), bar, words, 1)
    bar.set_xticks([])
    bar.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    bar.yaxis.set_major_formatter(TICK_FORMAT)
    bar.yaxis.set_label_position("right")
    bar.tick_params(left=False, labelleft=False, right=True, labelright=True, labelsize=9)
    bar.spines[:].set_color(STYLE["faint"])
    bar.set_ylabel(key["label"], size=9, **words)

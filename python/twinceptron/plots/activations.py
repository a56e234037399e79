"""The activation functions from -5 to 5."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..learners.named_activations import activation
from .chart import STYLE, Chart, line_layer, padded_limits
from .curves import curves_chart
from .figures import File, show_charts

SCORES = np.arange(-500, 501) / 100
RIVAL_SCORES = [0, 2]  # softmax needs other classes to share with


def plot_activations(
    names: str | Sequence[str] | None = None,
    *,
    slopes: bool = False,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot activation functions from -5 to 5.

    Parameters
    ----------
    names : str or list of str, optional
        Those that `activation` takes; by default step, sigmoid, ReLU and tanh together.
    slopes : bool, default False
        Also show the derivatives, by which backpropagation multiplies an error.
    title : str, optional
        Replaces the usual one.
    ax : matplotlib.axes.Axes, optional
        Draw on these, and not on a new figure.
    file : path, optional
        Also save the figure, as .png, .pdf or .svg.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it.

    Examples
    --------
    >>> plot_activations("relu").axes[0].get_title("left")
    'ReLU'
    """
    names = [names] if isinstance(names, str) else names or STYLE["usual_activations"]
    return show_charts(activation_panels(names, slopes), title, ax, file)


def activation_curve(scores: np.ndarray, name: str, slope: bool = False) -> np.ndarray:
    """The output, or its slope, at each score."""
    if name != "softmax":
        return activation(scores, name, slope)
    return activation([[score, *RIVAL_SCORES] for score in scores], name, slope)[:, 0]


def activation_panels(names: Sequence[str], slopes: bool) -> list[Chart]:
    """One function has its slope on the same axes, and several have theirs on a second panel."""
    if not slopes:
        return [activations_chart(names)]
    if len(set(names)) > 1:
        return [activations_chart(names), activations_chart(names, slope=True)]
    curves = {
        label: (SCORES, activation_curve(SCORES, names[0], label == "slope"))
        for label in ("output", "slope")
    }
    return [_with_guides(_titled(curves_chart("", curves, "score", "output and slope"), names[0]))]


def activations_chart(names: Sequence[str], slope: bool = False) -> Chart:
    """Together, the view stops short of the top of ReLU, so that the others keep their shape."""
    outputs = {name: activation_curve(SCORES, name, slope) for name in names}
    curves = {STYLE["activations"][name]["title"]: (SCORES, y) for name, y in outputs.items()}
    title, y_label = ("Their slopes", "slope") if slope else ("Activation functions", "output")
    chart = curves_chart(title, curves, "score", y_label)
    if len(curves) == 1:
        return _with_guides(_titled(chart, names[0]))
    return _with_guides(chart | {"y_limits": padded_limits(np.clip([*outputs.values()], -2, 2))})


def _titled(chart: Chart, name: str) -> Chart:
    words = STYLE["activations"][name]
    return chart | {"title": words["title"], "caption": [words["caption"]]}


def _with_guides(chart: Chart) -> Chart:
    axes = (chart["x_limits"], np.zeros(2)), (np.zeros(2), chart["y_limits"])
    guides = [line_layer(x, y, STYLE["faint"], width=0.5) for x, y in axes]
    return chart | {"layers": guides + chart["layers"]}


def activation_figures(names: Sequence[str], slopes: bool = False) -> dict[str, list[Chart]]:
    """A figure for each function, and one of them all."""
    singles = {f"{name}.png": activation_panels([name], slopes) for name in names}
    return singles | {"activations.png": activation_panels(names, slopes)}

"""The activation functions from -5 to 5."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..learners.named_activations import activation
from .chart import STYLE, Chart, line_layer, padded_limits
from .curves import curves_chart
from .figures import File, show_charts

RIVAL_SCORES = [0, 2]  # softmax needs other classes to share with


def plot_activations(
    names: str | Sequence[str] | None = None,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    file: File = None,
) -> Figure:
    """Plot activation functions from -5 to 5.

    Parameters
    ----------
    names : str or list of str, optional
        Those that `activation` takes; by default step, sigmoid, ReLU and tanh together.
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
    return show_charts([activations_chart(names)], title, ax, file)


def activation_curve(scores: np.ndarray, name: str) -> np.ndarray:
    """The output at each score."""
    if name != "softmax":
        return activation(scores, name)
    return activation([[score, *RIVAL_SCORES] for score in scores], name)[:, 0]


def activations_chart(names: Sequence[str]) -> Chart:
    """Together, the view stops short of the top of ReLU, so that the others keep their shape."""
    scores = np.arange(-500, 501) / 100
    outputs = {name: activation_curve(scores, name) for name in names}
    words = [STYLE["activations"][name] for name in outputs]
    curves = {word["title"]: (scores, y) for word, y in zip(words, outputs.values(), strict=True)}
    chart = curves_chart("Activation functions", curves, "score", "output")
    if len(curves) == 1:
        chart |= {"title": words[0]["title"], "caption": [words[0]["caption"]]}
    else:
        chart["y_limits"] = padded_limits(np.clip([y for _, y in curves.values()], -2, 2))
    axes = (chart["x_limits"], np.zeros(2)), (np.zeros(2), chart["y_limits"])
    guides = [line_layer(x, y, STYLE["faint"], width=0.5) for x, y in axes]
    return chart | {"layers": guides + chart["layers"]}


def activation_figures(names: Sequence[str]) -> dict[str, list[Chart]]:
    """A figure for each function, and one of them all."""
    singles = {f"{name}.png": [activations_chart([name])] for name in names}
    return singles | {"activations.png": [activations_chart(names)]}

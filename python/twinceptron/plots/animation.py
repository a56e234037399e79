"""Training as a GIF, or as a player with a slider."""

import base64
import html
import io
import os
from pathlib import Path
from typing import Any

from PIL import Image  # it comes with matplotlib

from ..errors import InputError
from ..packaged import FOLDER
from .chart import STYLE, Chart, evenly_chosen
from .figures import File, panel_figure, png_bytes
from .fonts import legible
from .frames import training_frames


class Animation:
    """The `titles` and PNG `pictures` of the frames.

    A notebook shows it as a player, or on paper as some still frames.
    """

    def __init__(self, frames: list[Chart]) -> None:
        self.titles = [frame["title"] for frame in frames]
        self.pictures = [png_bytes(panel_figure([frame])) for frame in legible(frames)[0]]
        self._stills = [frames[at] for at in evenly_chosen(len(frames), STYLE["stills"])]

    def save(self, file: str | os.PathLike) -> None:
        """Write a .gif, or an .html player that needs no other file."""
        path = Path(file)
        if path.suffix.lower() == ".html":
            path.write_text(self._repr_html_(), encoding="utf-8")
        elif path.suffix.lower() == ".gif":
            first, *rest = (Image.open(io.BytesIO(png)).convert("RGB") for png in self.pictures)
            rest += (rest or [first])[-1:] * STYLE["last_frame_repeats"]
            duration = STYLE["frame_milliseconds"]
            first.save(path, save_all=True, append_images=rest, duration=duration, loop=0)
        else:
            raise InputError("an animation's file must end in .gif or .html")

    def _repr_html_(self) -> str:
        images = [
            f'<img alt="{html.escape(title)}" style="width: 100%; display: '
            f'{"none" if place else "block"}" src="{png_address(png)}">'
            for place, (title, png) in enumerate(zip(self.titles, self.pictures, strict=True))
        ]
        player = (FOLDER / "player.html").read_text(encoding="utf-8")
        player = player.replace("{milliseconds}", str(STYLE["frame_milliseconds"]))
        return player.replace("{last}", str(len(images) - 1)).replace("{frames}", "".join(images))

    def _repr_png_(self) -> bytes:
        return png_bytes(panel_figure(self._stills))

    def __repr__(self) -> str:
        return f"An animation of {len(self.pictures)} frames; save it as .gif or .html"


def png_address(png: bytes) -> str:
    """A picture as an address that holds it whole."""
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def animate_training(
    model: Any, x: Any, y: Any, *, by: str = "epoch", columns: Any = None, file: File = None
) -> Animation:
    """Animate a line between two classes, a network or a regression, as it learns.

    Parameters
    ----------
    model : fitted model
        A network, a linear regression, or a perceptron or logistic regression of two classes.
    x : list, array, dict or data frame
        The training rows.
    y : array-like
        Their labels or numbers.
    by : {"epoch", "update"}, default "epoch"
        What a frame shows. "update" needs a model fitted with `trace=True`. A long run is
        thinned to 32 frames.
    columns : list of str or int, optional
        The two inputs to show, by name or by number from 1. Any others are held at their medians.
        By default, the two whose class means differ most. A regression shows one.
    file : path, optional
        Also save the animation, as .gif or .html.

    Returns
    -------
    Animation
        It has the frames' `titles` and `pictures`, and can `save` them. A notebook plays it.

    Examples
    --------
    >>> from twinceptron import gate_data, train_gate
    >>> animate_training(train_gate("AND", trace=True), *gate_data("AND"), by="update").titles
    ['Update 1 of 2: epoch 1, row 2', 'Update 2 of 2: epoch 2, row 2']
    """
    animation = Animation(training_frames(model, x, y, by, columns))
    if file is not None:
        animation.save(file)
    return animation

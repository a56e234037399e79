"""The controls and the places where results go."""

from pathlib import Path

from shiny import ui

from .menu import MENU
from .points import GATES, LESSONS, SHAPES

FOLDER, OWN = Path(__file__).parent, "own"


def page(has_own: bool) -> ui.Tag:
    """Three columns: what to train, the picture, and what goes with it."""
    return ui.page_fluid(
        ui.head_content(
            ui.tags.link(rel="icon", href="data:,"),
            ui.include_css(FOLDER / "page.css"),
            ui.include_js(FOLDER / "drawing.js"),
        ),
        ui.tags.main(
            ui.div(_data_controls(has_own), _model_controls(), id="controls"),
            _picture(),
            _details(),
        ),
        title="twinceptron playground",
        lang="en",
    )


def sources(has_own: bool) -> dict[str, dict[str, str]]:
    """The choices of data, in groups."""
    groups = {"Shapes": SHAPES, "Gates": GATES, "Lessons": list(LESSONS)}
    choices = {title: {name: name for name in names} for title, names in groups.items()}
    return ({"Yours": {OWN: "your table"}} if has_own else {}) | choices


def _data_controls(has_own: bool) -> ui.Tag:
    noises, shares = ["0", "0.05", "0.1", "0.2", "0.4"], {"0": "none", "0.2": "20%", "0.5": "50%"}
    return ui.tags.fieldset(
        ui.tags.legend("Data"),
        ui.input_select("source", "data", sources(has_own)),
        ui.panel_conditional(
            f"!{GATES}.includes(input.source)",
            ui.input_select("test_size", "test rows", shares, selected="0.2"),
        ),
        ui.panel_conditional(
            f"{SHAPES}.includes(input.source)",
            ui.input_select("noise", "noise", noises, selected="0.2"),
        ),
        ui.panel_conditional(f"!{SHAPES + GATES}.includes(input.source)", ui.output_ui("columns")),
        ui.div(ui.input_file("file", "open your own table"), class_="wide"),
    )


def _model_controls() -> ui.Tag:
    panels = [
        ui.panel_conditional(
            f"input.model === '{name}'",
            *(
                _option(f"{name}_{option}", option, given)
                for option, given in offer.options.items()
            ),
        )
        for name, offer in MENU.items()
    ]
    titles = {name: offer.title for name, offer in MENU.items()}
    return ui.tags.fieldset(
        ui.tags.legend("Model"),
        ui.div(ui.input_select("model", "classifier", titles), class_="wide"),
        *panels,
        ui.input_checkbox("standardize", "standardize"),
    )


def _option(name: str, label: str, given: str | list[str]) -> ui.Tag:
    if isinstance(given, list):
        return ui.input_select(name, label, given)
    return ui.input_text(name, label, given, update_on="blur")


def _picture() -> ui.Tag:
    how = "Click to add a point, or on one to remove it. Or use the arrow keys and Enter."
    return ui.div(
        ui.div(
            ui.input_action_button("play", "Play", class_="btn-primary"),
            ui.input_action_button("step", "Step"),
            ui.input_action_button("reset", "Reset"),
            ui.input_select("pace", "steps a frame", ["1", "3", "10"]),
            ui.input_select("kind", "a click adds", []),
            id="transport",
        ),
        ui.div(ui.output_text("position", inline=True), id="status"),
        ui.div(ui.output_text("message"), role="alert"),
        ui.div(id="legend"),
        ui.div(ui.tags.canvas(id="plane", tabindex="0", role="application", aria_label=how)),
        ui.tags.small(how, " Test rows are hollow. ", ui.output_text("notes", inline=True)),
        id="picture",
    )


def _details() -> ui.Tag:
    programs = [
        ui.nav_panel(title, ui.tags.button("Copy", class_="copy btn btn-sm"), ui.output_code(name))
        for title, name in (("Python", "python"), ("R", "r"))
    ]
    return ui.div(
        ui.div(id="loss_words"),
        ui.tags.canvas(id="losses", role="img", aria_labelledby="loss_words"),
        ui.div(id="units"),
        ui.navset_underline(ui.nav_panel("This step", ui.output_ui("arithmetic")), *programs),
        ui.output_ui("keeping"),
        id="details",
    )

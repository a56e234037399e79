"""Joins the controls to a run. Each browser tab has its own."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from shiny import Inputs, Session, reactive, render, req, ui

from .. import InputError, read_table, write_table
from .frames import class_names, points_frame, run_frame
from .menu import new_run
from .page import OWN, sources
from .points import (
    GATES,
    LESSONS,
    SHAPES,
    Points,
    Table,
    built_in_table,
    choose_points,
    first_choice,
    number_columns,
)
from .programs import DATA_FILE, python_program, r_program
from .runs import Run

Own = tuple[Table, tuple[str, str, str]]  # the user's table, and the columns to start with


class State:
    """What the page shows. `moves` counts the changes within the run."""

    def __init__(self, own: Own | None) -> None:
        self.own = reactive.Value[Any](own)
        self.points = reactive.Value[Points]()  # until it is set, whatever reads it waits
        self.run = reactive.Value[Any](None)
        self.moves, self.is_playing = reactive.value(0), reactive.value(False)
        self.messages = {"data": reactive.value(""), "run": reactive.value("")}

    @contextmanager
    def reporting(self, part: str) -> Iterator[None]:
        """Bad input and a run that diverges pause the page, with a message until it is mended."""
        try:
            yield
            self.messages[part].set("")
        except InputError as error:
            self.messages[part].set(str(error))
            self.is_playing.set(False)

    def paused_run(self) -> Run:
        """For what is shown only at a pause, and once there is a model."""
        req(not self.is_playing())
        self.moves()
        run = req(self.run())
        req(run.model is not None)
        return run


def serve(inputs: Inputs, session: Session, own: Own | None) -> None:
    """Set up one tab."""
    state = State(own)
    _choose_data(inputs, state)
    _train(inputs, state)
    _show(session, state)
    _offer_files(state)


def _choose_data(inputs: Inputs, state: State) -> None:
    @reactive.effect
    @reactive.event(inputs.file)
    def open_file() -> None:
        with state.reporting("data"):
            (file,) = inputs.file()
            try:
                table = read_table(file["datapath"])
            except InputError as error:
                raise InputError(str(error).replace(file["datapath"], file["name"])) from None
            state.own.set((table, first_choice(table, list(table)[-1])))
            ui.update_select("source", choices=sources(has_own=True), selected=OWN)

    @reactive.calc
    def source() -> Own:
        if (name := inputs.source()) == OWN:
            return req(state.own())
        noise = float(inputs.noise()) if name in SHAPES else 0
        return built_in_table(name, noise), LESSONS.get(name, ("x1", "x2", "label"))

    @render.ui
    def columns() -> Any:
        table, chosen = source()
        choices = number_columns(table), number_columns(table), list(table)
        return list(map(_column_select, ("across", "up", "label"), choices, chosen))

    @reactive.effect
    def new_points() -> None:
        table, chosen = source()
        if inputs.source() not in GATES + SHAPES:
            chosen = inputs.across(), inputs.up(), inputs.label()
            # For a moment they may still be those of the table before.
            req({*chosen[:2]} <= {*number_columns(table)} and chosen[2] in table)
        with state.reporting("data"):
            state.points.set(points := choose_points(table, chosen, float(inputs.test_size())))
            ui.update_select(
                "kind", choices={str(at): name for at, name in enumerate(class_names(points))}
            )

    @reactive.effect
    def usual_standardizing() -> None:
        ui.update_checkbox("standardize", value=inputs.source() not in GATES + SHAPES)

    @reactive.effect
    @reactive.event(inputs.click)
    def add_or_remove() -> None:
        points, click = state.points(), inputs.click()
        with state.reporting("data"):
            if click["row"] is None:
                state.points.set(points.with_point(click["place"], int(inputs.kind())))
            elif len(points.rows(slice(None))[1]) == click["rows"]:  # or the picture was old
                state.points.set(points.without_point(click["row"]))


def _column_select(role: str, names: list[str], chosen: str) -> ui.Tag:
    return ui.input_select(role, role, names, selected=chosen)


def _train(inputs: Inputs, state: State) -> None:
    @reactive.effect
    def start_afresh() -> None:
        inputs.reset()
        name, points, standardize = inputs.model(), state.points(), inputs.standardize()
        state.run.set(None)
        with state.reporting("run"):
            state.run.set(new_run(name, lambda o: inputs[f"{name}_{o}"](), standardize, points))

    def advance(steps: int) -> None:
        run = state.run()
        if run and not run.has_ended:
            with state.reporting("run"):
                run.advance(steps)
            state.moves.set(state.moves() + 1)
        if not run or run.has_ended:
            state.is_playing.set(False)

    @reactive.effect
    @reactive.event(inputs.play)
    def play_or_pause() -> None:
        state.is_playing.set(not state.is_playing())

    @reactive.effect
    @reactive.event(inputs.step, inputs.reset, ignore_init=True)
    def pause() -> None:
        state.is_playing.set(False)

    @reactive.effect
    @reactive.event(inputs.step)
    def step() -> None:
        advance(1)

    @reactive.effect
    def name_the_button() -> None:
        ui.update_action_button("play", label="Pause" if state.is_playing() else "Play")

    @reactive.effect
    @reactive.event(inputs.drawn)
    def next_frame() -> None:
        """The browser asks for each, so that a slow one never falls behind."""
        if state.is_playing():
            advance(int(inputs.pace()))


def _show(session: Session, state: State) -> None:
    @reactive.effect
    async def send_points() -> None:
        await session.send_custom_message("points", points_frame(state.points()))

    @reactive.effect
    async def send_frame() -> None:
        state.moves()
        frame = run_frame(state.run()) | {"playing": state.is_playing()}
        await session.send_custom_message("frame", frame)

    @render.text
    def position() -> str:
        state.moves()
        return req(state.run()).position()

    @render.text
    def message() -> str:
        return " ".join(filter(None, [message() for message in state.messages.values()]))

    @render.text
    def notes() -> str:
        return " ".join(state.points().notes)

    @render.ui
    def arithmetic() -> Any:
        state.moves()
        if state.is_playing() or not getattr(state.run(), "model", None):
            return ui.p("Step or pause, to see the arithmetic and the programs that get here.")
        shown = state.paused_run().arithmetic()
        return ui.pre(shown) if isinstance(shown, str) else ui.HTML(shown._repr_html_())

    @render.code
    def python() -> str:
        run = state.paused_run()
        return python_program(run.points, run.calls())

    @render.code
    def r() -> str:
        run = state.paused_run()
        return r_program(run.points, run.calls())


def _offer_files(state: State) -> None:
    @render.ui
    def keeping() -> Any:
        return [
            ui.download_link("data_file", DATA_FILE),
            ui.download_link("model_file", "model.json"),
            ui.span("Fingerprint: ", ui.code(state.paused_run().model.fingerprint())),
        ]

    @render.download_button(filename=DATA_FILE)
    def data_file() -> Iterator[bytes]:
        yield _written(lambda path: write_table(state.points().table, path))

    @render.download_button(filename="model.json")
    def model_file() -> Iterator[bytes]:
        yield _written(state.paused_run().whole_model().save)


def _written(write: Callable[[Path], None]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, "file"))
        return path.read_bytes()

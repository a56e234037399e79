"""What the package tells its user: errors in the input, and notes on what it did."""

import warnings
from collections.abc import Iterable
from typing import Any

from .text import printable


class InputError(ValueError):
    """Data, an option or a file that cannot be used. The message names the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


class NotFittedError(InputError, AttributeError):
    """A model was used before `fit`."""


class UnknownOptionError(InputError, TypeError):
    """An option was given that there is not."""


class DivergenceError(InputError):
    """Training ran away. `plot_history` and `plot_cost` take this error as they do a model.

    Parameters
    ----------
    message : str
        The cause and the cure.
    run : model, optional
        The model as far as it got, whose `history_` is also the error's `history`.
    """

    def __init__(self, message: str, run: Any = None) -> None:
        super().__init__(message)
        self.run, self.history = run, getattr(run, "history_", {})


class Note(UserWarning):
    """A choice that a fit made for its user. Each is also kept in the model's `notes_`."""


def give_notes(notes: Iterable[str], stacklevel: int = 2) -> None:
    """Warn of each note, as from the caller's caller."""
    for note in notes:
        warnings.warn(printable(note), Note, stacklevel=stacklevel + 1)

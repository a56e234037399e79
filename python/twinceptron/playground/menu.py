"""The models on offer, and their main options."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import InputError
from .points import Points
from .runs import DescentRun, NeighboursRun, NetworkRun, NewtonRun, PerceptronRun, Run


class Offer(NamedTuple):
    """An option has a text to edit, or a list to choose from, with the default first."""

    title: str
    run: type[Run]
    options: dict[str, str | list[str]]


MENU = {
    "network": Offer(
        "Neural network",
        NetworkRun,
        {
            "hidden": "8",
            "activation": ["tanh", "relu", "sigmoid"],
            "optimizer": ["adam", "sgd"],
            "learning_rate": "0.03",
            "batch_size": ["full", "64", "32", "16"],
            "penalty": "0",
            "seed": "0",
        },
    ),
    "perceptron": Offer(
        "Perceptron",
        PerceptronRun,
        {"initial_weights": "zeros", "learning_rate": "0.05", "tie": ["fire", "hold"]},
    ),
    "descent": Offer(
        "Logistic, gradient descent",
        DescentRun,
        {"learning_rate": "0.5", "batch_size": ["full", "32", "1"], "penalty": "0"},
    ),
    "newton": Offer("Logistic, Newton's method", NewtonRun, {"penalty": "0"}),
    "neighbours": Offer(
        "Nearest neighbours", NeighboursRun, {"k": "3", "weights": ["uniform", "distance"]}
    ),
}
MOST_UNITS = 200


def new_run(name: str, text_of: Callable[[str], str], standardize: bool, points: Points) -> Run:
    """A run with the options as they were typed. The library says if one is wrong."""
    options = {option: _value(text_of(option)) for option in MENU[name].options}
    units = options.get("hidden", 0)
    if (
        not isinstance(units, str)
        and sum(units if isinstance(units, list) else [units]) > MOST_UNITS
    ):
        raise InputError(f"The playground takes up to {MOST_UNITS} hidden units in all.")
    return MENU[name].run(points, options | {"standardize": standardize})


def _value(text: str) -> Any:
    """A number, several with commas between, or a word."""
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        return text.strip().lower()
    values = [
        int(number) if number.is_integer() and abs(number) < 2**31 else number for number in numbers
    ]
    return values if len(values) > 1 else values[0]

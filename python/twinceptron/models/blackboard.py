"""A network's trace, which prints each step as it is worked on a blackboard."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from ..text import number_text
from .trace import Parts, Section, Trace


class Blackboard(Trace):
    """A line for each row of each step.

    Inputs are x1, x2, ..., hidden units h1, h2, ... through all the layers, and outputs o1, o2, ...
    So "delta_h1" is a column, as is "gradient_h1_x2" for the weight into h1 from x2.
    """

    lines_shown = 8

    def _sections(self, lines: int) -> Iterator[Section]:
        for step, places in groupby(range(lines), self["step"].__getitem__):
            for at in places:
                line = {name: self._texts(part[at]) for name, part in self.parts.items()}
                heading = (
                    f"Step {step} (epoch {self['epoch'][at]}), row {self['row'][at]}: "
                    f"input ({', '.join(line['input'])}), target ({', '.join(line['target'])}), "
                    f"loss {line['loss'][0]}"
                )
                header = ["sum", "output", "delta"]
                columns = [self.places["sum"], *(line[name] for name in header)]
                yield Section(heading, ["unit", *header], list(zip(*columns, strict=True)))
            header = ["before", "gradient", "after"]
            ends = [place.split("_") for place in self.places["before"]]
            cells = zip(ends, *(line[name] for name in header), strict=True)
            rows: list[Any] = [[*pair, *numbers] for pair, *numbers in cells]
            by_unit = [rows[at] for at in self.places["by_unit"]]
            yield Section(f"Step {step}: the weights", ["into", "from", *header], by_unit)

    def _texts(self, values: Any) -> list[str]:
        digits = self.places["digits"]
        return [number_text(value, digits=digits) for value in np.ravel(values).tolist()]


def new_blackboard(parts: Parts, notes: list[str], sizes: Sequence[int], digits: int) -> Blackboard:
    """The trace of a network of these `sizes`, which prints so many `digits`."""
    inputs = [f"x{place + 1}" for place in range(sizes[0])]
    outputs = [f"o{place + 1}" for place in range(sizes[-1])]
    units = [f"h{place + 1}" for place in range(sum(sizes[1:-1]))] + outputs
    every, ends = inputs + units, np.cumsum([0, *sizes])
    layers = [every[start:stop] for start, stop in pairwise(ends)]
    pairs = [(unit, source) for a, b in pairwise(layers) for source in ["bias", *a] for unit in b]
    weights = [f"{unit}_{source}" for unit, source in pairs]
    place_of = {unit: place for place, unit in enumerate(units)}
    places: dict[str, Any] = {"input": inputs, "target": outputs, "digits": digits}
    places |= dict.fromkeys(["sum", "output", "delta"], units)
    places |= dict.fromkeys(["gradient", "before", "after"], weights)
    places["by_unit"] = sorted(range(len(pairs)), key=lambda at: place_of[pairs[at][0]])
    return Blackboard(parts, notes, places)


def step_notes(options: dict[str, Any], is_precise: bool) -> list[str]:
    """What the numbers are, and how a step departs from the plain rule, if it does."""
    extras = ["Adam's running means"] if options["optimizer"] == "adam" else []
    if options["optimizer"] == "sgd" and options["momentum"]:
        extras.append(f"a momentum of {number_text(options['momentum'])}")
    if options["penalty"]:
        extras.append(f"a penalty of {number_text(options['penalty'])}")
    rule = f"after = before - {number_text(options['learning_rate'])} * gradient"
    return [
        "delta is d loss / d sum, and gradient is the mean of delta * input over a step's rows.",
        f"A step is not just {rule}: it also has {' and '.join(extras)}." if extras else f"{rule}.",
        *["This network's products keep 20 bits, so only four digits are shown."]
        * (not is_precise),
    ]

"""Turns the words after a command into a request, by that command's entry in commands/.

An entry has a "summary", a "usage", the least and most "arguments", "flags" (each with its
"help", and a "value" to show unless it is a switch; a "list" may be given again), the groups of
flags that it "shares" from shared.json, model "options" (or "all") and "examples".
"""

import math
import optparse  # unlike argparse, it accepts a value such as -400,5,1
import re
from typing import Any, NamedTuple, NoReturn

from ..errors import InputError
from ..options import declared_options, option_meant
from ..packaged import command_entry

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Request(NamedTuple):
    """What a command was asked. Names have underscores where the flags have hyphens."""

    arguments: list[str]
    flags: dict[str, Any]  # text, True for a switch, or None if not given
    options: dict[str, Any]  # the model options that were given, as values


class Answer(NamedTuple):
    """What a command has to say: `text` for people, or `data` under --json."""

    text: str
    data: Any
    status: int = 0


def with_nulls(data: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(data, dict):
        return {name: with_nulls(value) for name, value in data.items()}
    if isinstance(data, list):
        return list(map(with_nulls, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data


class _Parser(optparse.OptionParser):
    def error(self, msg: str) -> NoReturn:
        raise InputError(f"{msg}; see --help")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_request(command: str, words: list[str]) -> Request:
    """Check the words against the command's entry. With --help, print that and exit."""
    entry, known = command_entry(command), declared_options()
    parser = _Parser(f"twinceptron {command} {entry['usage']} [options]\n\n{entry['summary']}")
    examples = "".join(f"  twinceptron {example}\n" for example in entry["examples"])
    parser.format_epilog = lambda formatter: f"\nExamples:\n{examples}"  # type: ignore[method-assign]
    for name, flag in (entry["flags"] | {"json": {"help": "print one JSON value"}}).items():
        action = "append" if "list" in flag else "store" if "value" in flag else "store_true"
        parser.add_option(_flag(name), action=action, metavar=flag.get("value"), help=flag["help"])
    for name in entry["options"]:
        option = known[name]
        if "flag" in option:
            parser.add_option(_flag(name), action="store_true", help=option["help"])
            parser.add_option(_flag(f"no_{name}"), action="store_false", dest=name)
        else:
            help_ = f"{option['help']}: {option['must']}"
            parser.add_option(_flag(name), metavar="VALUE", help=help_)
    _check_other_names(words, entry["options"])
    values, arguments = parser.parse_args(words)
    least, most = entry["arguments"]
    if not least <= len(arguments) <= most:
        raise InputError(f"usage: twinceptron {command} {entry['usage']}; see --help")
    flags = {n: ",".join(v) if isinstance(v, list) else v for n, v in vars(values).items()}
    given = {name: flags.pop(name) for name in entry["options"]}
    options = {n: option_value(n, text) for n, text in given.items() if text is not None}
    return Request(arguments, flags, options)


def _check_other_names(words: list[str], options: list[str]) -> None:
    """Say which flag is meant by one that has its name from another library."""
    for flag in (word.split("=")[0] for word in words if word.startswith("--")):
        name = flag[2:].replace("-", "_")
        if name not in options and (meant := option_meant(name, options)):
            help_ = declared_options()[meant]["help"]
            raise InputError(f"there is no option {flag}; use {_flag(meant)} ({help_})")


def option_value(name: str, text: Any) -> Any:
    """A model's option, from the text of its flag."""
    option = declared_options()[name]
    if "flag" in option or "label" in option or "text" in option:
        return text
    if text.lower() in option.get("words", ()):
        return text.lower()
    if "by_label" in option:
        pairs = parse_pairs(name, text, "balanced, or LABEL=WEIGHT")
        return {label: parse_number(name, weight) for label, weight in pairs.items()}
    if "vector" in option:
        return parse_numbers(name, text, option["must"])
    return parse_number(name, text, option["must"])


def parse_pairs(name: str, text: str, must: str) -> dict[str, str]:
    """KEY=VALUE, once or with commas between. A value may have commas too."""
    pairs = [item.partition("=") for item in re.split(",(?=[^,=]*=)", text)]
    values = {key.strip(): value.strip() for key, equals, value in pairs if equals}
    if len(values) < len(pairs):
        raise InputError(f"{_flag(name)} must be {must}, once for each.")
    return values


def parse_numbers(name: str, text: str, must: str = "numbers with commas between") -> list[float]:
    """The numbers in the value of the flag `name`."""
    parts = [part.strip() for part in text.split(",")]
    if not all(map(_NUMBER.fullmatch, parts)):
        raise InputError(f"{_flag(name)} must be {must}, not {text}")
    return [float(part) for part in parts]


def parse_number(name: str, text: str, must: str = "a number") -> float:
    """The one number in the value of the flag `name`."""
    if "," in text:
        raise InputError(f"{_flag(name)} must be {must}, not {text}")
    return parse_numbers(name, text, must)[0]

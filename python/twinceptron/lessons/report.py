"""One HTML page of the lessons as both languages ran them. It needs no other file."""

import io
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from ..plots.animation import png_address
from ..plots.chart import STYLE
from .running import cell_texts, lesson_words

LANGUAGES = ("Python", "R")
Twins = tuple[dict[str, Any], dict[str, Any]]  # what `lesson --json` says in each language


def are_same(twins: Twins) -> bool:
    """Whether every model and every number in the tables has the same bits."""
    return twins[0]["fingerprint"] == twins[1]["fingerprint"]


def report_page(lessons: Sequence[Twins]) -> str:
    """The page, with the figures that the lessons wrote inside it."""
    names = [twins[0]["lesson"] for twins in lessons]
    links = [f'<a href="#{name}">{escape(lesson_words(name)["title"])}</a>' for name in names]
    agreeing = sum(map(are_same, lessons))
    verdict = f"{agreeing} of {len(lessons)} lessons have the same bits in both languages."
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    return template.substitute(
        verdict=_verdict(agreeing == len(lessons), verdict),
        contents=_each("li", links),
        sections="\n".join(map(_section, lessons)),
    )


def _section(twins: Twins) -> str:
    name = twins[0]["lesson"]
    words = lesson_words(name)
    programs = [
        _program(language, "\n".join(words["code"][language.lower()])) for language in LANGUAGES
    ]
    of_programs = [result["fingerprints"][words["code"]["model"]] for result in twins]
    of_lessons = [result["fingerprint"] for result in twins]
    whole = f"For all of this, run <code>twinceptron lesson {name}</code>. It ends with"
    return "\n".join(
        [
            f'<section id="{name}"><h2>{escape(words["title"])}</h2>',
            f"<p>{escape(words['intro'])}</p><h3>Try it</h3>",
            f'<div class="programs"><div class="twins">{"".join(programs)}</div>',
            f"{_compared('The last line prints', *of_programs)}</div><h3>Results</h3>",
            *(_table(words["tables"][key], rows) for key, rows in twins[0]["tables"].items()),
            f"<h3>What to notice</h3><ul>{_each('li', map(escape, words['notice']))}</ul>",
            _compared(whole, *of_lessons),
            *(_figure(twins, file, about["caption"]) for file, about in words["figures"].items()),
            '<p class="screen"><a href="#contents">Back to the contents</a></p></section>',
        ]
    )


def _program(language: str, code: str) -> str:
    button = f'<button class="screen" aria-label="Copy the {language} program">Copy</button>'
    return f'<div class="program"><h4>{language} {button}</h4><pre>{escape(code)}</pre></div>'


def _compared(words: str, python: str, r: str) -> str:
    if python == r:
        verdict = _verdict(True, "The same bits in Python and R.")
        return f"<p>{verdict} {words} <code>{python}</code></p>"
    verdict = _verdict(False, "The fingerprints differ.")
    return f"<p>{verdict} {words} <code>{python}</code> in Python, and <code>{r}</code> in R.</p>"


def _each(tag: str, parts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{part}</{tag}>" for part in parts)


def _verdict(same: bool, text: str) -> str:
    return f'<strong class="{"same" if same else "different"}">{text}</strong>'


def _table(words: dict[str, Any], rows: list[dict[str, Any]]) -> str:
    """Each cell names its column, so that a phone can stack a wide table's rows."""
    header = list(map(escape, words["header"]))
    lines = [
        "".join(map('<td data-name="{}">{}</td>'.format, header, map(escape, row)))
        for row in cell_texts(rows)
    ]
    return (
        f"<table><caption>{escape(words['title'])}</caption>"
        f"<thead><tr>{_each('th', header)}</tr></thead>{_each('tr', lines)}</table>"
    )


def _figure(twins: Twins, file: str, caption: str) -> str:
    """The same numbers make the same picture, so R's is then only offered."""
    paths = [next(p for p in map(Path, result["files"]) if p.name == file) for result in twins]
    python, r = (_picture(path, caption) for path in paths)
    details = '<details class="screen">' if are_same(twins) else "<details open>"
    return (
        f"<figure><figcaption>{escape(caption)}</figcaption>{python}"
        f"{details}<summary>As R draws it</summary>{r}</details></figure>"
    )


def _picture(path: Path, caption: str) -> str:
    is_animated = path.suffix == ".gif"
    parts = (
        [path.with_suffix(".html").read_text("utf-8")] if is_animated else _panels(path, caption)
    )
    return f'<div class="panels">{"".join(parts)}</div>'


def _panels(path: Path, caption: str) -> list[str]:
    """A figure cut into its panels, which a narrow screen can then stack."""
    figure = Image.open(path).convert("RGB")
    images: list[str] = []
    width, height = (round(inches * STYLE["dpi"]) for inches in STYLE["panel_inches"])
    for top in range(0, figure.height, height):
        for left in range(0, figure.width, width):
            panel, png = figure.crop((left, top, left + width, top + height)), io.BytesIO()
            if panel.getcolors(1) is None:  # the last row may end in a blank
                panel.save(png, "png")
                alt = escape(f"Panel {len(images) + 1}. {caption}")
                images.append(f'<img alt="{alt}" src="{png_address(png.getvalue())}">')
    return images

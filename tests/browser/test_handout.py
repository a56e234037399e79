"""The handout, on screens and on paper."""

import io
import re

import pytest
from pypdf import PdfReader

from twinceptron.cli.main import main
from twinceptron.lessons.running import LESSONS, lesson, lesson_words
from twinceptron.plots.chart import STYLE

SHOWN = "player => [...player.querySelectorAll('img')].findIndex(image => image.offsetWidth)"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    assert main(["report", "--out", str(folder)]) == 0
    (path,) = folder.iterdir()
    return path


@pytest.fixture
def handout(page, path):
    page.goto(path.as_uri())
    return page


def test_each_lesson_has_both_programs_with_their_verdict_and_one_picture(handout):
    for name in LESSONS:
        section, words, result = handout.locator(f"#{name}"), lesson_words(name), lesson(name)
        programs = ["\n".join(words["code"][side]) for side in ("python", "r")]
        assert section.locator("pre").all_text_contents() == programs
        verdict = section.locator(".programs > p").inner_text()
        assert "The same bits" in verdict
        assert result["fingerprints"][words["code"]["model"]] in verdict
        assert result["fingerprint"] in section.inner_text()
        for figure in section.locator("figure").all():
            shown = figure.locator("img:visible").count()
            figure.get_by_text("As R draws it").click()
            assert figure.locator("img:visible").count() == 2 * shown > 0


def test_a_program_is_copied_and_there_is_a_way_back(handout):
    section = handout.locator("#xor")
    section.get_by_label("Copy the R program").click()
    copied = handout.evaluate("navigator.clipboard.readText()")
    assert copied == "\n".join(lesson_words("xor")["code"]["r"])
    section.get_by_text("Back to the contents").click()
    assert 0 <= round(handout.locator("nav").bounding_box()["y"]) < 100


@pytest.mark.parametrize("width", [390, 820, 1024, 1440])
def test_nothing_is_cut_off_or_too_small(handout, width):
    handout.set_viewport_size({"width": width, "height": 800})
    cut = """all => all.filter(part => part.scrollWidth > part.clientWidth + 1
             || part.getBoundingClientRect().right > innerWidth).map(part => part.textContent)"""
    assert handout.locator("pre, table, td:visible, figcaption").evaluate_all(cut) == []
    assert handout.evaluate("document.documentElement.scrollWidth") <= width
    widths = handout.locator("img:visible").evaluate_all("all => all.map(image => image.width)")
    pixels_a_point = min(widths) / STYLE["panel_inches"][0] / 72
    assert 9 * pixels_a_point >= 9  # a plot's smallest words are of 9 points


def test_it_prints_on_forty_pages_with_captions_by_their_figures_and_code_whole(handout):
    sheets = PdfReader(io.BytesIO(handout.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) <= 40
    assert round(sheets[0].mediabox.width * 25.4 / 72) == 210
    texts = [squeezed(sheet.extract_text()) for sheet in sheets]
    for words in map(lesson_words, LESSONS):
        for program in (words["code"][side] for side in ("python", "r")):
            assert any(squeezed("".join(program)) in text for text in texts), program
    handout.emulate_media(media="print")
    panels = [0] * len(sheets)
    for figure in handout.locator("figure").all():
        caption = squeezed(figure.locator("figcaption").inner_text())
        (sheet,) = (at for at, text in enumerate(texts) if caption in text)
        panels[sheet] += figure.locator("img:visible").count()
    drawn = [len(re.findall(rb" Do\b", sheet.get_contents().get_data())) for sheet in sheets]
    assert drawn == panels


def squeezed(text):
    return "".join(text.split()).replace("ﬁ", "fi").replace("ﬂ", "fl").replace("ﬀ", "ff")


def test_a_player_follows_the_hand(handout):
    player = handout.locator("#points .twinceptron-player").first
    slider, button = player.locator("input"), player.locator("button")
    for take_over in (slider.click, lambda: slider.press("ArrowLeft")):
        button.click()
        handout.wait_for_timeout(STYLE["frame_milliseconds"] * 2)
        take_over()
        frame = int(slider.input_value())
        handout.wait_for_timeout(STYLE["frame_milliseconds"] * 2)
        assert frame == int(slider.input_value()) == player.evaluate(SHOWN) > 0
        assert button.inner_text() == "Play"


def test_after_back_the_slider_and_the_picture_agree(handout, tmp_path):
    player = handout.locator("#points .twinceptron-player").first
    player.locator("input").click()
    (other := tmp_path / "other.html").write_text("elsewhere")
    handout.goto(other.as_uri())
    handout.go_back()
    handout.wait_for_timeout(500)
    assert int(player.locator("input").input_value()) == player.evaluate(SHOWN)

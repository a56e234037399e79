"""The lessons have the same bits in both languages, and the report shows code that runs."""

import json
from functools import cache
from importlib import import_module

import pytest

import twinceptron as tc
from twinceptron.lessons.report import report_page
from twinceptron.lessons.running import LESSONS, lesson_words
from twins import FIXTURES, assert_same_bits, command, r, r_object

lesson = cache(tc.lesson)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_the_same_numbers_and_text(name):
    ours, theirs = lesson(name), r_object("lesson(name)", name=name)
    for part in ("tables", "fingerprints", "fingerprint"):
        assert_same_bits(ours[part], r("result[[part]]", result=theirs, part=part), part)
    assert "\n".join(r("lesson_lines(result)", result=theirs)) == repr(ours)


@pytest.mark.parametrize("name", LESSONS)
def test_the_code_shown_prints_the_fingerprint_shown(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = lesson_words(name)["code"]
    expected = lesson(name)["fingerprints"][code["model"]]
    exec("\n".join(code["python"]), {})
    assert capsys.readouterr().out.splitlines()[-1] == expected
    run = """
        grDevices::pdf(NULL)
        printed <- utils::capture.output(eval(parse(text = lines), new.env(parent = globalenv())))
        grDevices::dev.off()
        printed
    """
    assert r(run, lines=code["r"])[-1] == expected


@pytest.mark.parametrize("name", LESSONS)
def test_every_figure_has_its_words(name):
    words = lesson_words(name)
    figures = import_module(f"twinceptron.lessons.{name}").run(words["settings"]).figures()
    assert list(figures) == list(words["figures"])
    for file, about in words["figures"].items():
        lines = [layer for chart in figures[file] for layer in chart["layers"] if "dash" in layer]
        colors = {(line["label"], line["color"]) for line in lines if line["label"]}
        assert len(colors) == len(dict(colors))  # a run has one colour in all the panels
        assert len(about.get("titles", figures[file])) == len(figures[file])


def test_exams_takes_files_without_headers_in_both_languages(tmp_path):
    flags = []
    for flag, name in (("--data", "exams_test"), ("--test", "exams_train")):
        rows = (FIXTURES / "data" / f"{name}.csv").read_text().partition("\n")[2]
        (tmp_path / name).write_text(rows)
        flags += [flag, tmp_path / name]
    python, other = (
        json.loads(command(language, "lesson", "exams", "--json", *flags).stdout)
        for language in ("python", "r")
    )
    assert python == other
    assert list(python["fingerprints"])[-1] == "k = 20"  # there are only 20 rows to train on


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nothing"], "there is no lesson"),
        (["iris", "--data", "a", "--test", "b"], "only with the exams"),
        (["exams", "--data", "a"], "go together"),
        (["exams", *(f"--{flag}={FIXTURES}/data/iris.csv" for flag in ("data", "test"))], "three"),
    ],
)
def test_a_mistake_gets_the_same_line(words, cause):
    python, other = (command(language, "lesson", *words) for language in ("python", "r"))
    assert (python.returncode, python.stderr) == (other.returncode, other.stderr)
    assert python.returncode == 2
    assert cause in python.stderr


def test_the_report_says_when_the_twins_differ(tmp_path):
    ours = tc.lesson("letters", tmp_path)
    page = report_page([(ours, ours | {"fingerprint": "0" * 64})])
    assert "0 of 1 lessons" in page
    assert "The fingerprints differ." in page
    assert page.count("<details open>") == page.count("<figure>") > 0

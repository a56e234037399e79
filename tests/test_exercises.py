"""Setting and marking, with answers worked independently from what a sheet says."""

import csv
import html
import json
import math
import re
from fractions import Fraction
from functools import cache

import pandas as pd
import pytest

import twinceptron as tc
from twinceptron.exercises import backprop, descent
from twinceptron.exercises.key import TASKS
from twinceptron.exercises.tasks import rounded
from twins import command

NAMES = ["Ada Lovelace", "김민지", "=1+1", "<b>Bo</b>", "../../up", "O'Neil, Pat", "Ada", "NA"]
each_kind = pytest.mark.parametrize("kind", TASKS)


@cache
def key_of(kind, ties=False):
    return tc.exercise(40, kind, seed=4, ties=ties)


def exact(value):
    return Fraction(str(value))


def perceptron_on_paper(problem, sign=1):
    x, targets = tc.gate_data(problem["gate"])
    weights, table = list(map(exact, problem["start"])), []
    while len(table) < 16 and (not table or any(line[2] for line in table[-4:])):
        for row, target in zip(x.astype(int).tolist(), targets.tolist(), strict=True):
            score = -weights[0] + weights[1] * row[0] + weights[2] * row[1]
            error = target - (score >= 0)
            step = sign * exact(problem["rate"]) * error
            weights = [w + step * i for w, i in zip(weights, [-1, *row], strict=True)]
            table.append([score, int(score >= 0), error, *weights])
    return table


def descent_on_paper(problem):
    (w0, w1), rate, table = map(exact, problem["start"]), exact(problem["rate"]), []
    for _ in range(3):
        pairs = [(w0 + w1 * x - y, x) for x, y in zip(problem["x"], problem["y"], strict=True)]
        g0, g1 = sum(e for e, _ in pairs) / 4, sum(e * x for e, x in pairs) / 4
        w0, w1 = w0 - rate * g0, w1 - rate * g1
        table.append([sum(e * e for e, _ in pairs) / 8, g0, g1, w0, w1])
    return table


def backprop_on_paper(problem):
    w, inputs = list(problem["start"].values()), [1, *problem["x"]]
    sums = [math.sumprod(w[at : at + 3], inputs) for at in (0, 3)]
    seen = [1, *(1 / (1 + math.exp(-each)) for each in sums)]
    output = 1 / (1 + math.exp(-(score := math.sumprod(w[6:], seen))))
    last = (output - problem["target"]) * output * (1 - output)
    deltas = [last * w[6 + at] * seen[at] * (1 - seen[at]) for at in (1, 2)]
    slopes = [d * i for d in deltas for i in inputs] + [last * i for i in seen]
    after = [a - problem["rate"] * b for a, b in zip(w, slopes, strict=True)]
    loss = (output - problem["target"]) ** 2 / 2
    return [[sums[0], seen[1], sums[1], seen[2], score, output, loss, last, *deltas, *after]]


ON_PAPER = {"perceptron": perceptron_on_paper, "descent": descent_on_paper}
ON_PAPER["backprop"] = backprop_on_paper


def written(kind, table):
    return [[f"{float(value):.{TASKS[kind].digits}f}" for value in line] for line in table]


def answer_table(key, work):
    rows = [
        [sheet["sheet"], step, *line]
        for sheet in key["sheets"]
        for step, line in enumerate(written(key["kind"], work(sheet["problem"])), 1)
    ]
    return pd.DataFrame(rows, columns=["sheet", "step", *TASKS[key["kind"]].columns])


def results(marks):
    return [row["result"] for row in marks]


@each_kind
def test_the_key_is_what_paper_gives_and_each_student_has_their_own(kind):
    sheets = key_of(kind)["sheets"]
    for sheet in sheets:
        expected = [float(value) for line in ON_PAPER[kind](sheet["problem"]) for value in line]
        assert [v for line in sheet["table"] for v in line.values()] == pytest.approx(expected)
        assert not re.search(r"\.\d{3}", json.dumps(sheet["problem"]))
    assert len({json.dumps(sheet["table"]) for sheet in sheets}) == 40
    assert tc.exercise(3, kind, seed=4)["sheets"] == sheets[:3]
    assert tc.exercise(3, kind, seed=5)["sheets"] != sheets[:3]


@pytest.mark.parametrize("ties", [False, True])
def test_a_perceptron_ends_soon_and_meets_a_tie_only_if_asked(ties):
    for sheet in key_of("perceptron", ties)["sheets"]:
        table = perceptron_on_paper(sheet["problem"])
        assert len(table) == len(sheet["table"]) and not any(line[2] for line in table[-4:])
        assert any(line[0] == 0 for line in table) == ties


@each_kind
def test_rounded_answers_are_right_and_one_wrong_cell_is_found(kind):
    key, column = key_of(kind), TASKS[kind].weights[-1]
    answers = answer_table(key, ON_PAPER[kind])
    assert set(results(tc.mark(key, answers))) == {"right"}
    last = answers.index[answers["sheet"] == 2][-1]
    answers.loc[last, column] = str(float(answers.loc[last, column]) + 3 * 10.0 ** -key["digits"])
    answers.loc[answers["sheet"] == 3, column] = "about 1"
    marks = tc.mark(key, answers[answers["sheet"] != 4])
    assert results(marks)[:5] == ["right", "wrong", "unreadable", "missing", "right"]
    assert (marks[1]["first_wrong_step"], marks[1]["diagnosis"]) == (answers["step"][last], None)
    assert marks[1]["detail"].startswith(column)


@pytest.mark.parametrize("module", [descent, backprop])
def test_rounding_at_every_turn_is_right_and_a_slip_is_never_taken_for_another(module):
    key = key_of(module.__name__.rpartition(".")[2])
    for slip in [None, *module.SLIPS]:

        def work(problem, slip=slip):
            table = module._as_a_student(problem, slip, lambda v: rounded(v, key["digits"]))
            return [[line[name] for name in module.TASK.columns] for line in table]

        marks = tc.mark(key | {"sheets": key["sheets"][:12]}, answer_table(key, work))
        assert set(results(marks)) == {"wrong" if slip else "right"}
        told = [row["diagnosis"] for row in marks]
        assert set(told) <= {module.SLIPS.get(slip), None}
        assert told.count(module.SLIPS.get(slip)) >= 8


def test_a_perceptrons_slip_is_diagnosed():
    key = key_of("perceptron")
    marks = tc.mark(key, answer_table(key, lambda problem: perceptron_on_paper(problem, -1)))
    told = [row["diagnosis"] for row in marks]
    assert set(told) <= {"flips the error's sign (a slip)", None} and told.count(None) < 15


def printout(sheet, form="{} {} {}"):
    table = written("perceptron", perceptron_on_paper(sheet["problem"]))
    return [form.format(*line[3:], step=step) for step, line in enumerate(table, 1)]


def test_a_folder_of_printed_output(tmp_path):
    key = tc.exercise([*NAMES, *(f"Student {letter}" for letter in "ABCDEFGH")])
    sheets, ran = key["sheets"], tmp_path / "ran"
    start = " ".join(map(str, sheets[1]["problem"]["start"]))
    files = {
        "Ada Lovelace_1234_assignsubmission_file/out.txt": printout(sheets[0], "[1] {} {} {}"),
        "Ada Lovelace_1234_assignsubmission_file/code.R": ["print(1)"],
        "김민지.txt": [start, *printout(sheets[1]), *printout(sheets[1])[-4:]],
        "sheet-3.txt": printout(sheets[2], "step {step}: w = [{1} {2}], b = {0}"),
        "004.csv": [
            "step;w0;w1;w2",
            *(s.replace(".", ",") for s in printout(sheets[3], "{step};{};{};{}")),
        ],
        "5.py": [f"open({str(ran)!r}, 'w')"],
        "pat_o_neil.txt": printout(sheets[5])[:5],
        "ada.txt": printout(sheets[6])[3::4],
        "8.txt": ["Traceback (most recent call last):", "NameError: <script>"],
        "9.txt": ["1 2 3"] * 50_000,
        "10.txt": [],
        "11.txt": printout(sheets[10]),
        "student c.txt": printout(sheets[10]),
        "12.txt": ["1e300 nan 3"],
        "13.txt": ["9e99 -9e99 1e-320"] * 9,
        "nobody.txt": ["1 2 3"],
        ".DS_Store": [],
    }
    for name, lines in files.items():
        (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "in/14.pdf").write_bytes(b"%PDF\xff\x00")
    (tmp_path / "in/15.txt").symlink_to(tmp_path / "in/11.txt")
    with pytest.warns(tc.Note, match=r"name: 'nobody'\.$"):
        marks = tc.mark(key, tmp_path / "in", out=tmp_path / "out")
    assert "".join(result[0] for result in results(marks)) == "rrrruwuuumuuwuum"
    assert (marks[5]["first_wrong_step"], marks[5]["diagnosis"]) == (6, None)
    assert "each epoch" in marks[6]["detail"] and not ran.exists()
    assert not any(str(tmp_path) in p.read_text("utf-8") for p in (tmp_path / "out").rglob("*.*"))


@pytest.mark.parametrize("form", ["{value}", "{name} = {value}"])
def test_one_step_printed_with_or_without_names(form, tmp_path):
    key = key_of("backprop")
    for sheet in key["sheets"][:2]:
        (line,) = backprop_on_paper(sheet["problem"])
        lines = [
            form.format(name=n, value=v) for n, v in zip(backprop.WEIGHTS, line[-9:], strict=True)
        ]
        (tmp_path / f"{sheet['sheet']}.txt").write_text("\n".join(lines[:: 3 - 2 * sheet["sheet"]]))
    assert results(tc.mark(key, tmp_path))[:2] == [
        "right",
        "right" if "=" in form else "unreadable",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\n\nAlan Turing\n",
        "\ufeffName\r\nAda Lovelace\r\nAlan Turing\r\n",
        "Spring term;\n\nID;STUDENT\n1;Ada Lovelace\n;\n2; Alan Turing\n",
        "Last name,First name,Email\nLovelace,Ada,a@b.invalid\nTuring,Alan,\n",
        '"Ada Lovelace",\nAlan Turing,',
    ],
)
def test_class_lists_as_people_save_them(text, tmp_path):
    (tmp_path / "class.csv").write_bytes(text.encode())
    sheets = tc.exercise(tmp_path / "class.csv")["sheets"]
    assert [sheet["name"] for sheet in sheets] == ["Ada Lovelace", "Alan Turing"]


def test_from_a_class_list_to_marks_on_the_command_line(tmp_path):
    def run(*words):
        return command("python", *words, cwd=tmp_path)

    pd.DataFrame({"name": NAMES}).to_csv(tmp_path / "class.csv", index=False)
    setting = ["exercise", "class.csv", "--kind", "descent", "--out", "set"]
    assert run(*setting).returncode == run(*setting).returncode == 0
    key, blank = json.loads((tmp_path / "set/key.json").read_text()), tmp_path / "set/answers.csv"
    assert [sheet["name"] for sheet in key["sheets"]] == NAMES
    header, *rows = csv.reader(blank.read_text("utf-8-sig").splitlines())
    lines = [
        line for s in key["sheets"] for line in written("descent", descent_on_paper(s["problem"]))
    ]
    rows = [row[:3] + line for row, line in zip(rows, lines, strict=True)]
    rows[3].append("stray")
    rows[9][4], rows[12][5] = "=<i>", "7"
    with blank.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows[:-3]])
    done = run("mark", "set/key.json", blank, "--out", "marked")
    assert "4 right, 1 wrong, 1 missing, 2 unreadable" in done.stdout
    marks = list(
        csv.DictReader((tmp_path / "marked/marks.csv").read_text("utf-8-sig").splitlines())
    )
    assert [row["name"] for row in marks] == [*NAMES[:2], "'=1+1", *NAMES[3:]]
    for path in tmp_path.rglob("*.html"):
        assert re.fullmatch(r"\d{3}|key|sheets", path.stem)
        assert not re.search("<b>|<i>", path.read_text("utf-8"))
    assert html.escape(NAMES[3]) in (tmp_path / "marked" / marks[3]["feedback"]).read_text("utf-8")
    assert not re.search(r"<td class[^>]*>[^<]", (tmp_path / "set/sheets.html").read_text("utf-8"))

    filled = blank.read_bytes()
    assert "answers.csv exists" in run(*setting).stderr and blank.read_bytes() == filled
    assert "key.json exists" in run(*setting, "--seed", "1").stderr
    assert run(*setting, "--seed", "1", "--replace").returncode == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tc.exercise(0), "from 1 to 2,000"),
        (lambda: tc.exercise(10**12), "from 1 to 2,000"),
        (lambda: tc.exercise(2.5), "must be a count"),
        (lambda: tc.exercise(3, "forest"), "--kind must be one of"),
        (lambda: tc.exercise(3, "descent", ties=True), "only for the perceptron"),
        (lambda: tc.exercise({"id": [1, 2], "who": ["a", "b"]}), "several columns"),
        (lambda: tc.mark("absent.json", {}), "Cannot read"),
        (lambda: tc.mark(key_of("descent") | {"kind": "backprop"}, {}), "not a key.json"),
        (lambda: tc.mark(key_of("descent"), {"sheet": [1], "a": [2]}), "need the columns"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(tc.InputError, match=cause):
        call()

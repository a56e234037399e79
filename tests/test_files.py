import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from twinceptron import InputError, KNNClassifier, Perceptron, load, predict_table, train
from twinceptron.cli.request import parse_request
from twinceptron.files.format import checksum
from twinceptron.options import declared_options, option_defaults
from twins import FIXTURES, assert_same_bits, r

SAVED = FIXTURES / "cases/saved_models"
CASES = json.loads((SAVED / "cases.json").read_text())
KEPT = [
    (path.with_name(f"{name}.json"), expected)
    for path in sorted(SAVED.rglob("predictions.json"))
    for name, expected in json.loads(path.read_text()).items()
]
each_kept = pytest.mark.parametrize(
    ("path", "expected"), KEPT, ids=[f"{path.parent.name}/{path.stem}" for path, _ in KEPT]
)


@pytest.mark.parametrize("name", CASES)
def test_a_model_opens_whole(name, tmp_path):
    model = train(SAVED / "table.csv", **CASES[name]).model
    model.save(tmp_path / "model.json")
    opened = load(tmp_path / "model.json")
    fitted = {field: value for field, value in vars(model).items() if field.endswith("_")}
    np.testing.assert_equal(asdict(opened.plan_), asdict(fitted.pop("plan_")))
    assert repr(getattr(opened, "trace_", None)) == repr(fitted.get("trace_"))
    np.testing.assert_equal({field: vars(opened)[field] for field in fitted}, fitted)
    assert opened.summary() == model.summary()


@each_kept
def test_kept_files_still_open_and_predict(path, expected):
    found = predict_table(load(path), SAVED / "table.csv", len(expected) > 1)
    assert_same_bits(found, {column: np.array(values) for column, values in expected.items()})


@each_kept
def test_a_kept_file_loses_nothing_when_saved_again(path, expected, tmp_path):
    load(path).save(tmp_path / "python.json")
    r("save_model(load_model(path), again)", path=str(path), again=str(tmp_path / "r.json"))
    old = json.loads(path.read_text(encoding="utf-8").replace('"lag"', '"timed_changes"'))
    for side in ("python", "r"):
        new = json.loads((tmp_path / f"{side}.json").read_bytes())
        assert new["version"] == 2 and new["options"].items() >= old["options"].items()
        same = old.keys() - {"version", "options", "checksum"}
        assert {field: new[field] for field in same} == {field: old[field] for field in same}


def test_a_later_option_needs_only_its_declaration(monkeypatch):
    entry = {"flag": True, "must": "true or false", "help": "a new thing", "before": False}
    entry["default"] = {"knn_classifier": True}
    path = SAVED / "knn_classifier.json"

    def constructor(self, *, novelty=True, **options):
        self._keep_options(options | {"novelty": novelty})

    monkeypatch.setattr(KNNClassifier, "__init__", constructor)
    monkeypatch.setitem(declared_options(), "novelty", entry)
    option_defaults.cache_clear()
    try:
        assert load(path).options_["novelty"] is False
        assert parse_request("train", ["file", "--no-novelty"]).options == {"novelty": False}
    finally:
        option_defaults.cache_clear()
    code = """(function() {
        was <- packaged_json("options.json")
        on.exit(assign("options.json", was, packaged))
        assign("options.json", modifyList(was, list(options = list(novelty = entry))), packaged)
        c(load_model(path)$options$novelty, parse_request("train", words)$options$novelty)
    })()"""
    assert r(code, path=str(path), entry=entry, words=["file", "--novelty"]).tolist() == [
        False,
        True,
    ]


def test_an_opened_perceptron_trains_on(tmp_path):
    x, y = [[0, 0], [1, 0], [0, 1], [1, 1]], [False, False, False, True]
    model = Perceptron(trace=True).partial_fit(x, y)
    model.save(tmp_path / "model.json")
    opened = load(tmp_path / "model.json").partial_fit(x, y)
    assert_same_bits(dict(opened.trace_), dict(model.partial_fit(x, y).trace_))


def change(path, value):
    def apply(document):
        for key in path[:-1]:
            document = document[key]
        document[path[-1]] = value

    return apply


@pytest.mark.parametrize(
    ("edit", "reseal", "message"),
    [
        (change(["classes", 0], "other"), False, "its checksum is wrong"),
        (change(["arrays", "rows", "values", 0], 0.125), False, "its checksum is wrong"),
        (change(["arrays"], 3), False, "damaged"),
        (change(["version"], 3), False, "newer format 3"),
        (change(["format"], "other"), False, "not a twinceptron model"),
        (change(["model"], "forest"), True, "'forest', which this version does not know"),
        (change(["options", "depth"], 3), True, "'depth', which this version does not know"),
        (change(["terms"], [[["z", ""]]]), True, "list of terms"),
        (change(["terms"], [[["z", "exp"]]]), True, "'exp', which this version does not know"),
        (change(["offsets"], ["a"]), True, "'offsets', which this version does not know"),
        (change(["columns", 0, "power"], 2), True, "'power', which this version does not know"),
        (change(["arrays", "more"], {"shape": [], "values": [1]}), True, "'more', which this"),
        (change(["options", "weights"], None), True, "its structure is wrong"),
        (change(["options", "k"], None), True, "its k is wrong"),
        (change(["options", "k"], 1000), True, "its k is wrong"),
        (change(["arrays", "labels", "values", 0], 7), True, "its array labels is wrong"),
        (change(["arrays", "rows", "values"], [1]), True, "its array rows is wrong"),
        (change(["arrays", "center"], {"shape": [1], "values": [1]}), True, "array center"),
        (change(["arrays", "scale", "values", 0], 0), True, "its array scale is wrong"),
        (change(["columns", 0, "fill"], "text"), True, "its list of columns is wrong"),
        (change(["classes"], ["one"]), True, "its list of classes is wrong"),
    ],
)
def test_both_languages_name_damage(edit, reseal, message, tmp_path):
    document, path = json.loads((SAVED / "knn_classifier.json").read_text()), tmp_path / "bad.json"
    edit(document)
    path.write_text(json.dumps(document | ({"checksum": checksum(document)} if reseal else {})))
    with pytest.raises(InputError, match=message):
        load(path)
    code = "tryCatch(load_model(path), twinceptron_input_error = conditionMessage)"
    assert message in r(code, path=str(path)).item()


def test_layout_is_free_but_a_cut_file_is_refused(tmp_path):
    text, path = (SAVED / "perceptron.json").read_text(), tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(text), sort_keys=True, indent=1))
    assert load(path).fingerprint() == json.loads(text)["fingerprint"]
    path.write_text(text[:-50])
    with pytest.raises(InputError, match="cut short"):
        load(path)


def test_saving_replaces_only_a_model_and_only_whole(tmp_path, monkeypatch):
    model, data, path = load(SAVED / "perceptron.json"), tmp_path / "data.csv", tmp_path / "m.json"
    data.write_text("x,y\n")
    with pytest.raises(InputError, match="not a model file"):
        model.save(data)
    model.save(path)
    before = path.read_text()

    def fill_the_disk(self, data):
        self.write_text(data[:10].decode())
        raise OSError("no space left")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="no space"):
        model.save(path)
    assert path.read_text() == before and sorted(tmp_path.iterdir()) == [data, path]

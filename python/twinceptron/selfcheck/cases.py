"""The cases in fixtures/selftest/, each of which gives a digest. R replays the same ones."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..models.gates import gate_data
from ..models.kinds import model_class
from ..numerics.digest import digest
from ..numerics.random import Generator
from ..packaged import FOLDER, read_json
from ..tables.options import ReadOptions
from ..tables.source import open_table, read_table
from ..workflow.loading import load
from ..workflow.predicting import predict_table
from ..workflow.result import table_digest

TABLE = FOLDER / "selftest/table.csv"


def every_case() -> Iterator[tuple[str, Callable[[], Any], Any]]:
    """Each case's name, what replays it, and what that should give."""
    for number, case in enumerate(read_json("selftest/fits.json"), 1):
        data = case["data"]
        rows = data.get("gate") or data.get("file") or f"{data['rows']} drawn rows"
        name = f"fit {number}, {case['model']} on {rows}"
        yield name, partial(fit_results, case), case["expected"]
    expected = read_json("selftest/expected.json")
    yield "reading a table", table_result, expected["table"]
    yield "opening and saving a model file", model_result, expected["model"]


def data_of(data: dict[str, Any]) -> tuple[Any, np.ndarray]:
    """A gate, a file, or noisy rows drawn from the shared generator, perhaps with categories."""
    if "gate" in data:
        return gate_data(data["gate"])
    if "file" in data:
        table = read_table(FOLDER / "data" / data["file"])
        y = table.pop(data["target"])
        return {name: table[name] for name in data.get("columns", table)}, y
    generator = Generator(1)
    x = generator.normal(data["rows"] * data["columns"]).reshape(data["rows"], -1)
    noise = generator.normal(data["rows"])
    if "levels" not in data:
        return x, x[:, 0] - x[:, 1] > noise
    level = (generator.uniform(data["rows"]) * data["levels"]).astype(int)
    table = {"group": np.char.add("g", level.astype(str)), "a": x[:, 0], "b": x[:, 1]}
    return table, (x[:, 0] > 3 * noise + level % 2).astype(int)


def fit_results(case: dict[str, Any]) -> dict[str, str]:
    """The fingerprint, and a digest of the history, the trace and the outputs."""
    x, y = data_of(case["data"])
    model = model_class(case["model"])(**case["options"]).fit(x, y)
    outputs = model.predict_as(x, model.declared["outputs"][-1])
    trace = getattr(model, "trace_", None)
    record = [*model.history_.values(), *(trace.parts if trace else {}).values(), outputs]
    return {"fingerprint": model.fingerprint(), "record": digest("", record)}


def table_result() -> str:
    """A digest of an untidy table, as read."""
    return table_digest(open_table(TABLE, ReadOptions()))


def model_result() -> str:
    """A digest of that table's probabilities, by a file of format 1 that was saved again."""
    with tempfile.TemporaryDirectory() as folder:
        load(FOLDER / "selftest/model.json").save(Path(folder, "model.json"))
        model = load(Path(folder, "model.json"))
    _, *probabilities = predict_table(model, TABLE, probabilities=True).values()
    return digest(model.fingerprint(), probabilities)

"""The shared cases.

Run this file to store today's results for `selftest`,
after a deliberate change to both twins; then `make generate`.
"""

import json
from pathlib import Path

import twinceptron as tc
from twinceptron.selfcheck.cases import fit_results, model_result, table_result

FIXTURES = Path(__file__).resolve().parent.parent / "shared_fixtures"
CLASSES = [tc.Perceptron, tc.LogisticRegression, tc.KNNClassifier, tc.MLPClassifier]
MODELS = {model.kind: model for model in [*CLASSES, tc.MLPRegressor, tc.LinearRegression]}


def read_cases(name):
    return json.loads((FIXTURES / "cases" / name).read_text(encoding="utf-8"))


if __name__ == "__main__":
    path = FIXTURES / "selftest/fits.json"
    cases = json.loads(path.read_bytes())
    lines = [json.dumps(case | {"expected": fit_results(case)}) for case in cases]
    path.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n")
    expected = {"table": table_result(), "model": model_result()}
    path.with_name("expected.json").write_text(json.dumps(expected, indent=2) + "\n")

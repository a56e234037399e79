"""Write a file of each model, and its predictions, which every later version must reproduce.

Run this only for a format that was never released: users keep files of the others.
"""

import json
from pathlib import Path

from twinceptron import predict_table, train
from twinceptron.files.format import FORMAT

FOLDER = Path(__file__).resolve().parent.parent / "shared_fixtures/cases/saved_models"
OUT = FOLDER / f"format_{FORMAT['version']}"
OUT.mkdir(exist_ok=True)

lines = []
for name, arguments in json.loads((FOLDER / "cases.json").read_text()).items():
    model = train(FOLDER / "table.csv", **arguments).model
    model.save(OUT / f"{name}.json")
    columns = predict_table(model, FOLDER / "table.csv", hasattr(model, "predict_proba"))
    values = {column: values.tolist() for column, values in columns.items()}
    lines.append(f'  "{name}": {json.dumps(values)}')
(OUT / "predictions.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

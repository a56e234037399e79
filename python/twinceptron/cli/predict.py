"""The `predict` command."""

from ..tables.writing import csv_text
from ..workflow.loading import load
from ..workflow.predicting import predict_table
from .request import Answer, Request, with_nulls
from .table_flags import table_arguments


def run(request: Request) -> Answer:
    """Answer with CSV, or with a list for each column."""
    model_path, table_path = request.arguments
    arguments = table_arguments(request, needs_target=False)
    columns = predict_table(load(model_path), table_path, **arguments)
    if request.flags["json"]:
        return Answer("", with_nulls({name: column.tolist() for name, column in columns.items()}))
    return Answer(csv_text(columns), None)

"""One network stalls on raw columns and learns on standardised ones."""

from ..plots.curves import history_chart
from .data import first_rows, lesson_data
from .findings import Figures, Findings, Settings
from .runs import accuracies, held_out_confusion, train_runs


def run(settings: Settings) -> Findings:
    """The first rows of the table are the first two cultivars."""
    results = train_runs(first_rows(lesson_data("wine"), settings["rows"]), "cultivar", settings)
    models = {name: result.model for name, result in results.items()}
    rows = []
    for name, result in results.items():
        losses = result.model.history_["loss"]
        rows.append(
            [name, losses[0], losses[-1], *accuracies(result, ["train", "test", "baseline"])]
        )

    def figures() -> Figures:
        pairs = settings["compared"]
        return {
            "losses.png": [
                history_chart({n: models[n] for n in pair}, among=list(models)) for pair in pairs
            ],
            "confusion.png": [held_out_confusion(results[name]) for name in pairs[0]],
        }

    return Findings(models, {"runs": rows}, figures)

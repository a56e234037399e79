"""What the models that predict numbers share."""

from typing import Any

import numpy as np

from ..learners.measures import of_numbers
from ..numerics.weighing import spelled_out
from ..plan.labels import as_numbers
from ..plan.weighing import as_row_weights
from .base import Model
from .estimator import takes_capital_x


class Regressor(Model):
    """A model whose targets are numbers."""

    @takes_capital_x
    def predict(self, x: Any) -> np.ndarray:
        """The predicted number for each row."""
        return self.predict_as(x, "number")

    @takes_capital_x
    def score(self, x: Any, y: Any, sample_weight: Any = None) -> float:
        """R²: the share of the targets' variance that the predictions explain."""
        predicted = self.predict(x)
        truth = as_numbers(y, len(predicted))
        weights = spelled_out(as_row_weights(sample_weight, len(truth)), len(truth))
        share = of_numbers(truth, predicted, weights)["r2"]
        return float("nan") if share is None else share

    def _targets(self, y: Any, rows: int) -> np.ndarray:
        return (as_numbers(y, rows) - self.plan_.target_center) / self.plan_.target_scale

"""Opening a saved model of any kind."""

import os
from typing import Any

from ..damage import expect_known
from ..files.loading import read_model
from ..models.base import Model
from ..models.kinds import DECLARED, model_class
from ..plan.plan import Plan


def load(path: str | os.PathLike) -> Any:
    """Open a model that `model.save` or R's `save_model()` wrote. No code in it is run.

    Parameters
    ----------
    path : path
        The model file.

    Returns
    -------
    fitted model
        Of the class that was saved.

    Raises
    ------
    InputError
        The file is missing, damaged, no model file, or from a later version.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> from twinceptron import Perceptron
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "model.json")
    ...     Perceptron().fit([[1], [2]], ["low", "high"]).save(path)
    ...     load(path).predict([[3]])
    array(['high'], dtype=object)
    """
    return read_model(path, _rebuild)


def _rebuild(state: dict[str, Any], plan: Plan) -> Model:
    expect_known({state["model"]: True}, DECLARED)
    return model_class(state["model"]).from_state(state, plan)

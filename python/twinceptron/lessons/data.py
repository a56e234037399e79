"""The data sets that come with the package."""

import numpy as np

from ..errors import InputError
from ..numerics.random import Generator
from ..packaged import FOLDER, read_json
from ..tables.source import read_table

Table = dict[str, np.ndarray]


def lesson_data(name: str) -> Table:
    """A data set that comes with the package.

    Parameters
    ----------
    name : str
        iris, wine, titanic, letters, points, exams_train or exams_test.

    Returns
    -------
    dict of ndarray
        Its columns, by name.

    Examples
    --------
    >>> list(lesson_data("exams_train"))
    ['exam_1', 'exam_2', 'admitted']
    """
    names = read_json("lessons/index.json")["data"]
    if name not in names:
        raise InputError(f"there is no data set {name}; choose from {', '.join(names)}")
    return _random_points() if name == "points" else read_table(FOLDER / "data" / f"{name}.csv")


def first_rows(table: Table, count: int) -> Table:
    """The top of a table."""
    return {name: column[:count] for name, column in table.items()}


def iris_lengths(every_species: bool) -> tuple[Table, np.ndarray]:
    """The two lengths and the species, of all the flowers or of setosa and versicolor."""
    settings, table = read_json("lessons/iris.json")["settings"], lesson_data("iris")
    if not every_species:
        table = first_rows(table, settings["rows_of_two_species"])
    return {name: table[name] for name in settings["columns"]}, table["species"]


def _random_points() -> Table:
    settings = read_json("lessons/points.json")["settings"]
    draws = Generator(settings["seed"]).uniform(2 * settings["count"])
    x, y = np.floor(draws * (settings["largest"] + 1)).reshape(-1, 2).T
    return {"x": x, "y": y, "label": np.where(x + y <= settings["largest_sum"], 1.0, -1.0)}

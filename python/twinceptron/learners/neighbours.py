"""Nearest neighbours: the k closest training rows vote. numerics/nearest.py finds them.

Rows tied for the last places share those places equally, and a tied vote goes to the class
with the nearer neighbour, then to the first class. So the order of the rows never matters.
"""

import numpy as np

from ..numerics.nearest import Neighbours, Voters


def vote(
    neighbours: Neighbours, everyone: Voters, k: int, by_distance: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each query's winning class and class probabilities, from its first `k` neighbours."""
    labels, classes, row_weights = everyone
    distances, voters = neighbours.squared_distances, labels[neighbours.rows]
    own_weights = row_weights[neighbours.rows] if len(row_weights) else 1
    weights = closeness(distances) if by_distance else np.ones(distances.shape)

    edge = distances[:, k - 1, None]
    inside, level = distances < edge, distances == edge
    tied_rows = _across(level) + neighbours.runners_up * level[:, -1:]
    tied = _by_class(level * own_weights, voters, classes) + neighbours.their_votes * level[:, -1:]
    places_left = k - _across(inside)

    # Everything is multiplied by the number of tied rows, so that equal votes stay equal.
    votes = _by_class(weights * inside * own_weights, voters, classes) * tied_rows
    votes += tied * (places_left * weights[:, k - 1, None])

    winners = _winners(votes, np.where(tied > 0, edge, np.inf), voters, distances)
    return winners, votes / votes.cumsum(axis=1)[:, -1:]


def closeness(squared_distances: np.ndarray) -> np.ndarray:
    """1 / distance. Where some rows match the query exactly, they alone vote."""
    exact = squared_distances == 0
    return np.where(exact[:, :1], exact, 1 / np.sqrt(squared_distances + exact))


def _winners(
    votes: np.ndarray, at_edge: np.ndarray, voters: np.ndarray, distances: np.ndarray
) -> np.ndarray:
    """The class with the most votes; of several, the one with the nearest neighbour."""
    winners = votes.argmax(axis=1)
    leading = votes == np.take_along_axis(votes, winners[:, None], axis=1)
    level = np.flatnonzero(_across(leading) > 1)
    nearest = at_edge[level]
    np.minimum.at(nearest, (np.arange(len(level))[:, None], voters[level]), distances[level])
    winners[level] = np.where(leading[level], nearest, np.inf).argmin(axis=1)
    return winners


def _by_class(values: np.ndarray, voters: np.ndarray, classes: int) -> np.ndarray:
    """For each query, the sum of its neighbours' values in each class."""
    cells = voters + classes * np.arange(len(voters))[:, None]
    return np.bincount(cells.ravel(), values.ravel(), classes * len(voters)).reshape(-1, classes)


def _across(counts: np.ndarray) -> np.ndarray:
    return np.einsum("ij->i", counts, dtype=np.float64)[:, None]  # quick for short rows

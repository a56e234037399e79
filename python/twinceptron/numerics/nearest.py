"""Finds each query's nearest rows exactly, by widening a fast search until it is proven right."""

from typing import NamedTuple

import numpy as np

from ..progress import Progress
from .blocks import each_block, rows_per_block
from .nearest_search import Search

SMALL_JOB = 200_000  # differences few enough that measuring them all beats any search


class Neighbours(NamedTuple):
    """For each query, its k nearest rows, the nearest first."""

    rows: np.ndarray
    squared_distances: np.ndarray
    runners_up: np.ndarray  # how many further rows are exactly as near as the last
    their_votes: np.ndarray  # the weight of those, by class


class Voters(NamedTuple):
    """The class and the weight of each row that is searched."""

    labels: np.ndarray
    classes: int
    row_weights: np.ndarray


def find(search: Search, voters: Voters, queries: np.ndarray, k: int) -> Neighbours:
    """The exact neighbours of each query."""
    small = len(queries) * search.x.size < SMALL_JOB
    search = search.suited_to(len(queries))
    count = len(search.x) if small else k + (1 if search.uses_tree else 3)
    return _find_among(search, voters, queries, k, count)


def _find_among(
    search: Search, voters: Voters, queries: np.ndarray, k: int, count: int
) -> Neighbours:
    """Rank `count` candidates a query, and try again with more where they prove too few."""
    labels, classes, row_weights = voters
    count = count if 4 * count < len(labels) else len(labels)
    propose = search.proposer(count, len(queries), careful=count >= 8 * (k + 1))

    def rank(block: slice) -> tuple[np.ndarray, ...]:
        rows, floor = propose(queries[block])
        rows, distances = _nearest_first(rows, search.squared_distances(queries[block], rows))
        query, place = np.nonzero(distances[:, k:] == distances[:, k - 1, None])
        level = rows[query, k + place]
        weights = row_weights[level] if len(row_weights) else None
        votes = np.bincount(query * classes + labels[level], weights, len(rows) * classes)
        runners_up = (
            np.bincount(query, minlength=len(rows))[:, None],
            votes.reshape(-1, classes) + 0.0,
        )
        proven = (distances[:, k - 1] < floor) | (count == len(labels))
        return rows[:, :k].copy(), distances[:, :k].copy(), *runners_up, proven

    size, parts = min(rows_per_block(4 * count), 640 if search.uses_tree else 128), []
    with Progress("rows", len(queries)) as progress:
        for part in each_block(rank, len(queries), size, uses_blas=not search.uses_tree):
            parts.append(part)
            progress.reach(min(len(parts) * size, len(queries)))
    *found, proven = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
    if not proven.all():
        # Many ties mean many repeated rows, so each distinct query is asked only once.
        distinct, copies = np.unique(queries[~proven], axis=0, return_inverse=True)
        wider = _find_among(search, voters, distinct, k, 8 * count)
        for whole, piece in zip(found, wider, strict=True):
            whole[~proven] = piece[copies.ravel()]
    return Neighbours(*found)


def _nearest_first(rows: np.ndarray, distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Equally near rows go by position. That sort is slower, so only queries with ties get it."""
    ranking = distances.argsort() + np.arange(0, rows.size, rows.shape[1])[:, None]
    rows, distances = rows.take(ranking), distances.take(ranking)
    tied = np.flatnonzero((distances[:, 1:] == distances[:, :-1]).any(axis=1))
    rows[tied] = np.take_along_axis(rows[tied], np.lexsort((rows[tied], distances[tied])), axis=1)
    return rows, distances

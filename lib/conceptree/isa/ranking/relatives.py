"""Gather values over the relatives and the neighbours of candidates, for a batch of queries."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from conceptree.isa.vectors.base import Floats, Ints

_VOTERS = 30
"""The nearest neighbours of a query, which vote for their branches."""


class Relatives:
    """What is linked to each candidate of a batch: its children, its ancestors or its examples."""

    def __init__(self, links: sparse.csr_array, candidates: Ints) -> None:
        found, self._shape = links[candidates.ravel()], candidates.shape
        self._owners = np.arange(candidates.size).repeat(np.diff(found.indptr))
        self._cells = self._owners // candidates.shape[1], found.indices
        self.counts = np.diff(found.indptr).reshape(self._shape)

    def sum(self, values: Any) -> Floats:
        """Add up their values, given a row for each query and a column for each relative."""
        sums = np.bincount(self._owners, values[self._cells], self.counts.size)
        return np.asarray(sums, float).reshape(self._shape)

    def mean(self, values: Any) -> Floats:
        return self.sum(values) / self.counts.clip(min=1)

    def max(self, values: Floats) -> Floats:
        result = np.zeros(self.counts.size, np.float32)
        np.maximum.at(result, self._owners, values[self._cells])
        return result.reshape(self._shape)


class Family(NamedTuple):
    """A batch's candidates, with their parents, their nearest ancestors and their children."""

    chosen: Ints
    up: Relatives
    above: Relatives
    down: Relatives


def link_matrix(pairs: Ints, rows: int, columns: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pairs), np.float32), tuple(pairs.T)), (rows, columns))


def top(values: Floats, count: int) -> Ints:
    """For each row, the columns of its highest values, best first."""
    count = min(count, values.shape[1])
    best = np.argpartition(values, -count, axis=1)[:, -count:]
    order = np.argsort(-np.take_along_axis(values, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def votes_of(cosines: Floats) -> tuple[Ints, sparse.csr_array]:
    """Each query's neighbours, and the one vote that they share by their squared cosines."""
    near = top(cosines, _VOTERS)
    weights = np.take_along_axis(cosines, near, axis=1).clip(min=0) ** 2
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    starts = np.arange(len(near) + 1) * near.shape[1]
    return near, sparse.csr_array((weights.ravel(), near.flatten(), starts), shape=cosines.shape)

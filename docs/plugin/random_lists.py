"""Approximate kNN: each point joins the list of its nearest random centre."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class RandomLists:
    def __init__(self, metric: str, lists: int = 256) -> None:
        if metric != "euclidean":
            raise NotImplementedError("random-lists takes l2")
        self.lists = lists

    def fit(self, data: Array) -> None:
        self.max_effort = min(self.lists, len(data))
        self.centres = np.random.default_rng(1).choice(data, self.max_effort, replace=False)
        self.centre_norms = np.square(self.centres).sum(axis=1)
        nearest = (self.centre_norms - 2 * data @ self.centres.T).argmin(axis=1)
        self.ids = [np.flatnonzero(nearest == centre) for centre in range(self.max_effort)]
        self.points = [data[ids] for ids in self.ids]
        self.norms = [np.square(points).sum(axis=1) for points in self.points]

    def set_query_arguments(self, probes: int = 8) -> None:
        self.probes = probes

    def query(self, query: Array, k: int) -> Array:
        probed = np.argsort(self.centre_norms - 2 * (self.centres @ query))[: self.probes]
        ids = np.concatenate([self.ids[each] for each in probed])
        scores = [self.norms[each] - 2 * (self.points[each] @ query) for each in probed]
        return np.asarray(ids[np.argsort(np.concatenate(scores))[:k]])

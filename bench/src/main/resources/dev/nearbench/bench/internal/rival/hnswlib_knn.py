"""hnswlib's graph, called as its README shows."""

from importlib.metadata import version

import hnswlib
import numpy as np
from nearbench_protocol import Array

SPACES = {"euclidean": "l2", "angular": "cosine", "ip": "ip"}


class Hnsw:
    name = "hnswlib"
    library = f"hnswlib {version('hnswlib')}"

    def __init__(self, metric: str, dim: int, threads: int, M: int, ef_construction: int) -> None:
        self.index = hnswlib.Index(space=SPACES[metric], dim=dim)
        self.index.set_num_threads(threads)
        self.settings = {"M": M, "ef_construction": ef_construction}

    def fit(self, data: Array) -> None:
        self.index.init_index(max_elements=len(data), **self.settings)
        self.index.add_items(data)

    def set_query_arguments(self, ef: int) -> None:
        self.index.set_ef(ef)

    def batch_query(self, queries: Array, k: int) -> Array:
        return np.asarray(self.index.knn_query(queries, k)[0])

    def get_memory_usage(self) -> float:
        return float(self.index.index_file_size() / 1024) if self.index.element_count else 0

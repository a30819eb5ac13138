"""kNN in SciPy's cKDTree, with its default settings."""

import numpy as np
import scipy
from nearbench_protocol import Array
from scipy.spatial import cKDTree


class KdTree:
    name = "scipy-kdtree"
    library = f"SciPy {scipy.__version__}"

    def __init__(self, _metric: str, threads: int) -> None:
        self.threads = threads

    def fit(self, data: Array) -> None:
        self.tree = cKDTree(data)

    def batch_query(self, queries: Array, k: int) -> Array:
        return np.asarray(self.tree.query(queries, k, workers=self.threads)[1].reshape(-1, k))

"""kNN by scikit-learn's brute force. The harness sets its threads through the environment."""

import numpy as np
import sklearn
from nearbench_protocol import Array
from sklearn.neighbors import NearestNeighbors


class BruteForce:
    name = "sklearn-brute"
    library = f"scikit-learn {sklearn.__version__}"

    def __init__(self, metric: str) -> None:
        self.index = NearestNeighbors(algorithm="brute", metric=metric)

    def fit(self, data: Array) -> None:
        self.index.fit(data)

    def batch_query(self, queries: Array, k: int) -> Array:
        return np.asarray(self.index.kneighbors(queries, k)[1])

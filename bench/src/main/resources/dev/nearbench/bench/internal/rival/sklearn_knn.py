"""kNN by scikit-learn's brute force. The harness sets its threads through the environment."""

import numpy as np
from protocol import Array, Cell, Stopwatch, serve
from sklearn.neighbors import NearestNeighbors


def search(cell: Cell, _resident: bool, watch: Stopwatch) -> list[Array]:
    data, queries = cell.points()
    with watch.time("build"):
        index = NearestNeighbors(algorithm="brute").fit(data)
    with watch.time("query"):
        _, ids = index.kneighbors(queries, cell.k)
    return [ids.astype(np.int32)]


if __name__ == "__main__":
    serve(search)

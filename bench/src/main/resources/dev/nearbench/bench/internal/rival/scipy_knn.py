"""kNN in SciPy's cKDTree, with its default settings."""

import numpy as np
from protocol import Array, Cell, Stopwatch, serve
from scipy.spatial import cKDTree


def search(cell: Cell, _resident: bool, watch: Stopwatch) -> list[Array]:
    data, queries = cell.points()
    with watch.time("build"):
        tree = cKDTree(data)
    with watch.time("query"):
        _, ids = tree.query(queries, cell.k, workers=cell.threads)
    return [ids.astype(np.int32)]


if __name__ == "__main__":
    serve(search)

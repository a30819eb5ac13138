"""kNN in CuPy's k-d tree, which is built and searched on the GPU."""

import cupy
import numpy as np
from cupyx.scipy.spatial import KDTree
from nearbench_protocol import Array


class KdTree:
    name = "cupy-kdtree"
    library = f"CuPy {cupy.__version__}"
    backends = ("cuda",)

    def __init__(self, _metric: str, device: int) -> None:
        self.device = cupy.cuda.Device(device)
        self.device.use()
        self.device.synchronize()

    def to_device(self, points: Array) -> cupy.ndarray:
        placed = cupy.asarray(points)
        self.device.synchronize()
        return placed

    def fit(self, data: Array | cupy.ndarray) -> None:
        self.tree = KDTree(cupy.asarray(data))
        self.device.synchronize()

    def batch_query(self, queries: Array | cupy.ndarray, k: int) -> None:
        self.found = [part.reshape(-1, k) for part in self.tree.query(cupy.asarray(queries), k)]
        self.device.synchronize()

    def get_batch_results(self) -> Array:
        _, ids = (part.get() for part in self.found)
        return np.asarray(ids)

    def get_memory_usage(self) -> float:
        return float(cupy.get_default_memory_pool().used_bytes()) / 1024

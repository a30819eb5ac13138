"""FAISS's indexes for the CPU, with the settings that its guidelines give."""

import math

import faiss
import numpy as np
from nearbench_protocol import Array

# With fewer training points than this for each list, FAISS warns that its k-means is poor.
MIN_POINTS_PER_LIST = 39


class Faiss:
    library = f"FAISS {faiss.__version__} ({faiss.get_compile_options().strip()})"
    lacks_simd = not any(name in faiss.get_compile_options() for name in ("AVX", "NEON", "SVE"))

    def __init__(self, metric: str) -> None:
        self.metric = faiss.METRIC_L2 if metric == "euclidean" else faiss.METRIC_INNER_PRODUCT
        self.normalises = metric == "angular"
        self.index: faiss.Index = None

    def create(self, rows: int, dim: int) -> faiss.Index:
        raise NotImplementedError

    def prepared(self, points: Array) -> Array:
        if self.normalises:
            points = points.copy()
            faiss.normalize_L2(points)
        return points

    def fit(self, data: Array) -> None:
        points = self.prepared(data)
        self.index = self.create(*points.shape)
        self.index.train(points)
        self.index.add(points)

    def batch_query(self, queries: Array, k: int) -> Array:
        return np.asarray(self.index.search(self.prepared(queries), k)[1])

    def get_memory_usage(self) -> float:
        return float(faiss.serialize_index(self.index).nbytes / 1024) if self.index else 0


class Flat(Faiss):
    name = "faiss-flat"

    def create(self, rows: int, dim: int) -> faiss.Index:
        return faiss.IndexFlat(dim, self.metric)


class Hnsw(Faiss):
    name = "faiss-hnsw"

    def __init__(self, metric: str, M: int, ef_construction: int) -> None:
        super().__init__(metric)
        self.degree = M
        self.ef_construction = ef_construction

    def create(self, rows: int, dim: int) -> faiss.Index:
        index = faiss.IndexHNSWFlat(dim, self.degree, self.metric)
        index.hnsw.efConstruction = self.ef_construction
        return index

    def set_query_arguments(self, ef: int) -> None:
        self.index.hnsw.efSearch = ef


class InvertedFile(Faiss):
    def __init__(self, metric: str, nlist: int | str) -> None:
        super().__init__(metric)
        self.nlist = nlist

    def create_lists(self, rows: int, dim: int, codes: str) -> faiss.Index:
        automatic = max(1, min(round(4 * math.sqrt(rows)), rows // MIN_POINTS_PER_LIST))
        self.max_effort = automatic if self.nlist == "auto" else self.nlist
        return faiss.index_factory(dim, f"IVF{self.max_effort},{codes}", self.metric)


class IvfFlat(InvertedFile):
    name = "faiss-ivf"

    def create(self, rows: int, dim: int) -> faiss.Index:
        return self.create_lists(rows, dim, "Flat")

    def set_query_arguments(self, nprobe: int) -> None:
        self.index.nprobe = nprobe


class IvfPq(InvertedFile):
    name = "faiss-ivfpq"

    def __init__(self, metric: str, nlist: int | str, subvectors: int | str) -> None:
        super().__init__(metric, nlist)
        self.subvectors = subvectors

    def create(self, rows: int, dim: int) -> faiss.Index:
        # Four bits for every two axes. The subvectors must divide the dimension.
        automatic = dim // 2 if dim % 2 == 0 else dim
        count = automatic if self.subvectors == "auto" else self.subvectors
        return self.create_lists(rows, dim, f"PQ{count}x4fs,RFlat")

    def set_query_arguments(self, nprobe: int, k_factor: float) -> None:
        faiss.extract_index_ivf(self.index).nprobe = nprobe
        self.index.k_factor = k_factor

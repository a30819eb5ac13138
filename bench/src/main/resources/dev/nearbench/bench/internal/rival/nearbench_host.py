"""Builds and searches with a class of ann-benchmarks' shape, and times its calls."""

import contextlib
import gc
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nearbench_classes
import numpy as np
from nearbench_protocol import Request, timed
from numpy.typing import NDArray

MISSING = -1


def read_points(path: str, dim: int) -> NDArray[np.float32]:
    return np.fromfile(path, "<f4").reshape(-1, dim)


def limit_cores(threads: int) -> None:
    """Holds a library that sizes its own pool of threads to the cell's share of the machine."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-threads:])


def memory_bytes(index: object) -> float:
    """Returns what the class reports, or else the process's resident set where Linux tells it."""
    gc.collect()
    if hasattr(index, "get_memory_usage"):
        return 1024 * float(index.get_memory_usage() or 0)
    statm = Path("/proc/self/statm")
    pages = int(statm.read_text().split()[1]) if statm.exists() else 0
    return pages and pages * os.sysconf("SC_PAGE_SIZE")


def store(found: Sequence[Any], rows: NDArray[np.int64]) -> None:
    """Copies the ids of some queries, and leaves the rest of a short row as it is."""
    if len(found) != len(rows):
        raise ValueError(f"it returned {len(found)} rows of ids for {len(rows)} queries")
    for ids, row in zip(found, rows, strict=True):
        values = np.asarray(ids)
        if values.ndim != 1 or len(values) > len(row) or np.any(values % 1):
            raise ValueError(f"a query must give at most {len(row)} ids, not {values!r:.80}")
        row[: len(values)] = values


class Host:
    def __init__(self, file_or_module: str) -> None:
        self.file_or_module = file_or_module
        self.methods: dict[str, nearbench_classes.Method] = {}
        self.built = Request()
        self.index: Any = None

    def answer(self, command: str, request: Request) -> Iterator[str]:
        if command == "build":
            limit_cores(request.number("threads"))
        if not self.methods:
            found = nearbench_classes.methods(self.file_or_module)
            self.methods = {method.name: method for method in found}
        if command == "describe":
            for method in self.methods.values():
                yield from method.describe()
        else:
            yield from self.build(request) if command == "build" else self.search(request)

    def close(self) -> None:
        if hasattr(self.index, "done"):
            self.index.done()
        self.index = None

    def build(self, request: Request) -> Iterator[str]:
        self.close()
        self.built = request
        method = self.methods[request.settings["method"]]
        self.index = method.create(request.settings, request.parameters)
        before = 0.0
        # A class may report the size of an index that it does not have yet.
        with contextlib.suppress(AttributeError, TypeError):
            before = memory_bytes(self.index)
        data = read_points(request.settings["data"], request.number("dim"))
        if request.is_resident():
            data = self.index.to_device(data)
        yield f"ms {timed(self.index.fit, data)[1]}"
        # The points count towards the index only if it keeps them.
        del data
        if (grown := memory_bytes(self.index) - before) > 0:
            yield f"bytes {round(grown)}"
        if hasattr(self.index, "max_effort"):
            yield f"max-effort {self.index.max_effort}"

    def search(self, request: Request) -> Iterator[str]:
        if parameters := self.methods[self.built.settings["method"]].search_parameters():
            values = nearbench_classes.arguments(parameters, request.parameters)
            self.index.set_query_arguments(**values)
        queries = read_points(request.settings["queries"], self.built.number("dim"))
        size = request.number("batch")
        ids = np.full((len(queries), request.number("k")), MISSING, np.int64)
        batches = [
            self.search_batch(queries[first : first + size], ids.shape[1], request.is_resident())
            for first in range(0, len(queries), size)
        ]
        for number, (found, ms) in enumerate(batches):
            rows = ids[number * size : (number + 1) * size]
            if getattr(found, "shape", None) == rows.shape and found.dtype.kind in "iu":
                rows[:] = found
            else:
                store(found, rows)
            yield f"ms {ms}"
        # An id beyond int32 stays outside the data, and does not wrap into it.
        ids.clip(-(2**31), 2**31 - 1).astype("<i4").tofile(request.settings["ids"])

    def search_batch(
        self, queries: NDArray[np.float32], k: int, resident: bool
    ) -> tuple[Any, float]:
        """Returns each query's ids, copied in case the class reuses its arrays, and the time."""
        index = self.index
        takes_one = hasattr(index, "query") or hasattr(index, "run_prepared_query")
        takes_many = hasattr(index, "batch_query") or hasattr(index, "run_batch_query")
        if not resident and takes_one and (len(queries) == 1 or not takes_many):
            answers = [self.search_one(query, k) for query in queries]
            return [ids for ids, _ in answers], sum(ms for _, ms in answers)
        if hasattr(index, "run_batch_query"):
            index.prepare_batch_query(queries, k)
            found, ms = timed(index.run_batch_query)
        else:
            placed = index.to_device(queries) if resident else queries
            found, ms = timed(index.batch_query, placed, k)
        if hasattr(index, "get_batch_results"):
            found, fetch_ms = timed(index.get_batch_results)
            # On a device, fetching the result is a transfer.
            ms += fetch_ms if hasattr(index, "to_device") and not resident else 0
        return found.copy() if isinstance(found, np.ndarray) else [list(row) for row in found], ms

    def search_one(self, query: NDArray[np.float32], k: int) -> tuple[list[Any], float]:
        if hasattr(self.index, "run_prepared_query"):
            self.index.prepare_query(query, k)
            ms = timed(self.index.run_prepared_query)[1]
            return list(self.index.get_prepared_query_results()), ms
        found, ms = timed(self.index.query, query, k)
        return list(found), ms

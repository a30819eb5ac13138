"""A rival's side of its talk with the harness, over standard input and output.

The harness sends a line of JSON and the bytes of the arrays that it lists. Then each line is
"call SCOPE", answered by a length and JSON of the phases' milliseconds, or "fetch SCOPE", answered
by the bytes of that scope's last output.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
TYPES = {"int": "=i4", "long": "=i8", "float": "=f4"}


@dataclass(frozen=True)
class Cell:
    """What to do. The arrays are data and queries, or keys and any values."""

    algorithm: str
    dim: int
    k: int
    threads: int
    device: int
    arrays: list[Array]

    def points(self) -> list[Array]:
        return [array.reshape(-1, self.dim) for array in self.arrays]


class Stopwatch:
    """Adds up the milliseconds of each phase of one call."""

    def __init__(self) -> None:
        self.phases: dict[str, float] = {}

    @contextmanager
    def time(self, phase: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.phases[phase] = self.phases.get(phase, 0) + 1e3 * (time.perf_counter() - start)


def serve(call: Callable[[Cell, bool, Stopwatch], list[Array]]) -> None:
    """Serves a function that does a cell's work once, resident or not, and returns its output."""
    requests = sys.stdin.buffer
    replies = os.fdopen(os.dup(1), "wb")
    # What a library prints must not reach the harness as a reply.
    os.dup2(2, 1)
    settings = json.loads(requests.readline())
    settings["arrays"] = [
        np.frombuffer(requests.read(length * np.dtype(TYPES[kind]).itemsize), TYPES[kind]).copy()
        for kind, length in settings["arrays"]
    ]
    cell = Cell(**settings)
    outputs: dict[bytes, list[Array]] = {}
    for line in requests:
        verb, scope = line.split()
        if verb == b"call":
            watch = Stopwatch()
            outputs[scope] = call(cell, scope == b"resident", watch)
            reply = json.dumps(watch.phases).encode()
            replies.write(len(reply).to_bytes(4, "little") + reply)
        else:
            replies.writelines(array.tobytes() for array in outputs[scope])
        replies.flush()

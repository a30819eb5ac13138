"""CUB's sorts, from cub_sort.cu, which nvcc compiles once for each kind of cell."""

import ctypes
import hashlib
import os
import pkgutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from nearbench_protocol import Request, timed
from numpy.typing import NDArray

# The C++ and NumPy types of each kind of key.
KEYS = {"int": ("int", "<i4"), "long": ("int64_t", "<i8"), "float": ("float", "<f4")}


@cache
def library(key: str, paired: bool, radix: bool) -> ctypes.CDLL:
    source = pkgutil.get_data("nearbench_protocol", "cub_sort.cu") or b""
    command = ["nvcc", "-O3", "-std=c++17", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
    command += [f"-DSORT_KEY={key}", f"-DSORT_PAIRED={paired:d}", f"-DSORT_RADIX={radix:d}"]
    tools = subprocess.check_output(["nvcc", "--version"])
    cards = subprocess.check_output(["nvidia-smi", "--query-gpu=name", "--format=csv"])
    digest = hashlib.sha256(source + tools + cards + " ".join(command).encode()).hexdigest()
    folder = Path(os.environ.get("NEARBENCH_CACHE", Path.home() / ".cache" / "nearbench"))
    folder.mkdir(parents=True, exist_ok=True)
    built = folder / f"cub-{digest}.so"
    if not built.exists():
        with tempfile.TemporaryDirectory(dir=folder) as work:
            Path(work, "sort.cu").write_bytes(source)
            subprocess.run([*command, "sort.cu", "-o", "sort.so"], cwd=work, check=True)
            Path(work, "sort.so").replace(built)
    return ctypes.CDLL(str(built))


def check(status: int) -> None:
    if status:
        raise RuntimeError(f"CUDA failed with error {status}")


class Sorter:
    """Loads the files "keys" and any "values", sorts copies, and saves a scope's last output."""

    def __init__(self) -> None:
        self.loaded = Request()
        self.inputs: dict[Path, NDArray[Any]] = {}
        self.outputs: dict[bool, list[NDArray[Any]]] = {}

    def answer(self, command: str, request: Request) -> Iterator[str]:
        if command == "describe":
            tools = subprocess.check_output(["nvcc", "--version"], text=True)
            release = tools.partition("release ")[2].partition(",")[0]
            for name in ("cub-radix-sort", "cub-merge-sort"):
                yield from (f"name {name}", f"library CUB of CUDA {release}")
        elif command == "load":
            self.loaded = request
            folder = Path(request.settings["folder"])
            types = {folder / "keys": KEYS[request.settings["type"]][1], folder / "values": "<i4"}
            self.inputs = {
                file: np.fromfile(file, kind) for file, kind in types.items() if file.exists()
            }
        elif command == "sort":
            yield f"ms {self.sort(request.is_resident())}"
        else:
            for file, array in zip(self.inputs, self.outputs[request.is_resident()], strict=True):
                array.tofile(file)

    def close(self) -> None:
        self.outputs.clear()

    def sort(self, resident: bool) -> float:
        arrays = self.outputs[resident] = [array.copy() for array in self.inputs.values()]
        keys, values = arrays[0], arrays[-1]
        settings = self.loaded.settings
        cub = library(KEYS[settings["type"]][0], len(arrays) > 1, "radix" in settings["method"])
        pointers = ctypes.c_void_p(keys.ctypes.data), ctypes.c_void_p(values.ctypes.data)
        check(cub.prepare(self.loaded.number("device"), len(keys)))
        steps = [timed(cub.upload, *pointers), timed(cub.sort_keys), timed(cub.download, *pointers)]
        for status, _ in steps:
            check(status)
        return steps[1][1] if resident else sum(ms for _, ms in steps)

"""CUB's sorts, from cub_sort.cu, which nvcc compiles once for each kind of cell."""

import ctypes
import hashlib
import os
import pkgutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from protocol import Array, Cell, Stopwatch, serve

KEYS = {"int32": "int", "int64": "int64_t", "float32": "float"}


@cache
def library(key: str, paired: bool, radix: bool) -> ctypes.CDLL:
    source = pkgutil.get_data("protocol", "cub_sort.cu") or b""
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


def sort(cell: Cell, resident: bool, watch: Stopwatch) -> list[Array]:
    arrays = [array.copy() for array in cell.arrays]
    keys, values = arrays[0], arrays[-1]
    cub = library(KEYS[keys.dtype.name], len(arrays) > 1, "radix" in cell.algorithm)
    pointers = ctypes.c_void_p(keys.ctypes.data), ctypes.c_void_p(values.ctypes.data)
    copies = Stopwatch() if resident else watch
    check(cub.prepare(cell.device, len(keys)))
    with copies.time("total"):
        check(cub.upload(*pointers))
    with watch.time("total"):
        check(cub.sort_keys())
    with copies.time("total"):
        check(cub.download(*pointers))
    return arrays


if __name__ == "__main__":
    serve(sort)

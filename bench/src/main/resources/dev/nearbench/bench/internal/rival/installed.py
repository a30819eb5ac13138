"""Exits with 0 if NumPy and the named library or program are installed."""

import shutil
import sys
from importlib.util import find_spec

if __name__ == "__main__":
    name = sys.argv[1]
    found = shutil.which(name) if name == "nvcc" else find_spec(name)
    sys.exit(0 if found and find_spec("numpy") else 1)

"""Writes the files beside it, with NumPy and h5py. Each holds the points of POINTS."""

import h5py
import numpy as np

POINTS = np.arange(12).reshape(3, 4) ** 2 % 23

if __name__ == "__main__":
    for kind in ["f2", "f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]:
        np.save(f"good-{kind}.npy", POINTS.astype(kind))
    np.save("good-big-endian.npy", POINTS.astype(">f8"))
    np.save("good-fortran.npy", np.asfortranarray(POINTS.reshape(3, 2, 2).astype("f4")))
    with open("good-version-2.npy", "wb") as file:
        np.lib.format.write_array(file, POINTS.astype("f4"), version=(2, 0))
    np.savetxt("good.txt.gz", POINTS, header="a b c d")
    for name, kind in [("fvecs", "<f4"), ("ivecs", "<i4"), ("bvecs", "u1")]:
        lengths = np.full((3, 1), 4, "<i4").view(kind)
        np.hstack([lengths, POINTS.astype(kind)]).tofile(f"good.{name}")
    for name, kind in [("fbin", "<f4"), ("u8bin", "u1"), ("i8bin", "i1")]:
        shape = np.array(POINTS.shape, "<i4").view(kind)
        np.concatenate([shape, POINTS.astype(kind).ravel()]).tofile(f"good.{name}")
    for name, kind, packing in [("good.hdf5", "f4", None), ("good-packed.h5", "f8", "gzip")]:
        with h5py.File(name, "w") as hdf:
            hdf.attrs["distance"] = "angular"
            hdf.create_dataset("train", data=POINTS.astype(kind), compression=packing)
            hdf["test"] = 10 * POINTS[[2, 0]].astype(kind)
            hdf["neighbors"] = np.array([[2], [0]])
    np.save("bad-complex.npy", POINTS.astype("c8"))
    np.save("bad-text.npy", np.array([["a", "b"]]))
    np.save("bad-records.npy", np.zeros(3, [("x", "f4"), ("y", "f4")]))
    np.save("bad-objects.npy", np.array([[1, None]]))

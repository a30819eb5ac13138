"""Writes the files beside it, with NumPy, h5py, pandas, PyArrow, DuckDB, and laspy with lazrs.

Each good file holds the points of POINTS. Those in the folders hold rows of values().
parquet/emb-spark.parquet is emb-none.parquet as Spark 4.3 saves it with the options
compression=lz4 and parquet.writer.version=v2.
"""

import datetime
import decimal
import gzip
from pathlib import Path

import duckdb
import h5py
import laspy
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

POINTS = np.arange(12).reshape(3, 4) ** 2 % 23


def values(rows: int, dim: int) -> np.ndarray:
    """Eighths that float16 holds exactly. Fixtures.values computes the same."""
    row, column = np.indices((rows, dim))
    return (row * row * 31 + row * column * 17 + column * 101) % 1009 / 8 - 50


def write_good_and_bad() -> None:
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
    for name, kind in {
        "fbin": "<f4",
        "f16bin": "<f2",
        "ibin": "<i4",
        "u8bin": "u1",
        "i8bin": "i1",
    }.items():
        shape = np.array(POINTS.shape, "<i4").view(kind)
        np.concatenate([shape, POINTS.astype(kind).ravel()]).tofile(f"good.{name}")
    for name, kind, packing in [("good.hdf5", "f4", None), ("good-packed.h5", "f8", "gzip")]:
        with h5py.File(name, "w") as hdf:
            hdf.attrs["distance"] = "angular"
            hdf.create_dataset("train", data=POINTS.astype(kind), compression=packing)
            hdf["test"] = 10 * POINTS[[2, 0]].astype(kind)
            hdf["neighbors"] = np.array([[2], [0]])
    images = b"\0\0\x08\3" + np.array([3, 2, 2], ">i4").tobytes() + POINTS.astype("u1").tobytes()
    Path("good-images-idx3-ubyte").write_bytes(images)
    Path("good-images.idx3-ubyte.gz").write_bytes(gzip.compress(images, mtime=0))
    matrix = b"\0\0\x0e\2" + np.array([3, 4], ">i4").tobytes() + POINTS.astype(">f8").tobytes()
    Path("good.idx").write_bytes(matrix)
    np.savez("good.npz", POINTS.astype("f4"))
    np.savez_compressed("good-packed.npz", X=np.asfortranarray(POINTS), y=[1, 0, 1], seed=7)
    np.save("good-records.npy", np.rec.fromarrays(POINTS.T, formats="f4,>f8,u1,i2"))
    pd.DataFrame(POINTS, columns=list("abcd")).to_parquet("good.parquet")
    np.save("bad-complex.npy", POINTS.astype("c8"))
    np.save("bad-text.npy", np.array([["a", "b"]]))
    np.save("bad-nested.npy", np.zeros(3, [("at", [("x", "f4"), ("y", "f4")])]))
    np.save("bad-objects.npy", np.array([[1, None]]))


def write_arrays() -> None:
    x, y, z = values(5, 3).T
    names = ["Köln", "007", "", "a,b", "007"]
    fields = [("name", "U6"), ("x", ">f8"), ("y", "f4"), ("z", "f2"), ("seen", "M8[s]")]
    sites = np.zeros(5, np.dtype([*fields, ("serial", "u8"), ("tag", "S3")], align=True))
    sites["name"], sites["x"], sites["y"], sites["z"] = names, x, y, z
    sites["serial"], sites["tag"] = 2**64 - 1, b"ab"
    np.save("arrays/sites.npy", sites)
    bodies = np.zeros(5, [("mass", "f4"), ("pos", "f4", (3,)), ("vel", "f8", (3,))])
    bodies["pos"], bodies["vel"] = values(5, 3), -values(5, 3)
    np.save("arrays/bodies.npy", bodies)
    np.savez("arrays/mesh.npz", mesh=np.ones((8, 3), int), points=sites)
    np.savez("arrays/axes.npz", x=x, y=y, z=z, name=names)
    np.savez("arrays/posed.npz", x=x, y=y, z=z, pose=np.eye(4))
    np.savez("arrays/split.npz", train=values(5, 3), test=-values(2, 3))
    np.savez("arrays/two.npz", a=values(5, 3), b=-values(5, 3), name=names, extra={"pickled": 1})


def write_parquet() -> None:
    points = values(40, 6)
    names = [None if row == 3 else f"städt {row % 7}" for row in range(40)]

    def write(name: str, columns: dict, **options: object) -> None:
        pq.write_table(pa.table(columns), f"parquet/{name}.parquet", store_schema=False, **options)

    def embeddings(name: str, kind: str = "f4", **options: object) -> None:
        vectors = pa.FixedSizeListArray.from_arrays(points.astype(kind).ravel(), 6)
        write(f"emb-{name}", {"score": points[:, 0], "name": names, "emb": vectors}, **options)

    for codec in ["none", "snappy", "gzip", "zstd", "lz4"]:
        embeddings(codec, compression=codec)
    embeddings("v2", "f8", data_page_version="2.0", row_group_size=17, write_page_checksum=True)
    embeddings("pages", "f2", data_page_size=64, write_batch_size=8, use_dictionary=False)
    for name, text in [("split", "DELTA_BYTE_ARRAY"), ("lengths", "DELTA_LENGTH_BYTE_ARRAY")]:
        encodings = {"emb.list.element": "BYTE_STREAM_SPLIT", "name": text}
        embeddings(name, use_dictionary=False, column_encoding=encodings, compression="none")
    duckdb.sql("copy (from 'parquet/emb-none.parquet') to 'parquet/emb-duckdb.parquet'")

    x, y, z = values(300, 3).T
    columns = {
        "day": [datetime.date(2024, 5, 1)] * 300,
        "a": [decimal.Decimal(value) for value in x],
        "b": (y * 8).astype("i2"),
        "c": (z * 2**43).astype("i8"),
        "kept": x > 0,
    }
    write("types", columns, use_dictionary=False, column_encoding={"c": "DELTA_BINARY_PACKED"})
    frame = pd.DataFrame({"site": range(9, 0, -2), "p": x[:5] * 2, "a": x[:5], "b": y[:5]})
    frame.set_index(["site", "p"]).to_parquet("parquet/indexed.parquet")
    rows = points[:3, :2].tolist()
    write("both", {"x": x[:3], "y": y[:3], "emb": rows, "tokens": [[1], [2, 3], []]})
    write("ragged", {"score": x[:3], "emb": [[1.0, 2.0], [3.0, 4.0, 5.0], [6.0]]})
    write("null-list", {"score": x[:3], "emb": [[1.0, 2.0], [3.0, 4.0], None]})
    write("null", {"a": [1.0, None], "b": [1.0, 2.0]})
    write("brotli", {"a": x[:3]}, compression="brotli")
    sparse = {"type": 0, "size": 9, "indices": [4], "values": [1.0]}
    write("sparse", {"features": [sparse, sparse]})
    geo = pa.table({"people": [3, 4], "geometry": [b"", b""]}, metadata={"geo": "{}"})
    pq.write_table(geo, "parquet/geo.parquet")


def write_las() -> None:
    for version, point_format in [("1.2", 3), ("1.4", 8)]:
        header = laspy.LasHeader(version=version, point_format=point_format)
        header.scales, header.offsets = [0.001, 0.001, 0.01], [500_000, 5_400_000, -10]
        header.add_extra_dim(laspy.ExtraBytesParams("height", "u2"))
        cloud = laspy.LasData(header)
        cloud.X, cloud.Y, cloud.Z = (values(40, 3) * 8).astype("i4").T
        cloud.intensity = cloud.red = cloud.height = np.arange(40)
        if version == "1.4":
            cloud.evlrs = laspy.vlrs.vlrlist.VLRList([laspy.VLR("after", 1, "", bytes(99))])
        for suffix in ["las", "laz"]:
            cloud.write(f"las/{version}.{suffix}")


if __name__ == "__main__":
    for folder in ["arrays", "parquet", "las"]:
        Path(folder).mkdir(exist_ok=True)
    write_good_and_bad()
    write_arrays()
    write_parquet()
    write_las()

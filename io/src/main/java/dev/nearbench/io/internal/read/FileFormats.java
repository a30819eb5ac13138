package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.nio.file.Path;

/** The table from a file's name to its reader. */
public final class FileFormats {
  /** What {@code --help} says of a file. */
  public static final String SUMMARY =
      "Delimited text (or .gz), npy, fvecs, bvecs, ivecs, fbin, u8bin, HDF5, PLY or PCD.";

  @FunctionalInterface
  interface Format {
    Coordinates read(ReadContext context) throws IOException;
  }

  private FileFormats() {}

  /** Returns a file's reader, which in HDF5 takes the named dataset. */
  static Format of(Path file, String dataset) {
    return switch (PointFile.suffix(file)) {
      case "ply" -> PlyFile::read;
      case "pcd" -> PcdFile::read;
      case "npy" -> NpyFile::read;
      case "hdf5", "h5" -> context -> Hdf5File.read(context, dataset);
      case "fvecs" -> context -> VectorFiles.vecs(context, NumberType.FLOAT32);
      case "ivecs" -> context -> VectorFiles.vecs(context, NumberType.INT32);
      case "bvecs" -> context -> VectorFiles.vecs(context, NumberType.UINT8);
      case "fbin" -> context -> VectorFiles.bin(context, NumberType.FLOAT32);
      case "u8bin" -> context -> VectorFiles.bin(context, NumberType.UINT8);
      case "i8bin" -> context -> VectorFiles.bin(context, NumberType.INT8);
      case "nbi" ->
          throw new IllegalArgumentException(
              file + " is a saved index, which only 'knn' opens, as its DATA");
      case "gz" -> {
        if (file.toString().matches("(?i).*\\.(ply|pcd|npy|hdf5|h5|[fib]vecs|(f|u8|i8)bin)\\.gz")) {
          throw new IllegalArgumentException(file + ": only text is read gzipped; unpack it");
        }
        yield TextFile::read;
      }
      default -> TextFile::read;
    };
  }
}

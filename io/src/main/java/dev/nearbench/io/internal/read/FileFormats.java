package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The table from a file's name to its reader, or to the way to convert it. */
public final class FileFormats {
  /** What {@code --help} says of a file. */
  public static final String SUMMARY =
      "Text (a table, word vectors, XYZ, PTS, OBJ, OFF or ARFF; also .gz, or - for standard input), npy, npz, Parquet, HDF5, fvecs and the like, IDX, PLY, PCD, LAS, LAZ or KITTI's bin.";

  /** As in {@code train-images-idx3-ubyte}, {@code t10k-images.idx3-ubyte} and {@code a.idx}. */
  private static final Pattern IDX =
      Pattern.compile(".*[-._]idx(\\d[-._](u?byte|short|int|float|double))?(\\.gz)?");

  @FunctionalInterface
  interface Format {
    Coordinates read(ReadContext context) throws IOException;
  }

  private FileFormats() {}

  /** Returns a file's reader, which in HDF5 and npz takes the named dataset. */
  static Format of(Path file, String dataset) {
    if (PointFile.isIndex(file)) {
      throw new IllegalArgumentException(
          file + " is a saved index, which only 'knn' opens, as its DATA");
    }
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (IDX.matcher(name).matches()) {
      return IdxFile::read;
    }
    // pandas suggests this name for Parquet whose pages are gzipped.
    String suffix =
        name.endsWith(".parquet.gzip")
            ? "parquet"
            : PointFile.suffix(Path.of(name.replaceFirst("\\.gz$", "")));
    Optional<String> conversion = UnreadFormats.conversion(suffix);
    if (conversion.isPresent()) {
      throw new IllegalArgumentException(file + ": nearbench does not read " + conversion.get());
    }
    Optional<Format> binary = binary(suffix, dataset);
    if (binary.isPresent() && name.endsWith(".gz")) {
      throw new IllegalArgumentException(file + ": only text and IDX are read gzipped; unpack it");
    }
    if (binary.isPresent() && ReadContext.isPipe(file)) {
      throw new IllegalArgumentException(
          file + ": only text is read from a pipe; save it to a file");
    }
    if (suffix.equals("parquet") && Files.isDirectory(file)) {
      throw new IllegalArgumentException(
          file
              + " is a folder; name one of its parts, or join them with pandas.read_parquet(path).to_parquet('all.parquet')");
    }
    return binary.orElse(TextFile::read);
  }

  /** Returns whether a name promises something that plain text cannot be. */
  public static boolean isBinary(Path file) {
    String suffix = PointFile.suffix(file);
    return Set.of("nbi", "gz", "xlsx", "xls", "zip").contains(suffix)
        || binary(suffix, "").isPresent();
  }

  private static Optional<Format> binary(String suffix, String dataset) {
    return Optional.<Format>ofNullable(
        switch (suffix) {
          case "ply" -> PlyFile::read;
          case "pcd" -> PcdFile::read;
          case "las", "laz" -> LasFile::read;
          case "bin" -> KittiFile::read;
          case "npy" -> NpyFile::read;
          case "npz" -> context -> NpzFile.read(context, dataset);
          case "hdf5", "h5" -> context -> Hdf5File.read(context, dataset);
          case "parquet", "parq", "pq" -> FileFormats::parquet;
          case "fvecs" -> context -> VectorFiles.vecs(context, NumberType.FLOAT32);
          case "ivecs" -> context -> VectorFiles.vecs(context, NumberType.INT32);
          case "bvecs" -> context -> VectorFiles.vecs(context, NumberType.UINT8);
          case "fbin" -> context -> VectorFiles.bin(context, NumberType.FLOAT32);
          case "f16bin" -> context -> VectorFiles.bin(context, NumberType.FLOAT16);
          case "ibin" -> context -> VectorFiles.bin(context, NumberType.INT32);
          case "u8bin" -> context -> VectorFiles.bin(context, NumberType.UINT8);
          case "i8bin" -> context -> VectorFiles.bin(context, NumberType.INT8);
          default -> null;
        });
  }

  /** The reader cannot be loaded without its libraries, so they are checked here. */
  private static Coordinates parquet(ReadContext context) throws IOException {
    Libraries.require(
        "Parquet",
        "org.apache.parquet:parquet-format-structures",
        "org.apache.parquet.format.Util");
    Libraries.require(
        "Parquet", "io.airlift:aircompressor", "io.airlift.compress.zstd.ZstdInputStream");
    return ParquetFile.read(context);
  }
}

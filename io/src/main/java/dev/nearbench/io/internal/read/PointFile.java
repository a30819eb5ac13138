package dev.nearbench.io.internal.read;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.nearbench.Points;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.ZipException;

/**
 * Points from a file, in the format that its name gives.
 *
 * @param names the header of each coordinate, or empty if the file has none
 * @param fileRows as in {@link RowMetadata}
 * @param labels a text for each row of the file, or empty if none was asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PointFile(Points points, List<String> names, int[] fileRows, List<String> labels) {
  PointFile(Points points, List<String> names) {
    this(points, names, new int[0], List.of());
  }

  /** Reads a file and discards the reader's notes. */
  public static PointFile read(Path file, Columns columns) {
    return read(new ReadContext(file, columns, note -> {}), Hdf5File.DATA);
  }

  /** Reads a file in the format that its name gives. {@code dataset} applies to HDF5 only. */
  static PointFile read(ReadContext context, String dataset) {
    FileFormats.Format format = FileFormats.of(context.file(), dataset);
    PointFile read =
        withFileInErrors(context.file(), () -> format.read(context).finish(context.names()));
    if (read.fileRows.length > 0) {
      context.note(read.describeLeftOut("hold no point"));
    }
    return new PointFile(read.points, read.names, read.fileRows, context.labels());
  }

  /** Work on a file. */
  @FunctionalInterface
  interface IoSupplier<T> {
    T get() throws IOException;
  }

  /** Runs some work on a file, and puts the file's name in any complaint about its content. */
  static <T> T withFileInErrors(Path file, IoSupplier<T> use) {
    if (!ReadContext.isPipe(file)) {
      checkExists(file);
    }
    try {
      return use.get();
    } catch (IllegalArgumentException | CsvParseException | IOException | UncheckedIOException e) {
      Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
      if (cause instanceof EOFException || cause instanceof ZipException) {
        throw new IllegalArgumentException(
            file + ": it is cut short or damaged; copy or export it again", e);
      }
      if (cause instanceof IOException failure) {
        throw new UncheckedIOException(failure);
      }
      throw new IllegalArgumentException(
          file + ": " + (e instanceof CsvParseException text ? describe(text, 0) : e.getMessage()),
          e);
    }
  }

  /**
   * FastCSV gives only the line in its message, and the limit that was passed in its cause's.
   *
   * @param linesBefore those of the file before the text that it was reading
   */
  static String describe(CsvParseException e, long linesBefore) {
    String line = String.valueOf(e.getMessage()).replaceAll("\\D", "");
    String reason = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
    String excess =
        reason.endsWith(" fields")
            ? "more than 16,384 columns; save rows this wide as .npy"
            : "a field of over 16 MiB; look for a quote that is never closed";
    return "the row that starts in line "
        + (linesBefore + (line.isEmpty() ? 1 : Long.parseLong(line)))
        + " has "
        + excess;
  }

  /** Returns the points with their column names and rows, for an index or a result to use. */
  public Points annotated() {
    return new SourcePoints(SourcePoints.of(points).sharedRows(), metadata());
  }

  public RowMetadata metadata() {
    return new RowMetadata(names, fileRows, labels);
  }

  /** Returns this file without some of its points. */
  PointFile without(BitSet leftOut) {
    if (leftOut.isEmpty()) {
      return this;
    }
    int[] kept = IntStream.range(0, points.size()).filter(point -> !leftOut.get(point)).toArray();
    return new PointFile(
        new SourcePoints(SourcePoints.of(points).sharedRows().select(kept), RowMetadata.NONE),
        names,
        IntStream.concat(IntStream.of(kept), IntStream.of(points.size()))
            .map(metadata()::fileRow)
            .toArray(),
        labels);
  }

  String describeLeftOut(String reason) {
    int rows = metadata().fileRow(points.size());
    return (rows - points.size())
        + " of "
        + rows
        + " rows are left out, as they "
        + reason
        + "; ids are still the file's rows";
  }

  public static void checkExists(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a regular file" : " does not exist"));
    }
  }

  /** Returns what follows the last dot of a name, in lower case. */
  public static String suffix(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
  }

  public static boolean isIndex(Path file) {
    return suffix(file).equals("nbi");
  }

  /** Returns these points, which have two coordinates, with the two exchanged. */
  PointFile swapped() {
    double[] values = points.toDoubleArray();
    return new PointFile(
        Points.of(IntStream.range(0, values.length).mapToDouble(at -> values[at ^ 1]).toArray(), 2),
        names.isEmpty() ? names : List.of(names.get(1), names.get(0)),
        fileRows,
        labels);
  }

  /** Returns a file's SHA-256, in hexadecimal. */
  public static String checksum(Path file) throws IOException {
    try (DigestInputStream in =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}

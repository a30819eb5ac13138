package dev.nearbench.bench.internal.data;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.nearbench.Points;
import dev.nearbench.internal.HostPoints;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Points from a file, in the format that its name gives.
 *
 * @param names the header of each coordinate, or empty if the file has none
 */
public record PointFile(Points points, List<String> names) {
  /** Reads PLY, fvecs, ivecs or delimited text. Every complaint names the file. */
  public static PointFile read(Path file, Columns columns) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a regular file" : " does not exist"));
    }
    if (isIndex(file)) {
      throw new IllegalArgumentException(
          file + " is a saved index, which only 'knn' opens, as its DATA");
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    try {
      if (name.endsWith(".ply")) {
        return PlyFile.read(file, columns);
      }
      return name.endsWith(".fvecs") || name.endsWith(".ivecs")
          ? new PointFile(VecsFile.read(file, name.endsWith(".ivecs"), columns), List.of())
          : DelimitedFile.read(file, columns);
    } catch (IllegalArgumentException | CsvParseException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static boolean isIndex(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".nbi");
  }

  /** Returns whether the first point is 0, 1, 2 and so on, as the header that pandas writes is. */
  public boolean mayStartWithHeader() {
    return names.isEmpty()
        && points.dim() > 1
        && IntStream.range(0, points.dim())
            .allMatch(axis -> HostPoints.arrayOf(points)[axis] == axis);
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

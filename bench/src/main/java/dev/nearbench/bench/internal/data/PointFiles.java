package dev.nearbench.bench.internal.data;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.nearbench.Points;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** Reads points from a file, in the format that its name gives. */
public final class PointFiles {
  private PointFiles() {}

  /** Reads fvecs, ivecs or delimited text. Every complaint names the file. */
  public static Points read(Path file, Columns columns) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a regular file" : " does not exist"));
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    try {
      return name.endsWith(".fvecs") || name.endsWith(".ivecs")
          ? VecsFile.read(file, name.endsWith(".ivecs"), columns)
          : DelimitedFile.read(file, columns);
    } catch (IllegalArgumentException | CsvParseException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

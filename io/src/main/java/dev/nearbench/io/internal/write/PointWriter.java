package dev.nearbench.io.internal.write;

import dev.nearbench.internal.AtomicFiles;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.text.Spelling;
import dev.nearbench.io.internal.read.PointFile;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes float32 points for other tools, a few rows at a time, in the format that a file's name
 * gives.
 */
public final class PointWriter {
  private static final int VALUES_PER_PIECE = 1 << 22;

  private enum Format {
    NPY,
    FVECS,
    FBIN,
    CSV
  }

  private PointWriter() {}

  /** Refuses, before any work is done, a name whose format is not written. */
  public static void checkFormat(String what, Path file) {
    formatOf(what, file);
  }

  /** Writes some files, and replaces none unless all of them can be written. */
  public static void write(Map<Path, RowSource> files) throws IOException {
    try (AtomicFiles drafts = new AtomicFiles()) {
      for (Map.Entry<Path, RowSource> each : files.entrySet()) {
        Format format = formatOf("the file", each.getKey());
        drafts.add(each.getKey(), draft -> write(each.getValue(), format, draft));
      }
      drafts.commit();
    }
  }

  private static Format formatOf(String what, Path file) {
    List<String> suffixes =
        Stream.of(Format.values()).map(format -> format.name().toLowerCase(Locale.ROOT)).toList();
    String suffix = Spelling.oneOf("format of " + what, PointFile.suffix(file), suffixes);
    return Format.valueOf(suffix.toUpperCase(Locale.ROOT));
  }

  private static void write(RowSource rows, Format format, Path file) throws IOException {
    int dim = rows.dim();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
      switch (format) {
        case NPY -> out.write(ResultTable.npyHeader("'<f4'", rows.size() + ", " + dim));
        case FBIN -> {
          out.writeInt(Integer.reverseBytes(rows.count()));
          out.writeInt(Integer.reverseBytes(dim));
        }
        case CSV ->
            out.writeBytes(
                IntStream.range(0, dim)
                    .mapToObj(axis -> "v" + axis)
                    .collect(Collectors.joining(",", "", "\n")));
        case FVECS -> {}
      }
      int piece = Sizes.ceilDiv(VALUES_PER_PIECE, dim);
      for (long first = 0; first < rows.size(); first += piece) {
        float[] values = rows.copy(first, (int) Math.min(piece, rows.size() - first));
        for (int at = 0; at < values.length; at += dim) {
          out.write(row(format, values, at, dim));
        }
      }
    }
  }

  private static byte[] row(Format format, float[] values, int at, int dim) {
    if (format == Format.CSV) {
      return IntStream.range(at, at + dim)
          .mapToObj(i -> Float.toString(values[i]))
          .collect(Collectors.joining(",", "", "\n"))
          .getBytes(StandardCharsets.US_ASCII);
    }
    byte[] row = new byte[(format == Format.FVECS ? 1 + dim : dim) * Float.BYTES];
    ByteBuffer bytes = ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN);
    if (format == Format.FVECS) {
      bytes.putInt(dim);
    }
    bytes.asFloatBuffer().put(values, at, dim);
    return row;
  }
}

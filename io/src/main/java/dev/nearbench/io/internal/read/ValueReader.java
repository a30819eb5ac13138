package dev.nearbench.io.internal.read;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the values after a PLY or PCD header, one at a time. */
interface ValueReader {
  double next(NumberType type) throws IOException;

  default void endRow() {}

  /** Returns whether nothing but blank space is left. */
  boolean atEnd() throws IOException;

  /** Reads the lines of a header, up to and including the first that matches {@code last}. */
  static List<String> header(DataInputStream in, Predicate<String> last) throws IOException {
    List<String> lines = new ArrayList<>();
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int read = 0, next; read < 1 << 20 && (next = in.read()) >= 0; read++) {
      line.write(next);
      if (next == '\n') {
        lines.add(
            line.toString(StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .strip()
                .replaceAll("\\s+", " "));
        line.reset();
        if (last.test(lines.get(lines.size() - 1))) {
          return lines;
        }
      }
    }
    throw new IllegalArgumentException(
        "its header has no end; it is cut short, or in another format");
  }

  /** Numbers one after another. */
  final class Binary implements ValueReader {
    private final DataInputStream in;
    private final ByteBuffer value;

    Binary(DataInputStream in, ByteOrder order) {
      this.in = in;
      value = ByteBuffer.allocate(Double.BYTES).order(order);
    }

    @Override
    public double next(NumberType type) throws IOException {
      in.readFully(value.array(), 0, type.bytes());
      return type.get(value, 0);
    }

    /** Writers pad with zeros or a line's end. */
    @Override
    public boolean atEnd() throws IOException {
      int next = in.read();
      while (next == 0 || next == '\r' || next == '\n') {
        next = in.read();
      }
      return next < 0;
    }
  }

  /** A line for each row. */
  final class Text implements ValueReader {
    private final BufferedReader lines;
    private @Nullable StringTokenizer words;

    Text(InputStream in) {
      lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    }

    @Override
    public double next(NumberType type) throws IOException {
      while (words == null) {
        String line = lines.readLine();
        if (line == null) {
          throw new EOFException();
        }
        words = line.isBlank() ? null : new StringTokenizer(line);
      }
      if (!words.hasMoreTokens()) {
        throw new IllegalArgumentException("has fewer values than the header lists");
      }
      String word = words.nextToken();
      if (NumberText.isNumber(word, '.')) {
        return Double.parseDouble(word);
      }
      if (word.matches("(?i)[+-]?(nan|inf).*")) {
        return word.matches("(?i).?nan.*") ? Double.NaN : Double.POSITIVE_INFINITY;
      }
      throw new IllegalArgumentException(
          "has " + NumberText.quoted(word) + ", which is not a number");
    }

    @Override
    public void endRow() {
      if (words != null && words.hasMoreTokens()) {
        throw new IllegalArgumentException("has more values than the header lists");
      }
      words = null;
    }

    @Override
    public boolean atEnd() {
      return lines.lines().allMatch(String::isBlank);
    }
  }
}

package dev.nearbench.bench.internal.data;

import dev.nearbench.Points;
import dev.nearbench.bench.internal.text.Spelling;
import dev.nearbench.internal.Checks;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The vertices of a PLY file, ASCII or binary. Their x, y and z are the default columns. */
final class PlyFile {
  private static final int MOST_HEADER_BYTES = 1 << 20;

  private final List<Element> elements = new ArrayList<>();
  private String format = "";

  /** {@code length} is the type of a list's length, and null for a single value. */
  private record Property(String name, NumberType type, @Nullable NumberType length) {}

  private record Element(String name, long count, List<Property> properties) {
    boolean isVertex() {
      return name.equals("vertex");
    }
  }

  /** The values after the header, in turn. */
  private interface Values {
    double next(NumberType type) throws IOException;

    default void endRow() {}
  }

  private PlyFile() {}

  static PointFile read(Path file, Columns columns) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 20))) {
      PlyFile ply = new PlyFile();
      ply.readHeader(in);
      Values values = ply.values(in);
      if (ply.elements.stream().noneMatch(Element::isVertex)) {
        throw new IllegalArgumentException("its header has no 'element vertex'");
      }
      for (Iterator<Element> rest = ply.elements.iterator(); ; ) {
        Element element = rest.next();
        if (element.count() * element.properties().size() > Files.size(file)) {
          throw new EOFException();
        }
        if (element.isVertex()) {
          return vertices(element, values, columns);
        }
        double[] unused = new double[element.properties().size()];
        for (long row = 0; row < element.count() && unused.length > 0; row++) {
          readRow(element, row, values, unused);
        }
      }
    } catch (EOFException e) {
      throw new IllegalArgumentException(
          "it is cut short: it holds less than its header promises", e);
    }
  }

  private void readHeader(DataInputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int read = 0, lines = 0; read < MOST_HEADER_BYTES; read++) {
      int next = in.readUnsignedByte();
      line.write(next);
      if (next == '\n') {
        String text = line.toString(StandardCharsets.UTF_8).strip();
        line.reset();
        if (lines++ == 0 && !text.matches("(?i)\uFEFF?ply")) {
          throw new IllegalArgumentException("it does not start with the line 'ply'");
        } else if (text.equals("end_header")) {
          return;
        }
        declare(text);
      }
    }
    throw new IllegalArgumentException("it has no line 'end_header'");
  }

  private void declare(String line) {
    String[] words = line.split("\\s+");
    String shape = String.join(" ", words);
    if (shape.matches("format \\S+ \\S+")) {
      format = words[1];
    } else if (shape.matches("element \\S+ \\d{1,10}")) {
      elements.add(new Element(words[1], Long.parseLong(words[2]), new ArrayList<>()));
    } else if (shape.matches("property (list \\S+ )?\\S+ \\S+") && !elements.isEmpty()) {
      elements
          .get(elements.size() - 1)
          .properties()
          .add(
              new Property(
                  words[words.length - 1],
                  type(words[words.length - 2]),
                  words.length == 5 ? type(words[2]) : null));
    } else if (Set.of("format", "element", "property").contains(words[0])) {
      throw new IllegalArgumentException("its header has the faulty line '" + line + "'");
    }
  }

  private static NumberType type(String name) {
    return switch (name) {
      case "char", "int8" -> NumberType.INT8;
      case "uchar", "uint8" -> NumberType.UINT8;
      case "short", "int16" -> NumberType.INT16;
      case "ushort", "uint16" -> NumberType.UINT16;
      case "int", "int32" -> NumberType.INT32;
      case "uint", "uint32" -> NumberType.UINT32;
      case "float", "float32" -> NumberType.FLOAT32;
      case "double", "float64" -> NumberType.FLOAT64;
      default ->
          throw new IllegalArgumentException("its header has the unknown type '" + name + "'");
    };
  }

  private Values values(DataInputStream in) {
    Spelling.oneOf(
        "PLY format", format, List.of("ascii", "binary_little_endian", "binary_big_endian"));
    if (format.equals("ascii")) {
      return new TextValues(new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)));
    }
    ByteBuffer value =
        ByteBuffer.allocate(Double.BYTES)
            .order(format.contains("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    return type -> {
      in.readFully(value.array(), 0, type.bytes());
      return type.get(value, 0);
    };
  }

  private static PointFile vertices(Element vertex, Values values, Columns columns)
      throws IOException {
    List<String> names = vertex.properties().stream().map(Property::name).toList();
    int[] chosen =
        columns.orElse(Stream.of("x", "y", "z").filter(names::contains).toList()).among(names);
    if (chosen.length == 0
        || IntStream.of(chosen)
            .anyMatch(column -> vertex.properties().get(column).length() != null)) {
      throw new IllegalArgumentException(
          "choose vertex properties that are single numbers with --columns");
    }
    if (vertex.count() * chosen.length > Checks.MAX_ARRAY) {
      throw new IllegalArgumentException(
          "it has more than " + Checks.MAX_ARRAY + " coordinates; split it");
    }
    float[] coordinates = new float[(int) vertex.count() * chosen.length];
    double[] row = new double[names.size()];
    for (int point = 0, at = 0; point < vertex.count(); point++) {
      readRow(vertex, point, values, row);
      for (int column : chosen) {
        coordinates[at] = (float) row[column];
        if (!Float.isFinite(coordinates[at++])) {
          throw new IllegalArgumentException(
              "vertex "
                  + point
                  + " has "
                  + names.get(column)
                  + " = "
                  + row[column]
                  + "; coordinates must be finite");
        }
      }
    }
    return new PointFile(
        Points.of(coordinates, chosen.length), IntStream.of(chosen).mapToObj(names::get).toList());
  }

  /** Reads a row's single values, and passes over its lists. */
  private static void readRow(Element element, long number, Values values, double[] row)
      throws IOException {
    try {
      for (int column = 0; column < row.length; column++) {
        Property property = element.properties().get(column);
        NumberType length = property.length();
        for (long left = length == null ? 1 : (long) values.next(length); left > 0; left--) {
          row[column] = values.next(property.type());
        }
      }
      values.endRow();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(element.name() + " " + number + " " + e.getMessage(), e);
    }
  }

  /** A line for each row. */
  private static final class TextValues implements Values {
    private final BufferedReader lines;
    private @Nullable StringTokenizer words;

    TextValues(BufferedReader lines) {
      this.lines = lines;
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
      try {
        return word.matches("(?i)[+-]?(nan|inf).*") ? Double.NaN : Double.parseDouble(word);
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException("has '" + word + "', which is not a number", e);
      }
    }

    @Override
    public void endRow() {
      if (words != null && words.hasMoreTokens()) {
        throw new IllegalArgumentException("has more values than the header lists");
      }
      words = null;
    }
  }
}

package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.Spelling;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The vertices of a PLY file, ASCII or binary. */
final class PlyFile {
  private final List<Element> elements = new ArrayList<>();
  private String format = "";

  private PlyFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    try (DataInputStream in = context.open()) {
      if (!ValueReader.header(in, line -> true).get(0).equalsIgnoreCase("ply")) {
        throw new IllegalArgumentException("it does not start with the line 'ply'");
      }
      PlyFile ply = new PlyFile();
      ValueReader.header(in, "end_header"::equals).forEach(ply::declare);
      ValueReader values = ply.values(in);
      int vertex = ply.elements.stream().map(Element::name).toList().indexOf("vertex");
      if (vertex < 0) {
        throw new IllegalArgumentException("its header has no 'element vertex'");
      }
      for (Element earlier : ply.elements.subList(0, vertex)) {
        earlier.skip(context, values);
      }
      Coordinates points = ply.elements.get(vertex).points(context, values, context.size(), false);
      if (ply.elements.stream().skip(vertex + 1L).allMatch(later -> later.count() == 0)
          && !values.atEnd()) {
        throw ReadContext.overlong();
      }
      return points;
    }
  }

  private void declare(String line) {
    List<String> words = List.of(line.split(" ", -1));
    if (line.matches("format \\S+ \\S+")) {
      format = words.get(1);
    } else if (line.matches("element \\S+ \\d{1,10}")) {
      elements.add(new Element(words.get(1), Long.parseLong(words.get(2)), new ArrayList<>()));
    } else if (line.matches("property (list \\S+ )?\\S+ \\S+") && !elements.isEmpty()) {
      elements
          .get(elements.size() - 1)
          .properties()
          .add(
              new Element.Property(
                  words.get(words.size() - 1),
                  type(words.get(words.size() - 2)),
                  words.size() == 5 ? type(words.get(2)) : null));
    } else if (Set.of("format", "element", "property").contains(words.get(0))) {
      throw new IllegalArgumentException(
          "its header has the faulty line " + NumberText.quoted(line));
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
          throw new IllegalArgumentException(
              "its header has the unknown type " + NumberText.quoted(name));
    };
  }

  private ValueReader values(DataInputStream in) {
    Spelling.oneOf(
        "PLY format", format, List.of("ascii", "binary_little_endian", "binary_big_endian"));
    return format.equals("ascii")
        ? new ValueReader.Text(in)
        : new ValueReader.Binary(
            in, format.contains("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }
}

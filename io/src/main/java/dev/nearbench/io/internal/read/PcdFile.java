package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The Point Cloud Library's file, ASCII or plain binary. */
final class PcdFile {
  private final Map<String, List<String>> header = new HashMap<>();

  private PcdFile(List<String> lines) {
    for (String line : lines) {
      List<String> words = List.of(line.split(" ", -1));
      header.put(words.get(0).toUpperCase(Locale.ROOT), words.subList(1, words.size()));
    }
  }

  static Coordinates read(ReadContext context) throws IOException {
    try (DataInputStream in = context.open()) {
      PcdFile pcd =
          new PcdFile(ValueReader.header(in, line -> line.regionMatches(true, 0, "DATA ", 0, 5)));
      String data = pcd.word("DATA", 0);
      if (!Set.of("ascii", "binary").contains(data)) {
        throw new IllegalArgumentException(
            "its DATA is "
                + NumberText.quoted(data)
                + "; save it as ascii or binary, as pcl_convert_pcd_ascii_binary does");
      }
      long count =
          pcd.header.containsKey("POINTS")
              ? pcd.number("POINTS", 0)
              : pcd.number("WIDTH", 0) * pcd.number("HEIGHT", 0);
      ValueReader values =
          data.equals("ascii")
              ? new ValueReader.Text(in)
              : new ValueReader.Binary(in, ByteOrder.LITTLE_ENDIAN);
      Coordinates points =
          new Element("point", Math.min(count, 1L << 40), pcd.properties()).points(context, values);
      if (!values.atEnd()) {
        throw ReadContext.overlong();
      }
      return points;
    }
  }

  /** A field of several values, such as a descriptor, is a column for each. */
  private List<Element.Property> properties() {
    List<Element.Property> properties = new ArrayList<>();
    for (int field = 0;
        field == 0 || field < header.getOrDefault("FIELDS", List.of()).size();
        field++) {
      String name = word("FIELDS", field);
      String code = word("TYPE", field) + word("SIZE", field);
      NumberType type =
          NumberType.ofCode(code)
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "its header has the unknown type " + NumberText.quoted(code)));
      long count = header.containsKey("COUNT") ? number("COUNT", field) : 1;
      if (properties.size() + count > ReadContext.MAX_COLUMNS) {
        throw new IllegalArgumentException(
            "it has over " + ReadContext.MAX_COLUMNS + " values a point");
      }
      for (int i = 0; i < count; i++) {
        properties.add(new Element.Property(count == 1 ? name : name + "[" + i + "]", type, null));
      }
    }
    return properties;
  }

  private String word(String key, int place) {
    List<String> words = header.getOrDefault(key, List.of());
    if (place >= words.size()) {
      throw new IllegalArgumentException("its header's " + key + " is missing or too short");
    }
    return words.get(place);
  }

  private long number(String key, int place) {
    if (!word(key, place).matches("\\d{1,9}")) {
      throw new IllegalArgumentException(
          "its header's "
              + key
              + " has "
              + NumberText.quoted(word(key, place))
              + ", which is not a count");
    }
    return Long.parseLong(word(key, place));
  }
}

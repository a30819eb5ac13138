package dev.nearbench.io.internal.read;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import dev.nearbench.internal.text.Spelling;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The Point Cloud Library's file: ASCII, binary or compressed. An organised cloud has a row for
 * each pixel, with NaN where the sensor saw nothing; such rows are left out.
 */
final class PcdFile {
  /** LZF's best case is a reference of 3 bytes to 264. */
  private static final int MAX_LZF_RATIO = 88;

  private final Map<String, List<String>> header = new HashMap<>();

  private PcdFile(List<String> lines) {
    for (String line : lines) {
      List<String> words = List.of(line.split(" ", -1));
      String key = words.get(0).toUpperCase(Locale.ROOT);
      header.put(key.equals("COLUMNS") ? "FIELDS" : key, words.subList(1, words.size()));
    }
  }

  static Coordinates read(ReadContext context) throws IOException {
    try (DataInputStream in = context.open()) {
      PcdFile pcd =
          new PcdFile(ValueReader.header(in, line -> line.regionMatches(true, 0, "DATA ", 0, 5)));
      String data = pcd.word("DATA", 0);
      Spelling.oneOf("DATA", data, List.of("ascii", "binary", "binary_compressed"));
      long count =
          pcd.header.containsKey("POINTS")
              ? pcd.number("POINTS", 0)
              : pcd.number("WIDTH", 0) * pcd.number("HEIGHT", 0);
      count = Math.min(count, 1L << 40);
      if (data.equals("binary_compressed")) {
        return pcd.readCompressed(context, in, count);
      }
      ValueReader values =
          data.equals("ascii")
              ? new ValueReader.Text(in)
              : new ValueReader.Binary(in, ByteOrder.LITTLE_ENDIAN);
      Coordinates points =
          new Element("point", count, properties(pcd.fields()))
              .points(context, values, context.size(), true);
      if (!values.atEnd()) {
        throw ReadContext.overlong();
      }
      return points;
    }
  }

  /** After its two sizes comes one LZF block, which holds all the values of each field in turn. */
  private Coordinates readCompressed(ReadContext context, DataInputStream in, long count)
      throws IOException {
    long packedBytes = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
    long bytes = Integer.toUnsignedLong(Integer.reverseBytes(in.readInt()));
    List<PcdField> fields = fields();
    if (fields.stream().mapToDouble(PcdField::bytes).sum() * (double) count != bytes) {
      // PCL stores no padding here, even if the header lists it.
      fields = fields.stream().filter(field -> !field.name.equals("_")).toList();
    }
    VectorFiles.checkLength(
        bytes, count, fields.stream().mapToLong(PcdField::bytes).sum(), NumberType.UINT8);
    if (packedBytes > context.size() || bytes > packedBytes * MAX_LZF_RATIO) {
      throw ReadContext.cutShort();
    }
    byte[] packed = FileBytes.allocate(packedBytes);
    in.readFully(packed);
    byte[] block = FileBytes.allocate(bytes);
    try {
      if (bytes > 0) {
        ChunkDecoderFactory.safeInstance().decodeChunk(packed, 0, block, 0, block.length);
      }
    } catch (LZFException | IndexOutOfBoundsException e) {
      throw Libraries.damaged(e);
    }
    return new Element("point", count, properties(fields))
        .points(context, new Transposed(block, fields, (int) count), bytes, true);
  }

  private List<PcdField> fields() {
    List<PcdField> fields = new ArrayList<>();
    long values = 0;
    for (int field = 0;
        field == 0 || field < header.getOrDefault("FIELDS", List.of()).size();
        field++) {
      String name = word("FIELDS", field);
      // The first versions had only floats, and did not say so.
      String code =
          header.containsKey("TYPE") || header.containsKey("SIZE")
              ? word("TYPE", field) + word("SIZE", field)
              : "F4";
      NumberType type =
          NumberType.ofCode(code)
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "its header has the unknown type " + NumberText.quoted(code)));
      long count = header.containsKey("COUNT") ? number("COUNT", field) : 1;
      values += count;
      if (values > ReadContext.MAX_COLUMNS) {
        throw new IllegalArgumentException(
            "it has over " + ReadContext.MAX_COLUMNS + " values a point");
      }
      fields.add(new PcdField(name, type, (int) count));
    }
    return fields;
  }

  /** A field of several values, such as a descriptor, is a column for each. */
  private static List<Element.Property> properties(List<PcdField> fields) {
    List<Element.Property> properties = new ArrayList<>();
    for (PcdField field : fields) {
      for (int i = 0; i < field.count; i++) {
        String name = field.count == 1 ? field.name : field.name + "[" + i + "]";
        properties.add(new Element.Property(name, field.type, null));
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

  private record PcdField(String name, NumberType type, int count) {
    int bytes() {
      return count * type.bytes();
    }
  }

  /** Reads, point by point, a block that is stored field by field. */
  private static final class Transposed implements ValueReader {
    private final ByteBuffer block;

    /** For each column, where its next value lies, and how far the one after is from that. */
    private final int[] offsets;

    private final int[] strides;
    private int column;

    Transposed(byte[] block, List<PcdField> fields, int points) {
      this.block = FileBytes.littleEndian(block);
      offsets = new int[fields.stream().mapToInt(PcdField::count).sum()];
      strides = new int[offsets.length];
      int start = 0;
      int next = 0;
      for (PcdField field : fields) {
        for (int i = 0; i < field.count; i++, next++) {
          offsets[next] = start + i * field.type.bytes();
          strides[next] = field.bytes();
        }
        start += points * field.bytes();
      }
    }

    @Override
    public double next(NumberType type) {
      double value = type.get(block, offsets[column]);
      offsets[column] += strides[column];
      column++;
      return value;
    }

    @Override
    public void endRow() {
      column = 0;
    }

    @Override
    public boolean atEnd() {
      return true;
    }
  }
}

package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of a NumPy array, which is a Python dictionary as text. The first axis is the rows.
 *
 * @param members the fields of a record; for a plain array, one with no name that spans the row
 * @param rowShape the lengths of the axes after the first
 * @param bytes the size of the header
 */
record NpyHeader(
    List<Member> members, long rows, List<Long> rowShape, boolean fortranOrder, int bytes) {
  private static final int MAX_BYTES = 1 << 20;
  private static final String SHAPE = "\\((?:\\d{1,15}+L?,? ?){0,32}\\)";
  private static final String DTYPE = "'([<>|=]?)([a-zA-Z])(\\d{1,7})(?:\\[\\w+])?'";

  /** A record's field, such as {@code ('pos', '<f4', (3,))}. */
  private static final Pattern MEMBER =
      Pattern.compile("\\G\\(u?('[^']*'|\"[^\"]*\"), ?" + DTYPE + "(?:, ?(" + SHAPE + "))?\\),? ?");

  /**
   * Some values of one type in each row.
   *
   * @param kind NumPy's letter, such as {@code f} for floats and {@code U} for text
   * @param size the bytes of one value
   */
  record Member(String name, char kind, int size, ByteOrder order, int width) {
    /** Returns the type of a real number or a boolean. */
    Optional<NumberType> type() {
      return "fiub".indexOf(kind) < 0
          ? Optional.empty()
          : NumberType.ofCode((kind == 'b' ? "u" : "" + kind) + size);
    }
  }

  static NpyHeader read(DataInputStream in) throws IOException {
    String magic = new String(in.readNBytes(NpyFile.MAGIC.length()), StandardCharsets.ISO_8859_1);
    if (!magic.equals(NpyFile.MAGIC)) {
      throw new IllegalArgumentException("it is not a NumPy array; write it with numpy.save");
    }
    int version = in.readShort() >> 8;
    int length =
        version == 1 ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
    if (length < 0 || length > MAX_BYTES) {
      throw new IllegalArgumentException("its header is damaged");
    }
    String text =
        new String(
            in.readNBytes(length),
            version < 3 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
    List<Long> shape = lengths(entry(text, "shape", SHAPE).group(1));
    if (shape.isEmpty()) {
      throw new IllegalArgumentException("it holds one value; save an array of rows");
    }
    List<Long> rowShape = shape.subList(1, shape.size());
    return new NpyHeader(
        members(text, rowShape),
        shape.get(0),
        rowShape,
        entry(text, "fortran_order", "True|False").group(1).equals("True"),
        magic.length() + (version == 1 ? 4 : 6) + length);
  }

  boolean isRecords() {
    return members.size() > 1 || !members.get(0).name.isEmpty();
  }

  long rowBytes() {
    return members.stream().mapToLong(member -> (long) member.size * member.width).sum();
  }

  /** Refuses a file, or an entry of an archive, whose size is not that of the array. */
  void checkLength(long size) {
    VectorFiles.checkLength(size - bytes, rows, rowBytes(), NumberType.UINT8);
  }

  private static List<Member> members(String text, List<Long> rowShape) {
    Matcher descr = entry(text, "descr", DTYPE + "|\\[|'\\|O'");
    if (descr.group(2) != null) {
      return List.of(member("", descr, rowShape));
    }
    List<Member> members = new ArrayList<>();
    Matcher match = MEMBER.matcher(text).region(descr.end(), text.length());
    int end = descr.end();
    while (match.find()) {
      String name = match.group(1).substring(1, match.group(1).length() - 1);
      members.add(member(name, match, lengths(Objects.toString(match.group(5), ""))));
      end = match.end();
    }
    if (members.isEmpty() || !text.startsWith("]", end)) {
      throw new IllegalArgumentException(
          "its dtype holds Python objects or nested records; save array.astype('float32'), or a data frame with to_parquet");
    }
    if (rowShape.stream().anyMatch(length -> length != 1)) {
      throw new IllegalArgumentException("its records have several axes; save array.ravel()");
    }
    return members;
  }

  /** Groups 2 to 4 of the match are those of {@link #DTYPE}. */
  private static Member member(String name, Matcher dtype, List<Long> shape) {
    char kind = dtype.group(3).charAt(0);
    double width = shape.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    ReadContext.checkWidth((long) width);
    return new Member(
        name,
        kind,
        Integer.parseInt(dtype.group(4)) * (kind == 'U' ? Integer.BYTES : 1),
        dtype.group(2).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        (int) width);
  }

  private static Matcher entry(String text, String key, String value) {
    Matcher match = Pattern.compile("'" + key + "': ?(" + value + ")").matcher(text);
    if (!match.find()) {
      throw new IllegalArgumentException(
          "its header has no usable " + key + "; save an array of rows with numpy.save");
    }
    return match;
  }

  private static List<Long> lengths(String shape) {
    return Pattern.compile("\\d{1,15}")
        .matcher(shape)
        .results()
        .map(number -> Long.parseLong(number.group()))
        .toList();
  }
}

package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads a NumPy array. Its first axis is the rows; the rest are flattened as by reshape. */
final class NpyFile {
  static final String MAGIC = "\u0093NUMPY";

  private static final int MAX_HEADER_BYTES = 1 << 16;

  private NpyFile() {}

  static Coordinates read(ReadContext context) throws IOException {
    try (DataInputStream in = context.open()) {
      if (!new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC)) {
        throw new IllegalArgumentException("it is not a NumPy array; write it with numpy.save");
      }
      boolean shortLength = in.readShort() >> 8 == 1;
      int length =
          shortLength ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
      if (length < 0 || length > MAX_HEADER_BYTES) {
        throw new IllegalArgumentException("its header is damaged");
      }
      String header = new String(in.readNBytes(length), StandardCharsets.ISO_8859_1);
      String descr = field(header, "descr", "'[<>|=]?\\w+'|\\[").replace("'", "");
      NumberType type =
          NumberType.ofCode(descr.replaceAll("[<>|=]", "").replace("b1", "u1"))
              .filter(unused -> !descr.contains("U"))
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "its dtype is not a plain real number; save array.astype('float32')"));
      long[] shape =
          Pattern.compile("\\d+")
              .matcher(field(header, "shape", "\\((\\d{1,15}L?,? ?){1,32}\\)"))
              .results()
              .mapToLong(
                  number ->
                      Long.parseLong(
                          number.group().substring(0, Math.min(18, number.group().length()))))
              .toArray();
      long dim =
          (long)
              LongStream.of(shape).skip(1).asDoubleStream().reduce(1, (one, other) -> one * other);
      Coordinates points = context.choose(dim);
      VectorFiles.checkLength(
          context.size() - MAGIC.length() - (shortLength ? 4 : 6) - length, shape[0], dim, type);
      points.reserve(shape[0], type);
      ByteOrder order = descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      if (field(header, "fortran_order", "True|False").equals("True")) {
        readColumns(new ValueReader.Binary(in, order), points, shape, (int) dim, type);
      } else {
        VectorFiles.readRows(in, points, shape[0], (int) dim, order, type);
      }
      return points;
    }
  }

  private static String field(String header, String key, String value) {
    Matcher match = Pattern.compile("'" + key + "': ?(" + value + ")").matcher(header);
    if (!match.find()) {
      throw new IllegalArgumentException(
          "its header has no usable " + key + "; save an array of rows with numpy.save");
    }
    return match.group(1);
  }

  /** In Fortran's order the first axis runs fastest, also among those that are flattened. */
  private static void readColumns(
      ValueReader values, Coordinates points, long[] shape, int dim, NumberType type)
      throws IOException {
    int[] axes = new int[dim];
    Arrays.fill(axes, -1);
    for (int axis = 0; axis < points.chosen().length; axis++) {
      axes[points.chosen()[axis]] = axis;
    }
    for (int stored = 0; stored < dim; stored++) {
      long column = 0;
      long rest = stored;
      for (int i = 1; i < shape.length; i++) {
        column = column * shape[i] + rest % shape[i];
        rest /= shape[i];
      }
      for (long row = 0; row < shape[0]; row++) {
        double value = values.next(type);
        if (axes[(int) column] >= 0) {
          points.put(row, axes[(int) column], value);
        }
      }
    }
  }
}

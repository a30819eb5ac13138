package dev.nearbench.internal.file;

import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Heap;
import dev.nearbench.internal.HeapCopies;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.DoubleRows;
import dev.nearbench.internal.rows.FileRows;
import dev.nearbench.internal.rows.HeapRows;
import dev.nearbench.internal.rows.RowSource;
import dev.nearbench.internal.rows.SharedFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The body of an index file: named arrays, each with its type, its length and a checksum.
 *
 * @param arrays the arrays that were read, as {@link Type#read} returns them
 */
record Sections(Map<String, Object> arrays) {
  private static final int NAME_BYTES = 20;
  private static final int HEADER_BYTES = NAME_BYTES + Integer.BYTES + Long.BYTES;

  /** The empty last section, which reveals a file that was cut between sections. */
  private static final String END = "end";

  /** The coordinates that are fetched from a source of rows at a time. */
  private static final int FETCHED_FLOATS = 1 << 22;

  /** The types of element, with their codes in the file. */
  enum Type {
    TEXT(1, 1),
    UINT16(2, 2),
    INT32(3, 4),
    FLOAT32(4, 4),
    FLOAT64(5, 8);

    private final int code;
    private final int width;

    Type(int code, int width) {
      this.code = code;
      this.width = width;
    }

    /** Returns byte[] for text, int[] for integers, float[] or double[]. */
    Object read(ChecksumChannel in, long length) throws IOException {
      // Checked before any array is made, so that a damaged length cannot fill the heap.
      if (length < 0 || length > Math.min(Checks.MAX_ARRAY, in.remaining() / width)) {
        throw ChecksumChannel.wrongLength();
      }
      int count = (int) length;

      return switch (this) {
        case TEXT -> in.read(count).array();
        case UINT16 -> {
          int[] values = new int[count];
          in.read(
              count,
              width,
              (bytes, first, elements) ->
                  IntStream.range(first, first + elements)
                      .forEach(at -> values[at] = bytes.getChar()));
          yield values;
        }
        case INT32 -> readInto(in, new int[count], count);
        case FLOAT32 -> readInto(in, new float[count], count);
        case FLOAT64 -> readInto(in, new double[count], count);
      };
    }

    private Object readInto(ChecksumChannel in, Object array, int count) throws IOException {
      in.read(count, width, HeapCopies.into(array, 0));
      return array;
    }
  }

  /** Where a large section of coordinates lies in its file, which is then read in place. */
  private record InFile(SharedFile file, long start, long length, boolean float64) {}

  static Sections read(Path file, ChecksumChannel in) throws IOException {
    Map<String, Object> arrays = new HashMap<>();
    while (!arrays.containsKey(END)) {
      String name =
          StandardCharsets.US_ASCII.decode(in.read(NAME_BYTES)).toString().replace("\0", "");
      ByteBuffer header = in.read(HEADER_BYTES - NAME_BYTES);
      int code = header.getInt();
      Type type =
          Stream.of(Type.values())
              .filter(each -> each.code == code)
              .findFirst()
              .orElseThrow(
                  () -> new IllegalArgumentException("a section has the unknown type " + code));
      long length = header.getLong();
      boolean coordinates = type == Type.FLOAT32 || type == Type.FLOAT64;
      if (coordinates
          && length <= in.remaining() / type.width
          && !(type == Type.FLOAT64 ? Heap.holdsInFloat64(length) : Heap.holdsEasily(length))) {
        arrays.put(
            name, new InFile(new SharedFile(file), in.position(), length, type == Type.FLOAT64));
        in.skip(length * type.width);
      } else {
        arrays.put(name, type.read(in, length));
      }
      in.verifyChecksum();
    }
    in.verifyEnd();
    return new Sections(arrays);
  }

  static List<String> toLines(byte[] text) {
    return new String(text, StandardCharsets.UTF_8).lines().toList();
  }

  List<String> lines(String name) {
    return toLines(get(name, byte[].class));
  }

  int[] ints(String name) {
    return get(name, int[].class);
  }

  RowSource rows(String name, int dim, boolean prepared) {
    if (arrays.get(name) instanceof InFile stored) {
      if (dim < 1 || stored.length % dim != 0 || stored.length / dim > Checks.MAX_ARRAY) {
        throw new IllegalArgumentException("its coordinates are not whole rows of dim " + dim);
      }
      return new FileRows(
          stored.file,
          stored.start,
          stored.length / dim,
          FileRows.Layout.of(dim, stored.float64),
          prepared);
    }
    return arrays.get(name) instanceof double[] doubles
        ? new DoubleRows(doubles, dim, prepared)
        : new HeapRows(get(name, float[].class), dim, prepared);
  }

  /** Returns every section of integers. */
  Map<String, int[]> intArrays() {
    return arrays.keySet().stream()
        .filter(name -> arrays.get(name) instanceof int[])
        .collect(Collectors.toMap(name -> name, name -> get(name, int[].class)));
  }

  private <T> T get(String name, Class<T> type) {
    return Optional.ofNullable(arrays.get(name))
        .filter(type::isInstance)
        .map(type::cast)
        .orElseThrow(() -> new IllegalArgumentException("it has no section '" + name + "'"));
  }

  /** Writes one section after another. */
  record Writer(ChecksumChannel out) {
    void lines(String name, List<String> lines) throws IOException {
      byte[] text =
          lines.stream()
              .map(line -> line.replaceAll("[\\r\\n]", " ") + "\n")
              .collect(Collectors.joining())
              .getBytes(StandardCharsets.UTF_8);
      write(name, Type.TEXT, text.length, (bytes, first, count) -> bytes.put(text, first, count));
    }

    /** Takes two bytes for each value if all of them fit. */
    void ints(String name, int[] values) throws IOException {
      if (IntStream.of(values).allMatch(value -> value == (char) value)) {
        write(
            name,
            Type.UINT16,
            values.length,
            (bytes, first, count) ->
                Arrays.stream(values, first, first + count)
                    .forEach(value -> bytes.putChar((char) value)));
      } else {
        write(name, Type.INT32, values.length, HeapCopies.from(values, 0));
      }
    }

    /** Fetches the rows in pieces, so that those on a device need not fit the heap. */
    void rows(String name, RowSource rows) throws IOException {
      Type type = rows.isFloat64() ? Type.FLOAT64 : Type.FLOAT32;
      header(name, type, rows.size() * rows.dim());
      int piece = Sizes.ceilDiv(FETCHED_FLOATS, rows.dim());
      for (long first = 0; first < rows.size(); first += piece) {
        RowSource part = rows.slice(first, (int) Math.min(piece, rows.size() - first));
        Object values = rows.isFloat64() ? part.doubles() : part.array();
        out.write(part.count() * rows.dim(), type.width, HeapCopies.from(values, 0));
      }
      out.writeChecksum();
    }

    void end() throws IOException {
      lines(END, List.of());
    }

    private void write(String name, Type type, int length, HeapCopies.Copy fill)
        throws IOException {
      header(name, type, length);
      out.write(length, type.width, fill);
      out.writeChecksum();
    }

    private void header(String name, Type type, long length) throws IOException {
      out.write(
          ChecksumChannel.buffer(HEADER_BYTES)
              .put(name.getBytes(StandardCharsets.US_ASCII))
              .position(NAME_BYTES)
              .putInt(type.code)
              .putLong(length)
              .array());
    }
  }
}

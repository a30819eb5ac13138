package dev.nearbench.io.internal.read;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads NumPy arrays. A plain array's axes after the first are flattened, as by reshape. An array
 * of records is a table, and so are several arrays of an archive side by side.
 */
final class NpyFile {
  static final String MAGIC = "\u0093NUMPY";

  /**
   * An array whose length has been checked.
   *
   * @param name what to call a plain array's columns; empty leaves them unnamed
   * @param values the stream after the header
   */
  record Array(String name, NpyHeader header, DataInputStream values) {}

  private final ReadContext context;
  private final Coordinates points;
  private final int[] axes;
  private final int labelColumn;

  private NpyFile(ReadContext context, List<Field> fields) {
    this.context = context;
    List<String> names = Field.columnNames(fields);
    if (fields.size() == 1 && fields.get(0).name().isEmpty()) {
      labelColumn = -1;
      points = context.choose(names.size());
    } else {
      labelColumn = context.labelColumn(names);
      points = Field.choose(context, fields);
    }
    axes = Field.axes(points, names.size());
  }

  static Coordinates read(ReadContext context) throws IOException {
    try (DataInputStream in = context.open()) {
      NpyHeader header = NpyHeader.read(in);
      header.checkLength(context.size());
      return read(context, List.of(new Array("", header, in)), true);
    }
  }

  /** Reads arrays that have the same number of rows as one table. */
  static Coordinates read(ReadContext context, List<Array> arrays) throws IOException {
    return read(context, arrays, false);
  }

  /** {@code wholeFile} says that the one array is the file itself, and not in an archive. */
  private static Coordinates read(ReadContext context, List<Array> arrays, boolean wholeFile)
      throws IOException {
    List<Field> fields = new ArrayList<>();
    List<NpyHeader.Member> members = new ArrayList<>();
    for (Array array : arrays) {
      array.header.members().forEach(member -> fields.add(field(array, member)));
      members.addAll(array.header.members());
    }
    NpyFile file = new NpyFile(context, fields);
    if (wholeFile && file.readInPlace(arrays.get(0).header)) {
      return file.points;
    }
    int[] starts = Field.starts(fields);
    file.points.reserve(
        arrays.get(0).header.rows(),
        IntStream.of(Field.chosen(fields, file.axes))
            .mapToObj(
                field -> members.get(field).type().orElseThrow(() -> notNumbers(fields.get(field))))
            .toArray(NumberType[]::new));
    int field = 0;
    for (Array array : arrays) {
      if (array.header.fortranOrder() && !array.header.isRecords()) {
        file.readColumns(array, starts[field]);
      } else {
        file.readRows(array, starts[field]);
      }
      field += array.header.members().size();
    }
    return file.points;
  }

  private static Field field(Array array, NpyHeader.Member member) {
    Field.Kind kind;
    if (member.type().isEmpty() || (member.kind() == 'b' && member.width() == 1)) {
      kind = Field.Kind.OTHER;
    } else if (member.width() == 1) {
      kind = Field.Kind.NUMBER;
    } else {
      kind = member.kind() == 'f' ? Field.Kind.FLOATS : Field.Kind.INTEGERS;
    }
    return new Field(array.header.isRecords() ? member.name() : array.name, member.width(), kind);
  }

  private static IllegalArgumentException notNumbers(Field field) {
    return new IllegalArgumentException(
        field.name().isEmpty()
            ? "its dtype is not a plain real number; save array.astype('float32')"
            : "the dtype of '"
                + field.name()
                + "' is not a real number; choose others with --columns");
  }

  private boolean readInPlace(NpyHeader header) throws IOException {
    NpyHeader.Member member = header.members().get(0);
    return !header.isRecords()
        && !header.fortranOrder()
        && member.type().isPresent()
        && points.readInPlace(
            context,
            header.bytes(),
            header.rows(),
            member.width(),
            member.type().get(),
            member.order(),
            false);
  }

  private void readRows(Array array, int firstColumn) throws IOException {
    List<NpyHeader.Member> members = array.header.members();
    // A member that is no number was refused as a coordinate, so its stand-in is never used.
    NumberType[] types =
        members.stream()
            .map(member -> member.type().orElse(NumberType.UINT8))
            .toArray(NumberType[]::new);
    long rows = array.header.rows();
    ByteBuffer bytes = ByteBuffer.wrap(FileBytes.allocate(rows == 0 ? 0 : array.header.rowBytes()));
    for (long row = 0; row < rows; row++) {
      array.values.readFully(bytes.array());
      for (int field = 0, column = firstColumn, at = 0; field < members.size(); field++) {
        NpyHeader.Member member = members.get(field);
        bytes.order(member.order());
        NumberType type = types[field];
        for (int i = 0; i < member.width(); i++, column++, at += member.size()) {
          if (axes[column] >= 0) {
            points.put(row, axes[column], type.get(bytes, at));
          } else if (column == labelColumn) {
            context.addLabel(label(member, bytes, at));
          }
        }
      }
    }
  }

  /** In Fortran's order the first axis runs fastest, also among those that are flattened. */
  private void readColumns(Array array, int firstColumn) throws IOException {
    NpyHeader.Member member = array.header.members().get(0);
    Optional<NumberType> type = member.type();
    ByteBuffer value = ByteBuffer.allocate(member.size()).order(member.order());
    for (int stored = 0; stored < member.width(); stored++) {
      long flattened = 0;
      long rest = stored;
      for (long length : array.header.rowShape()) {
        flattened = flattened * length + rest % length;
        rest /= length;
      }
      int column = firstColumn + (int) flattened;
      for (long row = 0; row < array.header.rows(); row++) {
        array.values.readFully(value.array());
        if (axes[column] >= 0) {
          points.put(row, axes[column], type.orElseThrow().get(value, 0));
        } else if (column == labelColumn) {
          context.addLabel(label(member, value, 0));
        }
      }
    }
  }

  private static String label(NpyHeader.Member member, ByteBuffer bytes, int at) {
    if (member.kind() == 'U' || member.kind() == 'S') {
      String utf32 = member.order().equals(ByteOrder.BIG_ENDIAN) ? "UTF-32BE" : "UTF-32LE";
      Charset charset = member.kind() == 'U' ? Charset.forName(utf32) : StandardCharsets.UTF_8;
      String padded = charset.decode(bytes.slice(at, member.size())).toString();
      return padded.indexOf(0) < 0 ? padded : padded.substring(0, padded.indexOf(0));
    }
    return member.kind() == 'b'
        ? Boolean.toString(bytes.get(at) != 0)
        : member.type().orElseThrow(Field::unusableLabel).text(bytes, at);
  }
}

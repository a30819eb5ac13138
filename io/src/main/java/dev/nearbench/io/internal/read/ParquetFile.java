package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet table whose points are a list column, or some columns of numbers. Only the chosen
 * columns are read.
 */
final class ParquetFile {
  private static final Pattern PANDAS_INDEX = Pattern.compile("\"index_columns\": ?\\[([^\\]{]*)");

  private final ReadContext context;
  private final FileBytes file;
  private final FileMetaData footer;
  private final List<ParquetColumn> columns;
  private final long rows;

  private ParquetFile(ReadContext context, FileBytes file) throws IOException {
    this.context = context;
    this.file = file;
    footer = ParquetMetadata.footer(file);
    columns = ParquetColumn.of(footer.getSchema());
    rows = footer.getNum_rows();
    if (rows != footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum()
        || footer.getRow_groups().stream()
            .anyMatch(
                group -> group.getNum_rows() < 0 || group.getColumnsSize() != columns.size())) {
      throw Libraries.damaged();
    }
  }

  static Coordinates read(ReadContext context) throws IOException {
    try (FileBytes file = new FileBytes(context.file())) {
      return Libraries.decoding(() -> new ParquetFile(context, file).points());
    }
  }

  private Coordinates points() throws IOException {
    String index =
        PANDAS_INDEX
            .matcher(metadata("pandas"))
            .results()
            .map(found -> found.group(1))
            .findFirst()
            .orElse("");
    List<Field> fields = IntStream.range(0, columns.size()).mapToObj(i -> field(i, index)).toList();
    List<String> names = Field.columnNames(fields);
    if (!metadata("geo").isEmpty()
        && context.columns().choice().isEmpty()
        && Field.namedAxes(names).isEmpty()) {
      throw new IllegalArgumentException(
          "it is GeoParquet, whose geometry nearbench does not read; add the columns x and y from geometry.x and geometry.y, or choose others with --columns");
    }
    int labelColumn = context.labelColumn(names);
    Coordinates points = Field.choose(context, fields);
    int[] starts = Field.starts(fields);
    int[] axes = Field.axes(points, names.size());
    int[] chosen = Field.chosen(fields, axes);
    for (int column : chosen) {
      checkUsable(column, fields.get(column).width());
    }
    points.reserve(
        rows,
        IntStream.of(chosen)
            .mapToObj(i -> columns.get(i).type().orElseThrow())
            .toArray(NumberType[]::new));
    LongConsumer meter = context.meter(rows * points.chosen().length * Float.BYTES);
    for (int column : chosen) {
      int[] own = Arrays.copyOfRange(axes, starts[column], starts[column + 1]);
      long rowBytes = IntStream.of(own).filter(axis -> axis >= 0).count() * Float.BYTES;
      new Rows(column, points, own, () -> meter.accept(rowBytes)).read();
    }
    if (labelColumn >= 0) {
      readLabels(Arrays.binarySearch(starts, labelColumn));
    }
    return points;
  }

  /** A list's width is its entries for each row, or 1 if that is no whole number. */
  private Field field(int index, String pandasIndex) {
    ParquetColumn column = columns.get(index);
    Optional<NumberType> type = column.type();
    if (type.isEmpty() || pandasIndex.contains('"' + column.name() + '"')) {
      return new Field(column.name(), 1, Field.Kind.OTHER);
    }
    if (column.maxRepetition() == 0) {
      return new Field(column.name(), 1, Field.Kind.NUMBER);
    }
    long entries = entries(index);
    long width = rows > 0 && entries > 0 && entries % rows == 0 ? entries / rows : 1;
    return new Field(
        column.name(),
        (int) Math.min(width, Integer.MAX_VALUE),
        type.get().isFloat() ? Field.Kind.FLOATS : Field.Kind.INTEGERS);
  }

  /** Refuses a column that cannot give {@code width} numbers a row, before memory is taken. */
  private void checkUsable(int index, int width) throws IOException {
    String name = columns.get(index).name();
    if (columns.get(index).type().isEmpty()) {
      throw new IllegalArgumentException(
          "column '" + name + "' does not hold numbers; choose others with --columns");
    }
    if (entries(index) != rows * width) {
      // Reading it finds the row at fault.
      new Rows(index, new Coordinates(new int[0]), new int[0], () -> {}).read();
      throw Libraries.damaged();
    }
    // Spark ML's vector is a struct of type, size, indices and values. Only sparse ones have a
    // size.
    if (name.endsWith(".values")
        && index >= 2
        && columns.get(index - 2).name().equals(name.replaceFirst("values$", "size"))) {
      readColumn(
          index - 2,
          (startsRow, size) -> {
            if (size != null) {
              throw new IllegalArgumentException(
                  "column '"
                      + name
                      + "' holds sparse vectors; save them with Spark's vector_to_array");
            }
          });
    }
  }

  private void readLabels(int index) throws IOException {
    if (index < 0 || columns.get(index).maxRepetition() > 0) {
      throw Field.unusableLabel();
    }
    if (entries(index) != rows) {
      throw Libraries.damaged();
    }
    Function<ByteBuffer, String> text = columns.get(index).text();
    readColumn(
        index, (startsRow, value) -> context.addLabel(value == null ? "" : text.apply(value)));
  }

  private void readColumn(int index, ParquetPages.Entries entries) throws IOException {
    for (ColumnMetaData chunk : chunks(index)) {
      new ParquetPages(columns.get(index), chunk, entries).read(file);
    }
  }

  private long entries(int column) {
    return chunks(column).stream().mapToLong(ColumnMetaData::getNum_values).sum();
  }

  private List<ColumnMetaData> chunks(int column) {
    return footer.getRow_groups().stream()
        .map(group -> group.getColumns().get(column).getMeta_data())
        .toList();
  }

  private String metadata(String key) {
    return Stream.ofNullable(footer.getKey_value_metadata())
        .flatMap(List::stream)
        .filter(entry -> entry.getKey().equals(key))
        .map(KeyValue::getValue)
        .collect(Collectors.joining());
  }

  /** Puts one column's entries in their rows, and refuses nulls and lists of unequal length. */
  private final class Rows implements ParquetPages.Entries {
    private final int column;
    private final Coordinates points;

    /** The axis of each place in a row's list, or -1. */
    private final int[] axes;

    private final Runnable afterRow;
    private final ToDoubleFunction<ByteBuffer> number;
    private long row = -1;
    private long length;
    private long firstLength;

    Rows(int column, Coordinates points, int[] axes, Runnable afterRow) {
      this.column = column;
      this.points = points;
      this.axes = axes;
      this.afterRow = afterRow;
      number = columns.get(column).number();
    }

    void read() throws IOException {
      readColumn(column, this);
      endRow();
      if (row != rows) {
        throw Libraries.damaged();
      }
    }

    @Override
    public void accept(boolean startsRow, @Nullable ByteBuffer value) {
      if (startsRow) {
        endRow();
      }
      if (value == null) {
        throw fault("has a null or an empty list");
      }
      if (length < axes.length && axes[(int) length] >= 0) {
        points.put(row, axes[(int) length], number.applyAsDouble(value));
      }
      length++;
    }

    private void endRow() {
      if (row <= 0) {
        firstLength = length;
      } else if (length != firstLength) {
        throw fault("has " + length + " values, not " + firstLength + " as row 0,");
      }
      afterRow.run();
      row++;
      length = 0;
    }

    private IllegalArgumentException fault(String what) {
      return new IllegalArgumentException(
          "row "
              + row
              + " (from 0) "
              + what
              + " in column '"
              + columns.get(column).name()
              + "'; drop such rows, or choose other columns with --columns");
    }
  }
}

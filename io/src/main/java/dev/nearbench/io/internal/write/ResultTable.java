package dev.nearbench.io.internal.write;

import dev.nearbench.Clusters;
import dev.nearbench.KMeans;
import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import dev.nearbench.Points;
import dev.nearbench.internal.Checks;
import dev.nearbench.internal.Sizes;
import dev.nearbench.internal.rows.RowMetadata;
import dev.nearbench.internal.rows.SourcePoints;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A command's result as a table whose rows are grouped by item: a query, or a clustered point.
 * Queries and ids are written as the rows of their files.
 */
public final class ResultTable {
  private static final int USUAL_FIELD_LENGTH = 10;

  private final int items;
  private final RowMetadata itemRows;
  private final Part part;
  private final IntUnaryOperator length;
  private final List<Column> columns;
  private final Column main;
  private final OptionalInt width;

  /**
   * Where a table lies in a whole result that is written in parts.
   *
   * @param first the number of its first item
   * @param items those of the whole result
   * @param rows those of the whole result, unless it is a matrix
   */
  public record Part(int first, int items, long rows) {}

  /**
   * The files that a search's queries and data came from.
   *
   * @param labelled whether the table ends with their labels
   * @param part none if the table has all the queries
   */
  public record Sources(
      RowMetadata queries, RowMetadata data, boolean labelled, Optional<Part> part) {
    public static final Sources NONE =
        new Sources(RowMetadata.NONE, RowMetadata.NONE, false, Optional.empty());

    public Sources forPart(Part own) {
      return new Sources(queries, data, labelled, Optional.of(own));
    }

    private Column query() {
      int first = part.map(Part::first).orElse(0);
      return Column.ofInts("query", (query, row) -> queries.fileRow(first + query));
    }

    private Column id(IntBinaryOperator found) {
      return Column.ofInts("id", (query, rank) -> data.fileRow(found.applyAsInt(query, rank)));
    }

    private List<Column> withLabels(Column id, Column... columns) {
      return Stream.concat(
              Stream.of(columns),
              labelled
                  ? Stream.of(
                      query().labelled("query_label", queries.labels()),
                      id.labelled("label", data.labels()))
                  : Stream.empty())
          .toList();
    }
  }

  private ResultTable(
      int items,
      RowMetadata itemRows,
      IntUnaryOperator length,
      List<Column> columns,
      Column main,
      OptionalInt width) {
    this(
        items,
        new Sources(itemRows, itemRows, false, Optional.empty()),
        length,
        columns,
        main,
        width);
  }

  /**
   * Makes a table.
   *
   * @param length the number of rows of an item
   * @param main the one column that is written to ivecs, fvecs or a NumPy matrix
   * @param width the number of rows of every item, if the table is a matrix, as for kNN
   */
  private ResultTable(
      int items,
      Sources sources,
      IntUnaryOperator length,
      List<Column> columns,
      Column main,
      OptionalInt width) {
    this.items = items;
    itemRows = sources.queries();
    part =
        sources
            .part()
            .orElseGet(
                () ->
                    new Part(
                        0, items, IntStream.range(0, items).mapToLong(length::applyAsInt).sum()));
    this.length = length;
    this.columns = columns;
    this.main = main;
    this.width = width;
  }

  public static ResultTable of(Neighbors found, Sources sources) {
    Column id = sources.id(found::id);
    List<Column> columns =
        sources.withLabels(
            id,
            sources.query(),
            Column.ofInts("rank", (query, rank) -> rank),
            id,
            distances(found, sources).main);
    return new ResultTable(
        found.queries(), sources, query -> found.k(), columns, id, OptionalInt.of(found.k()));
  }

  /** Returns only the distances of neighbours. */
  public static ResultTable distances(Neighbors found, Sources sources) {
    Column distance = Column.ofFloats("distance", found.isFloat64(), found::preciseDistance);
    return new ResultTable(
        found.queries(),
        sources,
        query -> found.k(),
        List.of(distance),
        distance,
        OptionalInt.of(found.k()));
  }

  public static ResultTable of(Matches found, Sources sources) {
    Column id = sources.id(found::id);
    List<Column> columns =
        sources.withLabels(
            id,
            sources.query(),
            id,
            Column.ofFloats("distance", found.isFloat64(), found::preciseDistance));
    return new ResultTable(
        found.queries(), sources, found::count, columns, id, OptionalInt.empty());
  }

  public static ResultTable ofCounts(int[] counts, Sources sources) {
    Column count = Column.ofInts("count", (query, row) -> counts[query]);
    List<Column> columns =
        sources.labelled()
            ? List.of(
                sources.query(),
                count,
                sources.query().labelled("query_label", sources.queries().labels()))
            : List.of(sources.query(), count);
    return new ResultTable(counts.length, sources, query -> 1, columns, count, OptionalInt.empty());
  }

  public static ResultTable of(Clusters found, float[] rho, float[] delta, RowMetadata rows) {
    Column cluster = Column.ofInts("cluster", (id, row) -> found.label(id));
    return new ResultTable(
        rho.length,
        rows,
        id -> 1,
        List.of(
            Column.ofInts("id", (id, row) -> rows.fileRow(id)),
            cluster,
            Column.ofInts("halo", (id, row) -> found.isHalo(id) ? 1 : 0),
            Column.ofFloats("rho", false, (id, row) -> rho[id]),
            Column.ofFloats("delta", false, (id, row) -> delta[id])),
        cluster,
        OptionalInt.empty());
  }

  public static ResultTable of(KMeans found, RowMetadata rows) {
    Column cluster = Column.ofInts("cluster", (id, row) -> found.label(id));
    return new ResultTable(
        found.assignment().queries(),
        rows,
        id -> 1,
        List.of(
            Column.ofInts("id", (id, row) -> rows.fileRow(id)),
            cluster,
            Column.ofFloats(
                "distance", found.assignment().isFloat64(), (id, row) -> found.distance(id))),
        cluster,
        OptionalInt.empty());
  }

  /**
   * Returns points at their own precision, for a file of this name.
   *
   * @param names a name for each axis, or empty
   */
  public static ResultTable ofPoints(Points points, List<String> names, Path file) {
    int dim = points.dim();
    double[] values = SourcePoints.doublesOf(points);
    boolean float64 = SourcePoints.isFloat64(points);
    List<Column> axes =
        IntStream.range(0, dim)
            .mapToObj(
                axis ->
                    Column.ofFloats(
                        names.isEmpty() ? "v" + axis : names.get(axis),
                        float64,
                        (point, row) -> values[point * dim + axis]))
            .toList();
    // A point is one row of CSV, and otherwise an item with a row for each axis.
    int rows = ResultFile.isCsv(file) ? 1 : dim;
    return new ResultTable(
        points.size(),
        RowMetadata.NONE,
        point -> rows,
        axes,
        Column.ofFloats("coordinate", float64, (point, axis) -> values[point * dim + axis]),
        OptionalInt.of(dim));
  }

  public void writeCsv(Writer out) throws IOException {
    for (String text : csv(Function.identity())) {
      out.write(text);
    }
  }

  /** Writes the table in the format that a file's suffix gives. */
  void write(String suffix, OutputStream out) throws IOException {
    Iterable<ByteBuffer> pieces =
        switch (suffix) {
          case "npy" -> {
            out.write(part.first() == 0 ? npyHeader() : new byte[0]);
            yield width.isPresent() ? byPosition(main, false) : records();
          }
          case "ivecs", "fvecs" -> byPosition(main.narrowed(), true);
          default -> csv(text -> ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
        };
    for (ByteBuffer piece : pieces) {
      out.write(piece.array(), piece.arrayOffset(), piece.limit());
    }
  }

  private <T> Iterable<T> csv(Function<String, T> encode) {
    String header =
        columns.stream()
            .map(Column::name)
            .map(Column::escaped)
            .collect(Collectors.joining(",", "", "\n"));
    return Pieces.of(
        0,
        items,
        item -> (long) length.applyAsInt(item) * columns.size(),
        (first, end, values) -> {
          StringBuilder text =
              new StringBuilder(Sizes.clamp(values * USUAL_FIELD_LENGTH, 0, 1 << 24));
          text.append(part.first() + first == 0 ? header : "");
          for (int item = first; item < end; item++) {
            for (int row = 0, rows = length.applyAsInt(item); row < rows; row++) {
              for (Column column : columns) {
                column.appendField(text, item, row);
                text.append(',');
              }
              text.setCharAt(text.length() - 1, '\n');
            }
          }
          return encode.apply(text.toString());
        });
  }

  /** Describes the main column as a matrix, or else all of them as a structured array. */
  private byte[] npyHeader() {
    return width.isPresent()
        ? npyHeader(main.numpyType(), itemRows.fileRow(part.items()) + ", " + width.getAsInt())
        : npyHeader(
            columns.stream()
                .map(column -> "('" + column.name() + "', " + column.numpyType() + ")")
                .toList()
                .toString(),
            part.rows() + ",");
  }

  static byte[] npyHeader(String type, String shape) {
    String header = "{'descr': " + type + ", 'fortran_order': False, 'shape': (" + shape + "), }";
    // Ten bytes come before the header, and the data starts at a multiple of 64.
    header += " ".repeat(63 - (10 + header.length()) % 64) + "\n";
    return ("\u0093NUMPY\1\0"
            + (char) (header.length() % 256)
            + (char) (header.length() / 256)
            + header)
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  private Iterable<ByteBuffer> records() {
    return Pieces.of(
        0,
        items,
        item -> (long) length.applyAsInt(item) * columns.size(),
        (first, end, values) -> {
          ByteBuffer out = room(values);
          for (int item = first; item < end; item++) {
            for (int row = 0, rows = length.applyAsInt(item); row < rows; row++) {
              for (Column column : columns) {
                column.write(out, column.value().at(item, row));
              }
            }
          }
          return out.flip();
        });
  }

  /** These formats tell an item by its position, so a row that was left out keeps its place. */
  private Iterable<ByteBuffer> byPosition(Column column, boolean withLengths) {
    IntUnaryOperator itemAt = fileRow -> Math.max(-1, itemRows.pointAt(fileRow)) - part.first();
    IntUnaryOperator lengthOf = item -> item < 0 ? width.orElse(0) : length.applyAsInt(item);
    return Pieces.of(
        part.first() == 0 ? 0 : itemRows.fileRow(part.first()),
        itemRows.fileRow(part.first() + items),
        fileRow -> lengthOf.applyAsInt(itemAt.applyAsInt(fileRow)),
        (first, end, values) -> {
          ByteBuffer out = room(values);
          for (int fileRow = first; fileRow < end; fileRow++) {
            int item = itemAt.applyAsInt(fileRow);
            int count = lengthOf.applyAsInt(item);
            if (withLengths) {
              out.putInt(count);
            }
            for (int row = 0; row < count; row++) {
              column.write(out, item < 0 ? column.absent() : column.value().at(item, row));
            }
          }
          return out.flip();
        });
  }

  private static ByteBuffer room(long values) {
    return ByteBuffer.allocate(Checks.arrayLength(values, Double.BYTES))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}

package dev.nearbench.io.internal.write;

import dev.nearbench.Clusters;
import dev.nearbench.Matches;
import dev.nearbench.Neighbors;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A command's result as a table whose rows are grouped by item: a query, or a clustered point.
 *
 * @param length the number of rows of an item
 * @param main the one column that is written to ivecs, fvecs or a NumPy matrix
 * @param width the number of rows that every item has, if that is fixed, as k is for kNN
 */
public record ResultTable(
    int items, IntUnaryOperator length, List<Column> columns, Column main, OptionalInt width) {
  /** A column. {@code bits} maps an item and a row to an int, or to a float's raw bits. */
  public record Column(String name, boolean isFloat, IntBinaryOperator bits) {
    String text(int item, int row) {
      int value = bits.applyAsInt(item, row);
      return isFloat ? Float.toString(Float.intBitsToFloat(value)) : Integer.toString(value);
    }
  }

  private static final Column QUERY = new Column("query", false, (query, rank) -> query);

  public static ResultTable of(Neighbors found) {
    Column id = new Column("id", false, found::id);
    return new ResultTable(
        found.queries(),
        query -> found.k(),
        List.of(QUERY, new Column("rank", false, (query, rank) -> rank), id, distances(found).main),
        id,
        OptionalInt.of(found.k()));
  }

  /** Returns only the distances of neighbours. */
  public static ResultTable distances(Neighbors found) {
    Column distance =
        new Column(
            "distance",
            true,
            (query, rank) -> Float.floatToRawIntBits(found.distance(query, rank)));
    return new ResultTable(
        found.queries(),
        query -> found.k(),
        List.of(distance),
        distance,
        OptionalInt.of(found.k()));
  }

  public static ResultTable of(Matches found) {
    Column id = new Column("id", false, found::id);
    return new ResultTable(
        found.queries(),
        found::count,
        List.of(
            QUERY,
            id,
            new Column(
                "distance",
                true,
                (query, rank) -> Float.floatToRawIntBits(found.distance(query, rank)))),
        id,
        OptionalInt.empty());
  }

  public static ResultTable of(Clusters found, float[] rho, float[] delta) {
    Column cluster = new Column("cluster", false, (id, row) -> found.label(id));
    return new ResultTable(
        rho.length,
        id -> 1,
        List.of(
            new Column("id", false, (id, row) -> id),
            cluster,
            new Column("halo", false, (id, row) -> found.isHalo(id) ? 1 : 0),
            new Column("rho", true, (id, row) -> Float.floatToRawIntBits(rho[id])),
            new Column("delta", true, (id, row) -> Float.floatToRawIntBits(delta[id]))),
        cluster,
        OptionalInt.empty());
  }

  public void writeCsv(Writer out) throws IOException {
    out.write(columns.stream().map(Column::name).collect(Collectors.joining(",", "", "\n")));
    StringBuilder line = new StringBuilder();
    for (int item = 0; item < items; item++) {
      for (int row = 0; row < length.applyAsInt(item); row++) {
        line.setLength(0);
        for (Column column : columns) {
          line.append(column.text(item, row)).append(',');
        }
        line.setCharAt(line.length() - 1, '\n');
        out.append(line);
      }
    }
  }

  /** Writes each item's length, and then its main values. */
  void writeVecs(DataOutputStream out) throws IOException {
    for (int item = 0; item < items; item++) {
      out.writeInt(Integer.reverseBytes(length.applyAsInt(item)));
      writeRows(out, item, List.of(main));
    }
  }

  /** Writes the main column as a matrix, or else all of them as a structured array. */
  void writeNpy(DataOutputStream out) throws IOException {
    Function<Column, String> type = column -> column.isFloat() ? "'<f4'" : "'<i4'";
    String descr =
        width.isPresent()
            ? type.apply(main)
            : columns.stream()
                .map(column -> "('" + column.name() + "', " + type.apply(column) + ")")
                .toList()
                .toString();
    String shape =
        width.isPresent()
            ? items + ", " + width.getAsInt()
            : IntStream.range(0, items).mapToLong(length::applyAsInt).sum() + ",";
    String header = "{'descr': " + descr + ", 'fortran_order': False, 'shape': (" + shape + "), }";
    // Ten bytes come before the header, and the data starts at a multiple of 64.
    header += " ".repeat(63 - (10 + header.length()) % 64) + "\n";
    out.writeBytes("\u0093NUMPY\1\0");
    out.writeChar(Character.reverseBytes((char) header.length()));
    out.writeBytes(header);
    for (int item = 0; item < items; item++) {
      writeRows(out, item, width.isPresent() ? List.of(main) : columns);
    }
  }

  private void writeRows(DataOutputStream out, int item, List<Column> some) throws IOException {
    for (int row = 0; row < length.applyAsInt(item); row++) {
      for (Column column : some) {
        out.writeInt(Integer.reverseBytes(column.bits().applyAsInt(item, row)));
      }
    }
  }
}

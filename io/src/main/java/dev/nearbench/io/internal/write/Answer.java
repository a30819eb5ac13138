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
 * A command's result: for each of some items, a list of rows.
 *
 * @param length the rows of an item
 * @param main the column that ivecs holds
 * @param width the length that all items have by their nature, so that the main column is a matrix
 */
public record Answer(
    int items, IntUnaryOperator length, List<Column> columns, Column main, OptionalInt width) {
  /** A column's value, or a float's bits, for an item's row. */
  public record Column(String name, boolean real, IntBinaryOperator bits) {
    String text(int item, int row) {
      int value = bits.applyAsInt(item, row);
      return real ? Float.toString(Float.intBitsToFloat(value)) : Integer.toString(value);
    }
  }

  private static final Column QUERY = new Column("query", false, (query, rank) -> query);

  public static Answer of(Neighbors found) {
    Column id = new Column("id", false, found::id);
    return new Answer(
        found.queries(),
        query -> found.k(),
        List.of(QUERY, new Column("rank", false, (query, rank) -> rank), id, distances(found).main),
        id,
        OptionalInt.of(found.k()));
  }

  /** Returns only the distances of neighbours. */
  public static Answer distances(Neighbors found) {
    Column distance =
        new Column(
            "distance",
            true,
            (query, rank) -> Float.floatToRawIntBits(found.distance(query, rank)));
    return new Answer(
        found.queries(),
        query -> found.k(),
        List.of(distance),
        distance,
        OptionalInt.of(found.k()));
  }

  public static Answer of(Matches found) {
    Column id = new Column("id", false, found::id);
    return new Answer(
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

  public static Answer of(Clusters found, float[] rho, float[] delta) {
    Column cluster = new Column("cluster", false, (id, row) -> found.label(id));
    return new Answer(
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
    Function<Column, String> type = column -> column.real() ? "'<f4'" : "'<i4'";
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

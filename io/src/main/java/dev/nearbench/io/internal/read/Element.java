package dev.nearbench.io.internal.read;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of named properties, as PLY and PCD store their points. */
record Element(String name, long count, List<Property> properties) {
  /** {@code length} is the type of a list's length, and null for a single value. */
  record Property(String name, NumberType type, @Nullable NumberType length) {}

  /**
   * Reads the rows as points, whose usual coordinates are x, y and z.
   *
   * @param bytes the most that {@code values} can hold
   * @param nanIsAbsent whether a row with NaN in x, y, z or a chosen column holds no point
   */
  Coordinates points(ReadContext context, ValueReader values, long bytes, boolean nanIsAbsent)
      throws IOException {
    List<String> names = properties.stream().map(Property::name).toList();
    int[] defaultColumns =
        Stream.of("x", "y", "z")
            .flatMapToInt(axis -> IntStream.of(Columns.named(axis, names)))
            .toArray();
    Coordinates points =
        context.choose(
            names,
            defaultColumns.length > 0
                ? defaultColumns
                : IntStream.range(0, names.size()).toArray());
    if (IntStream.of(points.chosen()).anyMatch(column -> properties.get(column).length() != null)) {
      throw new IllegalArgumentException(
          "choose properties that are single numbers with --columns");
    }
    checkFits(bytes);
    points.reserve(
        count,
        IntStream.of(points.chosen())
            .mapToObj(
                column ->
                    values instanceof ValueReader.Text
                        ? NumberType.FLOAT64
                        : properties.get(column).type())
            .toArray(NumberType[]::new));
    double[] row = new double[names.size()];
    for (long number = 0; number < count; number++) {
      readRow(number, values, row);
      if (nanIsAbsent && (hasNan(row, defaultColumns) || hasNan(row, points.chosen()))) {
        points.markAbsent(number);
      } else {
        points.put(number, column -> row[column]);
      }
    }
    return points;
  }

  void skip(ReadContext context, ValueReader values) throws IOException {
    checkFits(context.size());
    double[] unused = new double[properties.size()];
    for (long number = 0; number < count && unused.length > 0; number++) {
      readRow(number, values, unused);
    }
  }

  private static boolean hasNan(double[] row, int[] columns) {
    for (int column : columns) {
      if (Double.isNaN(row[column])) {
        return true;
      }
    }
    return false;
  }

  /** Every value takes a byte at least. */
  private void checkFits(long bytes) {
    if (count * properties.size() > bytes) {
      throw ReadContext.cutShort();
    }
  }

  /** Reads a row's single values, and passes over its lists. */
  private void readRow(long number, ValueReader values, double[] row) throws IOException {
    try {
      for (int column = 0; column < row.length; column++) {
        Property property = properties.get(column);
        NumberType length = property.length();
        for (long left = length == null ? 1 : (long) values.next(length); left > 0; left--) {
          row[column] = values.next(property.type());
        }
      }
      values.endRow();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + " " + number + " " + e.getMessage(), e);
    }
  }
}

package dev.nearbench.io.internal.read;

import dev.nearbench.internal.text.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A field of a table with typed columns: Parquet's, or a NumPy record's. One that holds a vector in
 * each row is a column for each of its values, {@code name[0]} and so on.
 */
record Field(String name, int width, Kind kind) {
  enum Kind {
    NUMBER,
    /** A vector of integers, which may well be token ids or a colour. */
    INTEGERS,
    FLOATS,
    /** Text, a date and the like, or the index of a data frame. */
    OTHER
  }

  /** Returns the name of each column. */
  static List<String> columnNames(List<Field> fields) {
    if (fields.stream().mapToLong(Field::width).sum() > ReadContext.MAX_COLUMNS) {
      throw new IllegalArgumentException("it has over " + ReadContext.MAX_COLUMNS + " columns");
    }
    return fields.stream()
        .flatMap(
            field ->
                IntStream.range(0, field.width)
                    .mapToObj(i -> field.width == 1 ? field.name : field.name + "[" + i + "]"))
        .toList();
  }

  /** Returns each field's first column, and last the number of columns. */
  static int[] starts(List<Field> fields) {
    int[] starts = new int[fields.size() + 1];
    for (int field = 0; field < fields.size(); field++) {
      starts[field + 1] = starts[field] + fields.get(field).width;
    }
    return starts;
  }

  /**
   * Chooses the coordinates. By default they are the table's one vector, floats before integers.
   * Without a vector, the rules for named columns decide among the numbers.
   */
  static Coordinates choose(ReadContext context, List<Field> fields) {
    List<String> names = columnNames(fields);
    int[] floats = ofKind(fields, Kind.FLOATS);
    int[] vectors = floats.length > 0 ? floats : ofKind(fields, Kind.INTEGERS);
    int[] numbers = ofKind(fields, Kind.NUMBER);
    List<String> readings = new ArrayList<>();
    IntStream.of(vectors).forEach(field -> readings.add(fields.get(field).name));
    readings.addAll(namedAxes(IntStream.of(numbers).mapToObj(i -> fields.get(i).name).toList()));
    if (vectors.length > 0 && readings.size() > 1 && context.columns().select(names).isEmpty()) {
      throw ambiguous(readings);
    }
    int[] starts = starts(fields);
    return context.choose(
        names,
        IntStream.of(vectors.length > 0 ? vectors : numbers)
            .flatMap(field -> IntStream.range(starts[field], starts[field + 1]))
            .toArray());
  }

  /** Returns the axis of each column, or -1 for one that is not a coordinate. */
  static int[] axes(Coordinates points, int columns) {
    int[] axes = new int[columns];
    Arrays.fill(axes, -1);
    for (int axis = 0; axis < points.chosen().length; axis++) {
      axes[points.chosen()[axis]] = axis;
    }
    return axes;
  }

  /** Returns the fields that hold a coordinate. */
  static int[] chosen(List<Field> fields, int[] axes) {
    int[] starts = starts(fields);
    return IntStream.range(0, fields.size())
        .filter(
            field ->
                Arrays.stream(axes, starts[field], starts[field + 1]).anyMatch(axis -> axis >= 0))
        .toArray();
  }

  static IllegalArgumentException unusableLabel() {
    return new IllegalArgumentException("--label needs a column of text or single numbers");
  }

  static IllegalArgumentException ambiguous(List<String> readings) {
    return new IllegalArgumentException(
        "it has several sets of coordinates; choose with "
            + readings.stream()
                .limit(20)
                .map(
                    reading ->
                        "--columns "
                            + (reading.matches("[\\w.,]+") ? reading : "'" + reading + "'"))
                .collect(Collectors.joining(" or ")));
  }

  /**
   * Returns each set of the names that are axes, such as {@code x,y}, as {@code --columns} takes
   * it.
   */
  static List<String> namedAxes(List<String> names) {
    return ColumnNames.axes(names, IntStream.range(0, names.size()).boxed().toList()).stream()
        .map(axes -> axes.stream().map(names::get).collect(Collectors.joining(",")))
        .toList();
  }

  private static int[] ofKind(List<Field> fields, Kind kind) {
    return IntStream.range(0, fields.size()).filter(i -> fields.get(i).kind == kind).toArray();
  }
}

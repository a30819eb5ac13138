package dev.nearbench.io.internal.read;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of any text format into coordinates and labels, with one decimal mark throughout.
 */
final class TextRows {
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private final ReadContext context;
  private final int labelColumn;
  private final Coordinates points;

  private long count;
  private char decimalMark;
  private boolean commaIsDecimal;
  private @Nullable IllegalArgumentException ambiguity;

  /**
   * Chooses the label and the coordinates.
   *
   * @param commaIsDecimal whether 1,234 is known to be less than 2
   */
  TextRows(ReadContext context, List<String> names, List<Integer> numeric, boolean commaIsDecimal) {
    this.context = context;
    this.commaIsDecimal = commaIsDecimal;
    labelColumn = context.labelColumn(names);
    points = context.choose(names, numeric.stream().mapToInt(Integer::intValue).toArray());
  }

  /** Returns the column of each axis. */
  int[] chosen() {
    return points.chosen();
  }

  long count() {
    return count;
  }

  /** Returns a line's coordinates, with NaN for any that is no number. */
  double[] parse(Line line) {
    return parse(line, chosen());
  }

  static double[] parse(Line line, int[] columns) {
    double[] numbers = new double[columns.length];
    for (int axis = 0; axis < numbers.length; axis++) {
      numbers[axis] = NumberText.parse(line.field(columns[axis]));
    }
    return numbers;
  }

  void add(Line line) {
    add(line, parse(line));
  }

  /** Checks and adds a row that has been parsed. */
  void add(Line line, double[] numbers) {
    for (int axis = 0; axis < numbers.length; axis++) {
      check(line, chosen()[axis], numbers[axis]);
    }
    addUnchecked(line, numbers);
  }

  /** Returns whether the numbers so far have shown the decimal mark to be a point. */
  boolean hasDecimalPoints() {
    return decimalMark == '.';
  }

  /** Adds a row whose numbers are known to be finite, and to have the file's decimal mark. */
  void addUnchecked(Line line, double[] numbers) {
    for (int axis = 0; axis < numbers.length; axis++) {
      points.put(count, axis, numbers[axis]);
    }
    if (labelColumn >= 0) {
      context.addLabel(line.field(labelColumn));
    }
    count++;
  }

  Coordinates finish() {
    if (ambiguity != null && !commaIsDecimal) {
      throw ambiguity;
    }
    return points;
  }

  private void check(Line line, int column, double value) {
    String field = line.field(column);
    char fieldMark = field.indexOf(',') >= 0 ? ',' : field.indexOf('.') >= 0 ? '.' : 0;

    if (!Double.isFinite(value)) {
      throw line.fault(column, complaint(field));
    }
    if (fieldMark != 0 && decimalMark != 0 && fieldMark != decimalMark) {
      throw line.fault(
          column,
          "is "
              + NumberText.quoted(field)
              + ", but earlier numbers have '"
              + decimalMark
              + "'; save all with one decimal mark and no thousands separator");
    }
    decimalMark = fieldMark == 0 ? decimalMark : fieldMark;
    if (fieldMark == ',' && !commaIsDecimal) {
      commaIsDecimal = !THOUSANDS.matcher(field).matches();
      ambiguity =
          ambiguity != null
              ? ambiguity
              : line.fault(
                  column,
                  "is "
                      + NumberText.quoted(field)
                      + ", whose comma may mark decimals or thousands; save it with decimal points");
    }
  }

  private static String complaint(String field) {
    if (field.isEmpty()) {
      return "has no value";
    }
    return "is "
        + NumberText.quoted(field)
        + (NumberText.isFormatted(field)
            ? "; save numbers plainly, as -1234.5, with no thousands separator, unit or brackets, or leave the column out with --columns"
            : ", not a finite number; --columns leaves out columns that are not coordinates, and a # at its start makes a line a comment");
  }
}

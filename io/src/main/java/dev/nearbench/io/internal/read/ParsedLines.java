package dev.nearbench.io.internal.read;

import java.util.List;

/**
 * A block of delimited text with its coordinates, parsed on any thread.
 *
 * @param numbers what {@link TextRows#parse} gives for each line
 * @param plain whether every line is an ordinary row of finite numbers with no decimal comma. The
 *     one thread that adds the rows then need not fetch their text from another core's cache.
 */
record ParsedLines(List<Line> lines, List<double[]> numbers, boolean plain) {
  /**
   * Parses the lines after number {@code start}. It must read no object that adding a row writes
   * to: sharing those cache lines makes sixteen threads slower than one.
   */
  static ParsedLines of(List<Line> block, long start, Layout layout, int[] columns) {
    List<Line> lines = block.stream().filter(line -> line.number() > start).toList();
    int[] own = columns.clone();
    int width = layout.width();
    char separator = layout.separator();
    List<double[]> numbers = lines.stream().map(line -> TextRows.parse(line, own)).toList();
    boolean plain = true;
    for (int row = 0; plain && row < lines.size(); row++) {
      plain =
          isOrdinaryRow(lines.get(row), width, separator)
              && hasPlainNumbers(lines.get(row), own, numbers.get(row));
    }
    return new ParsedLines(lines, numbers, plain);
  }

  private static boolean isOrdinaryRow(Line line, int width, char separator) {
    for (String field : line.fields()) {
      if (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0) {
        return false;
      }
    }
    return !line.comment() && line.fits(width) && !TotalRows.isNamedAsTotal(line, separator);
  }

  private static boolean hasPlainNumbers(Line line, int[] columns, double[] numbers) {
    for (int axis = 0; axis < columns.length; axis++) {
      if (!Double.isFinite(numbers[axis]) || line.field(columns[axis]).indexOf(',') >= 0) {
        return false;
      }
    }
    return true;
  }
}
